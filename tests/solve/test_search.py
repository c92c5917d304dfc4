"""The solver and all that is built on it, for both kinds, against brute force."""

import pickle
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pysolvers
import pytest

from lampline import BadInputError, lightup
from lampline._kernel.search import set_effort
from lampline.genres import GENRES, LIGHTUP
from lampline.runtime.budget import Budget
from lampline.solve import efforts, enumeration, sat
from support.brute_force import all_solutions
from support.makers import lattice, loose_meander, loose_puzzle, small_puzzles
from support.strategies import SMALL_PUZZLES, for_small_puzzles

pytestmark = pytest.mark.kernel


def without_the_kernel(kind, monkeypatch):
    engines = GENRES[kind.Puzzle.kind].search
    sat_only = replace(engines, attempt=lambda cells, width, *_: ([], engines.narrow(cells, width, Budget())))
    monkeypatch.setattr(GENRES[kind.Puzzle.kind], "search", sat_only)
    monkeypatch.setattr(efforts, "MOST_WINDOWS", 0)


@for_small_puzzles(300)
def test_status_and_solution_agree_with_brute_force(kind, data):
    puzzle = data.draw(SMALL_PUZZLES[kind])
    every, result = all_solutions(puzzle), kind.solve(puzzle)
    assert result.status == ("none", "unique", "multiple")[min(len(every), 2)]
    assert result.solution in (every or [None])
    assert kind.solve(puzzle, uniqueness=False).status == ("solved" if every else "none")


def test_sat_alone_agrees_with_brute_force(kind, monkeypatch):
    without_the_kernel(kind, monkeypatch)
    for puzzle in small_puzzles(kind, 200, seed=1):
        every, result = all_solutions(puzzle), kind.solve(puzzle)
        assert result.status == ("none", "unique", "multiple")[min(len(every), 2)], puzzle
        assert result.solution in (every or [None]), puzzle


def test_sat_and_the_kernel_agree_on_larger_boards(kind, monkeypatch):
    statuses = set()
    for seed in range(60):
        puzzle = loose_puzzle(kind, 10, seed, clues=0.95 if kind is lightup else 0.35)
        if seed % 2:
            puzzle = puzzle.edited([(seed % 7 + 1, seed % 5 + 2, "1" if kind is lightup else 3 + seed % 6)])
        with monkeypatch.context() as patch:
            without_the_kernel(kind, patch)
            result = kind.solve(puzzle)
        assert result.status == kind.solve(puzzle).status, puzzle
        assert result.solution is None or kind.check(puzzle, result.solution)
        statuses.add(result.status)
    assert {"none", "multiple"} <= statuses


@for_small_puzzles(150)
def test_first_is_the_least_in_reading_order(kind, data):
    puzzle = data.draw(SMALL_PUZZLES[kind])
    assert kind.solve(puzzle, goal="first").solution == (all_solutions(puzzle) or [None])[0]


@pytest.mark.parametrize("seed", range(4))
def test_first_agrees_with_lowering_each_cell_by_plain_solving(kind, seed):
    puzzle = loose_puzzle(kind, 14, seed) if kind is lightup else loose_meander(14, Random(seed), seed < 2)
    first = kind.solve(puzzle, goal="first").solution
    for r, c in puzzle.cells_with("." if kind is lightup else [0]):
        trials = (puzzle.edited([(r, c, v)]) for v in ("+*" if kind is lightup else range(1, 9)))
        puzzle = next(
            trial for trial in trials if kind.solve(trial, from_marks=True, uniqueness=False).solution
        )
    assert kind.solve(puzzle, from_marks=True).solution == first


def test_sat_takes_the_same_course_on_every_run(monkeypatch):
    monkeypatch.setattr(sat, "WORK_PER_SLICE", 50_000)
    assert len({lightup.solve(lattice(20, 5), uniqueness=False).solution for _ in range(3)}) == 1


def test_python_sat_is_told_to_leave_ctrl_c_to_python(monkeypatch):
    """It has no option for that, so this fails if a new release stops asking `MainThread`."""
    solve, handles_signals = pysolvers.cadical300_solve_lim, []

    def spy(solver, assumptions, is_main_thread):
        handles_signals.append(is_main_thread)
        return solve(solver, assumptions, is_main_thread)

    monkeypatch.setattr(pysolvers, "cadical300_solve_lim", spy)
    lightup.solve(lattice(20, 5))
    with sat.Cadical300() as of_another_program:
        of_another_program.solve_limited()
    assert handles_signals[-1]
    assert set(handles_signals[:-1]) == {0}


def test_local_search_takes_turns_with_sat(monkeypatch):
    monkeypatch.setattr(sat.Solver, "solutions", lambda *_: None)
    puzzle, found = lattice(45, 9), []
    LIGHTUP.search.finish(found, LIGHTUP.to_cells(puzzle), 45, Budget(), wanted=1)
    assert lightup.check(puzzle, LIGHTUP.to_solution(found[0], 45))


def test_no_status_depends_on_the_stages_that_are_on(kind):
    table = Path(__file__).parents[2] / "kernel/search/efforts.hpp"
    stages, rng = re.findall(r"EFFORT\((\w+), ", table.read_text()), Random(0)
    assert len(stages) > 10
    for puzzle in small_puzzles(kind, 100, seed=2):
        usual = {stage: set_effort(stage, 0) for stage in rng.sample(stages, rng.randint(1, len(stages)))}
        try:
            every, result = all_solutions(puzzle), kind.solve(puzzle)
        finally:
            for stage, effort in usual.items():
                set_effort(stage, effort)
        assert result.status == ("none", "unique", "multiple")[min(len(every), 2)], (puzzle, usual)
        assert result.solution in (every or [None]), (puzzle, usual)


def test_sat_gives_up_after_so_many_conflicts():
    cells = LIGHTUP.to_cells(lattice(20, 5))
    found = [LIGHTUP.search.find(cells, 20, Budget(), conflicts=most) for most in (1, 10**6)]
    assert list(map(len, found)) == [0, 1]


@pytest.mark.parametrize("most_at_once", [2, 2000])
def test_each_solution_is_listed_once(kind, most_at_once, monkeypatch):
    monkeypatch.setattr(enumeration, "MOST_AT_ONCE", most_at_once)
    for puzzle in small_puzzles(kind, 80, seed=4):
        assert sorted(kind.solutions(puzzle)) == sorted(all_solutions(puzzle)), puzzle


def test_listing_is_lazy(kind):
    puzzle = loose_puzzle(kind, 50)
    some = list(islice(kind.solutions(puzzle), 20))
    assert len(set(some)) == 20
    assert all(kind.check(puzzle, solution) for solution in some)


def test_large_boards_are_solved(kind):
    puzzle = loose_puzzle(kind, 200, clues=0.5)
    result = kind.solve(puzzle)
    assert result.status == "multiple"
    assert kind.check(puzzle, result.solution)


def test_marks_count_only_when_asked_for(kind):
    puzzle = kind.Puzzle.blank(4, 4)
    last = all_solutions(puzzle)[-1]
    assert kind.solve(puzzle.marked(last)).status == "multiple"
    result = kind.solve(puzzle.marked(last), from_marks=True)
    assert (result.status, result.solution) == ("unique", last)
    assert list(kind.solutions(puzzle.marked(last), from_marks=True)) == [last]


def test_puzzles_and_results_are_values(kind):
    puzzle = kind.Puzzle.blank(4, 4)
    for value in (puzzle, kind.solve(puzzle), kind.check(puzzle), kind.analyze(puzzle)):
        assert {pickle.loads(pickle.dumps(value))} == {value}


@pytest.mark.parametrize("options", [{"goal": "best"}, {"time_limit": 0}, {"memory_limit": -1}])
def test_bad_options_are_refused(kind, options):
    with pytest.raises(BadInputError):
        kind.solve(kind.Puzzle.blank(2, 2), **options)
