"""One solution, the best one, or all of them."""

from collections.abc import Iterator, Sequence

from lampline.lightup.cells import from_masks, to_masks
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.lightup.search import SEARCH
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


def solve_masks(masks: Sequence[int], *, width: int | None = None) -> list[int]:
    """The bulbs for a board without numbers. Both are one integer a row, leftmost cell in the highest bit."""
    width = len(masks) if width is None else width
    [solution] = SEARCH.find(from_masks(masks, width), width, Budget())
    return to_masks(solution, width)
