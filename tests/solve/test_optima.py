"""The fewest and the most: each way to them against brute force and the others, and what a limit leaves."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from lampline import lightup, meander
from lampline.genres import MEANDER, genre_of
from lampline.meander import doubles
from lampline.meander.formula import Formula
from lampline.runtime import budget, progress
from lampline.runtime.budget import Budget
from lampline.solve import goals, maxsat
from lampline.solve.improving import WINDOWS_PER_PASS, improve
from lampline.solve.incumbent import Incumbent
from support.brute_force import all_solutions
from support.makers import loose_puzzle, small_puzzles, with_holes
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


def by_the_kernel_alone(puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(doubles, "with_doubles_on", lambda *_: None)
        patch.setattr(doubles, "LEAST_EFFORT", 10**9)
        patch.delattr(maxsat, "prove_optimum")
        return optimum(meander, puzzle, "fewest")


def by_maxsat_alone(puzzle, goal, objective):
    every = Formula.objectives
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(MEANDER, "search", replace(MEANDER.search, seek_fewest=lambda *_: None))
        patch.setattr(Formula, "objectives", lambda self: [every(self)[objective]])
        return optimum(meander, puzzle, goal)


@pytest.mark.parametrize(("goal", "best"), [("fewest", min), ("most", max)])
@for_small_puzzles(120)
def test_optima_agree_with_brute_force(kind, goal, best, data):
    puzzle = data.draw(SMALL_PUZZLES[kind])
    if every := all_solutions(puzzle):
        assert kind.solve(puzzle, goal=goal).solution in every
        assert optimum(kind, puzzle, goal) == best(map(weight, every))


def test_the_kernels_fewest_doubles_agree_with_a_list_of_all_solutions():
    found = set()
    for seed in range(60):
        puzzle = loose_puzzle(meander, 6 + seed % 2, seed, clues=0.25)
        found.add(fewest := by_the_kernel_alone(puzzle))
        assert fewest == min(map(weight, meander.solutions(puzzle))), puzzle
    assert len(found) > 4


@pytest.mark.parametrize(("size", "fewest"), [(15, 1), (40, 0), (61, 1)])
def test_a_blank_meander_needs_a_double_only_if_it_is_odd(size, fewest):
    puzzle = meander.Puzzle.blank(size, size)
    solution = meander.solve(puzzle, goal="fewest").solution
    assert (weight(solution), meander.check(puzzle, solution).ok) == (fewest, True)


@pytest.mark.parametrize("seed", range(8))
def test_each_way_to_the_fewest_doubles_agrees(seed):
    puzzle = loose_puzzle(meander, 10, seed, clues=0.15)
    by_maxsat = {by_maxsat_alone(puzzle, "fewest", objective) for objective in range(3)}
    assert by_maxsat == {by_the_kernel_alone(puzzle)} == {optimum(meander, puzzle, "fewest")}


@pytest.mark.parametrize("seed", range(4))
def test_each_objective_gives_the_same_most_doubles(seed):
    puzzle = loose_puzzle(meander, 8, seed, clues=0.2)
    assert len({by_maxsat_alone(puzzle, "most", objective) for objective in range(3)}) == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_kernel_and_maxsat_agree_on_larger_boards(seed):
    holed = with_holes(15, Random(seed), doubles=True)
    puzzle = loose_puzzle(meander, 24, seed, clues=0.04 * seed) if seed > 1 else holed
    assert by_the_kernel_alone(puzzle) == by_maxsat_alone(puzzle, "fewest", objective=0)


def test_maxsat_finishes_what_the_kernel_leaves(monkeypatch):
    puzzle = loose_puzzle(meander, 20, clues=0.2)
    fewest = by_the_kernel_alone(puzzle)
    monkeypatch.setattr(doubles, "LEAST_EFFORT", 10_000)
    monkeypatch.setattr(doubles, "EFFORT_PER_CELL", 0)
    assert optimum(meander, puzzle, "fewest") == fewest


def test_short_slices_do_not_change_an_optimum(monkeypatch):
    puzzle = loose_puzzle(lightup, 12, clues=0)
    whole = lightup.solve(puzzle, goal="fewest")
    monkeypatch.setattr(maxsat, "PROPAGATIONS_PER_SLICE", 0)
    assert weight(lightup.solve(puzzle, goal="fewest").solution) == weight(whole.solution)


@pytest.mark.parametrize("goal", ["fewest", "most"])
def test_an_optimum_cut_short_is_improved_and_says_what_is_proven(goal, monkeypatch):
    """On a clock that goes by the number of looks at it."""
    monkeypatch.setattr(budget, "monotonic", count().__next__)
    monkeypatch.setattr(goals, "SHARE_FOR_PROOF", 0.01)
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
        weights = improved(kind, puzzle, most, steps=WINDOWS_PER_PASS + 2)
        assert weights == sorted(weights, reverse=not most)


def test_one_pass_takes_most_needless_doubles_from_a_loose_meander():
    first, after_a_pass = improved(meander, loose_puzzle(meander, 30, clues=0.1), most=False, steps=1)
    assert after_a_pass < first / 2
