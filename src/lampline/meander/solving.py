"""One solution, the best one, or all of them."""

from collections.abc import Iterator

from lampline.meander.puzzle import Grid, Puzzle, Rows
from lampline.meander.search import SEARCH
from lampline.model.results import Goal, Result
from lampline.runtime.budget import Budget


def solve(
    puzzle: Puzzle,
    *,
    goal: Goal = "any",
    uniqueness: bool = True,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Result[Grid]:
    """Find a solution or prove that there is none, and decide whether it is the only one."""
    return SEARCH.solve(puzzle, goal, uniqueness, from_marks, Budget(time_limit, memory_limit))


def solutions(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Iterator[Grid]:
    """Every solution once, lazily."""
    return SEARCH.solutions(puzzle, from_marks, Budget(time_limit, memory_limit))


def complete(grid: Rows, *, doubles: bool = True) -> list[list[int]] | None:
    """A solution of a grid of tiles, or None if it has none."""
    puzzle = Puzzle(grid, doubles=doubles)
    found = SEARCH.find(SEARCH.to_cells(puzzle, False), puzzle.width, Budget())
    return list(map(list, SEARCH.to_solution(found[0], puzzle.width))) if found else None
