"""One solution, the best one, or all of them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lampline._kernel.oracle import lightup_oracle
from lampline._kernel.search import lightup_list, lightup_narrow, lightup_search
from lampline.lightup.cells import BULB_BIT, from_masks, to_cells, to_masks, to_solution
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.model.results import Goal, Result
from lampline.runtime.budget import Budget
from lampline.solve.goals import solve_cells
from lampline.solve.search import Search

if TYPE_CHECKING:
    from lampline.lightup.formula import Formula


def _formula(cells: bytes, width: int, budget: Budget) -> "Formula":
    from lampline.lightup.formula import Formula

    return Formula(cells, width, budget)


SEARCH = Search(
    lightup_search, lightup_narrow, lightup_list, lightup_oracle, _formula, counted=bytes([BULB_BIT])
)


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
    budget, cells = Budget(time_limit, memory_limit), to_cells(puzzle, from_marks)
    return solve_cells(SEARCH, cells, puzzle.width, to_solution, goal, uniqueness, budget)


def solutions(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Iterator[Grid]:
    """Every solution once, lazily."""
    from lampline.solve.enumeration import all_solutions

    budget, cells = Budget(time_limit, memory_limit), to_cells(puzzle, from_marks)
    return (to_solution(found, puzzle.width) for found in all_solutions(SEARCH, cells, puzzle.width, budget))


def solve_masks(masks: Sequence[int], *, width: int | None = None) -> list[int]:
    """The bulbs for a board without numbers. Both are one integer a row, leftmost cell in the highest bit."""
    width = len(masks) if width is None else width
    [solution] = SEARCH.find(from_masks(masks, width), width, Budget())
    return to_masks(solution, width)
