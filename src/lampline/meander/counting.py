"""How many solutions a meander has, and random ones."""

from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path

from lampline._kernel.count import meander_sweep
from lampline.count.frontier import Frontier
from lampline.meander.cells import ANY_SINGLE, ANY_TILE, to_cells, to_grid
from lampline.meander.dense.counting import dense_count, dense_work
from lampline.meander.dense.symmetric import count_up_to_symmetry
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.solving import SEARCH
from lampline.model.errors import LimitError
from lampline.runtime.budget import Budget

FRONTIER = Frontier(SEARCH, meander_sweep)

HOPELESS_SIDE, HOPELESS_SHARE = 28, 0.98
"""A board this wide, with this share of its cells unknown, has over a hundred billion states."""


def count(
    puzzle: Puzzle,
    *,
    up_to_symmetry: bool = False,
    from_marks: bool = False,
    checkpoint: str | Path | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> int:
    """The exact number of solutions. With a `checkpoint` folder, the work is saved there and resumed.

    A blank or sparse board is counted on `jobs` threads (by default all cores), or through an `executor`.
    """
    budget, cells = Budget(time_limit, memory_limit), to_cells(puzzle, from_marks)
    folder = Path(checkpoint) if checkpoint else None
    total = _total(cells, puzzle.width, budget, folder, jobs, executor)
    if not up_to_symmetry:
        return total
    return count_up_to_symmetry(
        cells, puzzle.width, total, budget, checkpoint=folder, jobs=jobs, executor=executor
    )


def _total(
    cells: bytes, width: int, budget: Budget, folder: Path | None, jobs: int | None, executor: Executor | None
) -> int:
    if not (plan := FRONTIER.plan(cells, width, budget)):
        return 0
    dense_seconds = dense_work(cells, width)
    if dense_seconds is not None and dense_seconds < plan.seconds:
        return dense_count(cells, width, budget, checkpoint=folder, jobs=jobs, executor=executor)
    unknown = cells.count(ANY_TILE) + cells.count(ANY_SINGLE)
    if min(width, len(cells) // width) >= HOPELESS_SIDE and unknown >= HOPELESS_SHARE * len(cells):
        raise LimitError(
            f"a blank board of {HOPELESS_SIDE} cells a side or more needs terabytes of memory to count"
        )
    return plan.count(budget, folder)


def sample(
    puzzle: Puzzle,
    *,
    count: int = 1,
    seed: int | None = None,
    fast: bool = False,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Iterator[Grid]:
    """Independent, exactly uniform solutions. With `fast` they are random but not uniform, at any size."""
    budget = Budget(time_limit, memory_limit)
    samples = FRONTIER.sample(to_cells(puzzle, from_marks), puzzle.width, count, seed, fast, budget)
    return (to_grid(found, puzzle.width) for found in samples)
