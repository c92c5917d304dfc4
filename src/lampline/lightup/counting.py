"""How many solutions a Light Up puzzle has, and random ones."""

from collections.abc import Iterator
from pathlib import Path

from lampline._kernel.count import lightup_sweep
from lampline.count.frontier import Frontier
from lampline.lightup.cells import to_cells, to_solution
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.lightup.solving import SEARCH
from lampline.runtime.budget import Budget

FRONTIER = Frontier(SEARCH, lightup_sweep)


def count(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    checkpoint: str | Path | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> int:
    """The exact number of solutions. With a `checkpoint` folder, the work is saved there and resumed."""
    budget = Budget(time_limit, memory_limit)
    plan = FRONTIER.plan(to_cells(puzzle, from_marks), puzzle.width, budget)
    return plan.count(budget, Path(checkpoint) if checkpoint else None) if plan else 0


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
    return (to_solution(found, puzzle.width) for found in samples)
