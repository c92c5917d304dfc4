"""One solution, the best one, or all of them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lampline._kernel.oracle import meander_oracle
from lampline._kernel.search import meander_list, meander_narrow, meander_search
from lampline.meander.cells import TILE_BITS, to_cells, to_grid
from lampline.meander.doubles import seek_fewest
from lampline.meander.puzzle import Grid, Puzzle, Rows
from lampline.model.results import Goal, Result
from lampline.runtime.budget import Budget
from lampline.solve.goals import solve_cells
from lampline.solve.search import Search

if TYPE_CHECKING:
    from lampline.meander.formula import Formula


def _formula(cells: bytes, width: int, budget: Budget) -> "Formula":
    from lampline.meander.formula import Formula

    return Formula(cells, width, budget)


SEARCH = Search(
    meander_search,
    meander_narrow,
    meander_list,
    meander_oracle,
    _formula,
    counted=bytes([TILE_BITS[7], TILE_BITS[8]]),
    seek_fewest=seek_fewest,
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
    return solve_cells(SEARCH, cells, puzzle.width, to_grid, goal, uniqueness, budget)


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
    return (to_grid(found, puzzle.width) for found in all_solutions(SEARCH, cells, puzzle.width, budget))


def complete(grid: Rows, *, doubles: bool = True) -> list[list[int]] | None:
    """A solution of a grid of tiles, or None if it has none."""
    puzzle = Puzzle(grid, doubles=doubles)
    found = SEARCH.find(to_cells(puzzle), puzzle.width, Budget())
    return list(map(list, to_grid(found[0], puzzle.width))) if found else None
