"""Fixes for a Simple Loop, found by annealing its holes."""

from collections.abc import Iterator

from lampline.meander.cells import ANY_SINGLE, to_cells, to_grid
from lampline.meander.puzzle import Puzzle
from lampline.meander.solving import SEARCH
from lampline.model.errors import NoSolutionError
from lampline.runtime.budget import Budget

MOST_TRIES = 12
USUAL_EFFORT, MOST_EFFORT = 25_000_000, 400_000_000
"""How long the search for fixes goes on: once it has one, and until then."""


def hole_fixes(cells: bytes, width: int, budget: Budget) -> Iterator[dict[int, int]]:
    """Holes to make and to fill that leave a board of holes alone with one solution, if any are found."""
    from lampline._kernel.generate import mend_simple_loop

    start, effort_left = _with_a_loop(cells, width, budget), MOST_EFFORT
    for seed in range(1, MOST_TRIES + 1):
        if effort_left <= 0 or not start:
            return
        [loop] = SEARCH.find(start, width, budget, seed=seed)
        mended, _, _, effort = mend_simple_loop(cells, loop, width, seed, effort_left, budget)
        if mended:
            yield {cell: new for cell, (old, new) in enumerate(zip(cells, mended, strict=True)) if old != new}
        effort_left = (min(effort_left, USUAL_EFFORT) if mended else effort_left) - effort


def _with_a_loop(cells: bytes, width: int, budget: Budget) -> bytes | None:
    """The board, with more holes if it needs them to have a solution."""
    if cells.strip(bytes([0, ANY_SINGLE])):
        return None
    if SEARCH.find(cells, width, budget):
        return cells
    from lampline.meander.art.trimming import trimming

    try:
        return to_cells(trimming(Puzzle(to_grid(cells, width), doubles=False), budget).puzzle)
    except NoSolutionError:
        return None
