"""The fewest and the most: each way to them against brute force and the others, and what a limit leaves."""

from contextlib import suppress

import pytest
from pysat.card import CardEnc
from pysat.solvers import Cadical195

from lampline import lightup, meander
from lampline.genres import genre_of
from lampline.runtime import progress
from lampline.runtime.budget import Budget
from lampline.solve import efforts
from lampline.solve.improving import improve
from lampline.solve.incumbent import Incumbent
from lampline.solve.sat import TRUE
from lampline.solve.search import open_cells
from support.brute_force import all_solutions
from support.makers import loose_puzzle, small_puzzles, transposed
from support.strategies import SMALL_PUZZLES, for_small_puzzles

pytestmark = pytest.mark.kernel


def weight(solution):
    return sum(cell in ("*", 7, 8) for row in solution for cell in row)


def optimum(kind, puzzle, goal):
    """Its weight. The solution is checked, and so is each pair of bounds that was shown on the way."""
    shown = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(progress, "preview", shown.append)
        result = kind.solve(puzzle, goal=goal)
    assert kind.check(puzzle, result.solution), puzzle
    assert (result.limit, result.bounds) == (None, (weight(result.solution),) * 2)
    assert all(low <= weight(result.solution) <= high for low, high in shown), puzzle
    return weight(result.solution)


def by_sat(puzzle, goal):
    """The optimum by another route: SAT on the plain clauses, with a cap that tightens until it fails."""
    genre, unlimited = genre_of(puzzle), Budget()
    cells = genre.search.narrow(genre.to_cells(puzzle), puzzle.width, unlimited)
    formula = genre.search.formula(cells, puzzle.width, unlimited)
    bulbs = list(range(TRUE + 1, TRUE + 1 + len(open_cells(cells))))
    cap = CardEnc.atmost if goal == "fewest" else CardEnc.atleast
    with Cadical195(bootstrap_with=[[TRUE], *formula.clauses()]) as solver:
        while solver.solve():
            best, _ = formula.judge(solver.get_model())
            better = len(formula.literals(best)) + (-1 if goal == "fewest" else 1)
            solver.append_formula(cap(bulbs, better, top_id=solver.nof_vars()).clauses)
    return weight(genre.to_solution(best, puzzle.width))


@pytest.mark.parametrize(("goal", "best"), [("fewest", min), ("most", max)])
@for_small_puzzles(120)
def test_optima_agree_with_brute_force(kind, goal, best, data):
    puzzle = data.draw(SMALL_PUZZLES[kind])
    if every := all_solutions(puzzle):
        assert kind.solve(puzzle, goal=goal).solution in every
        assert optimum(kind, puzzle, goal) == best(map(weight, every))


@pytest.mark.parametrize("head_start", [0, 1], ids=["one colour", "both by turns"])
def test_maxsat_alone_agrees_with_a_list_of_all_meanders(monkeypatch, head_start):
    monkeypatch.setattr(efforts, "HEAD_START_PER_CELL", head_start)
    monkeypatch.setattr(efforts, "PARITY_TRIES", 0)
    found = set()
    for seed in range(60):
        puzzle = loose_puzzle(meander, 6 + seed % 2, seed, clues=0.25)
        weights = set(map(weight, meander.solutions(puzzle)))
        found.add(fewest := optimum(meander, puzzle, "fewest"))
        assert (fewest, optimum(meander, puzzle, "most")) == (min(weights), max(weights)), puzzle
    assert len(found) > 4


@pytest.mark.parametrize(("size", "fewest"), [(15, 1), (40, 0), (61, 1)])
def test_a_blank_meander_needs_a_double_only_if_it_is_odd(size, fewest):
    puzzle = meander.Puzzle.blank(size, size)
    solution = meander.solve(puzzle, goal="fewest").solution
    assert (weight(solution), meander.check(puzzle, solution).ok) == (fewest, True)


@pytest.mark.parametrize(("width", "height"), [(20, 20), (45, 30), (1, 9)])
def test_a_blank_light_up_needs_a_bulb_in_each_row_or_each_column(width, height):
    assert optimum(lightup, lightup.Puzzle.blank(width, height), "fewest") == min(width, height)


@pytest.mark.parametrize("goal", ["fewest", "most"])
@pytest.mark.parametrize("seed", range(6))
def test_optima_of_light_ups_agree_with_sat(goal, seed):
    puzzle = loose_puzzle(lightup, 8, seed, clues=0.1)
    assert optimum(lightup, puzzle, goal) == by_sat(puzzle, goal)


@pytest.mark.parametrize("goal", ["fewest", "most"])
@pytest.mark.parametrize("seed", range(6))
def test_a_larger_optimum_is_the_same_when_the_board_is_turned(kind, goal, seed):
    puzzle = loose_puzzle(kind, 20, seed, clues=0.05 * seed)
    assert optimum(kind, transposed(puzzle), goal) == optimum(kind, puzzle, goal)


@pytest.mark.parametrize("goal", ["fewest", "most"])
def test_an_optimum_cut_short_is_improved_and_says_what_is_proven(goal, clock, monkeypatch):
    clock.tick = 1
    monkeypatch.setattr(efforts, "SHARE_FOR_PROOF", 0.001)
    puzzle = loose_puzzle(lightup, 40, clues=0)
    result = lightup.solve(puzzle, goal=goal, time_limit=600)
    assert result.status == "multiple"
    assert "time limit" in result.limit
    assert lightup.check(puzzle, result.solution)
    low, high = result.bounds
    assert weight(result.solution) == (high if goal == "fewest" else low)
    assert low < high
    assert not low <= weight(lightup.solve(puzzle).solution) <= high


class EnoughError(Exception):
    pass


def improved(kind, puzzle, most, steps):
    """The weights of a first solution and of the best after each step. Every solution on offer is checked."""
    genre, unlimited = genre_of(puzzle), Budget()
    to_grid = genre.to_solution
    cells = genre.search.narrow(genre.to_cells(puzzle), puzzle.width, unlimited)
    [start] = genre.search.find(cells, puzzle.width, unlimited)
    weights = [weight(to_grid(start, puzzle.width))]

    class Watched(Incumbent):
        def offer(self, solution):
            assert kind.check(puzzle, to_grid(solution, puzzle.width))
            super().offer(solution)
            weights.append(weight(to_grid(self.best, puzzle.width)))
            if len(weights) > steps:
                raise EnoughError

    with suppress(EnoughError):
        improve(
            genre.search,
            cells,
            puzzle.width,
            Watched(cells, genre.search.counted, most, start),
            unlimited,
        )
    return weights


@pytest.mark.parametrize("most", [False, True])
def test_improvements_are_solutions_and_never_worse(kind, most):
    solvable = [puzzle for puzzle in small_puzzles(kind, 30) if kind.solve(puzzle).solution]
    for puzzle in [*solvable, loose_puzzle(kind, 12, clues=0.1)]:
        weights = improved(kind, puzzle, most, steps=efforts.WINDOWS_PER_PASS + 2)
        assert weights == sorted(weights, reverse=not most)


def test_one_pass_takes_most_needless_doubles_from_a_loose_meander():
    first, after_a_pass = improved(meander, loose_puzzle(meander, 30, clues=0.1), most=False, steps=1)
    assert after_a_pass < first / 2
