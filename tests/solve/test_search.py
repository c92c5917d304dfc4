"""The solver and all that is built on it, for both kinds, against brute force."""

import pickle
from dataclasses import replace
from itertools import islice

import pytest

from lampline import BadInputError, lightup, meander
from lampline.lightup.search import SEARCH as LIGHTUP_SEARCH
from lampline.meander.search import SEARCH as MEANDER_SEARCH
from lampline.runtime.budget import Budget
from lampline.solve import enumeration as listing
from lampline.solve import neighbourhood as windows
from support.brute_force import all_solutions
from support.makers import loose_puzzle, small_puzzles

SEARCHES = {lightup: LIGHTUP_SEARCH, meander: MEANDER_SEARCH}


def weight(solution):
    return sum(cell in ("*", 7, 8) for row in solution for cell in row)


def test_status_and_solution_agree_with_brute_force(kind):
    for puzzle in small_puzzles(kind, 300):
        every, result = all_solutions(puzzle), kind.solve(puzzle)
        assert result.status == ("none", "unique", "multiple")[min(len(every), 2)], puzzle
        assert result.solution in (every or [None]), puzzle
        assert kind.solve(puzzle, uniqueness=False).status == ("solved" if every else "none")


def test_sat_alone_agrees_with_brute_force(kind, monkeypatch):
    monkeypatch.setattr(windows, "MOST_TRIES", 0)
    search = SEARCHES[kind]
    sat_only = replace(
        search, attempt=lambda cells, width, *rest: ([], search.narrow(cells, width, Budget()))
    )
    for seed, puzzle in enumerate(small_puzzles(kind, 200, seed=1)):
        every = all_solutions(puzzle)
        found = sat_only.find(search.to_cells(puzzle, False), puzzle.width, Budget(), 2, seed % 2 * seed)
        grids = {search.to_solution(cells, puzzle.width) for cells in found}
        assert len(grids) == min(len(every), 2), puzzle
        assert grids <= set(every), puzzle


def test_sat_and_the_kernel_agree_on_larger_boards(kind):
    search = SEARCHES[kind]
    sat_only = replace(
        search, attempt=lambda cells, width, *rest: ([], search.narrow(cells, width, Budget()))
    )
    statuses = set()
    for seed in range(60):
        puzzle = loose_puzzle(kind, 10, seed, clues=0.95 if kind is lightup else 0.35)
        if seed % 2:
            puzzle = puzzle.edited([(seed % 7 + 1, seed % 5 + 2, "1" if kind is lightup else 3 + seed % 6)])
        result = sat_only.solve(puzzle, "any", True, False, Budget())
        assert result.status == kind.solve(puzzle).status, puzzle
        assert result.solution is None or kind.check(puzzle, result.solution)
        statuses.add(result.status)
    assert {"none", "multiple"} <= statuses


def test_first_is_the_least_in_reading_order(kind):
    for puzzle in small_puzzles(kind, 150, seed=2):
        assert kind.solve(puzzle, goal="first").solution == (all_solutions(puzzle) or [None])[0], puzzle


@pytest.mark.parametrize(("goal", "best"), [("fewest", min), ("most", max)])
def test_optima_agree_with_brute_force(kind, goal, best):
    for puzzle in small_puzzles(kind, 120, seed=3):
        if every := all_solutions(puzzle):
            result = kind.solve(puzzle, goal=goal)
            assert result.solution in every
            assert (weight(result.solution), result.limit) == (best(map(weight, every)), None), puzzle


def test_an_optimum_cut_short_is_valid_and_says_so():
    puzzle = loose_puzzle(lightup, 120, clues=0)
    result = lightup.solve(puzzle, goal="fewest", time_limit=2)
    assert result.status == "multiple"
    assert "time limit" in result.limit
    assert lightup.check(puzzle, result.solution)
    assert weight(result.solution) <= weight(lightup.solve(puzzle).solution)


@pytest.mark.parametrize("most_at_once", [2, 2000])
def test_each_solution_is_listed_once(kind, most_at_once, monkeypatch):
    monkeypatch.setattr(listing, "MOST_AT_ONCE", most_at_once)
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
