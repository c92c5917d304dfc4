"""Counts meanders up to the board's own rotations and reflections.

By Burnside's lemma that is the mean, over the symmetries, of how many meanders each leaves unchanged. Those
are counted by dense sweeps of parts of the board or, where a wide board has few solutions, by listing them.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lampline.meander.dense import symmetric_plans as plans
from lampline.meander.dense.board import Board, mirrored, to_board, transposed, turned
from lampline.meander.dense.counting import count_plan
from lampline.meander.dense.plan import MOST_CELLS, Plan
from lampline.meander.solving import SEARCH
from lampline.model.errors import LimitError
from lampline.runtime import progress
from lampline.runtime.budget import Budget
from lampline.solve.enumeration import all_solutions

if TYPE_CHECKING:
    from concurrent.futures import Executor

LISTING_SECONDS_A_CELL, MOST_LISTING_SECONDS = 1e-6, 3600

Parts = Counter[tuple[Plan, str]]
"""Each plan with its name, and how many symmetries need it."""


class Symmetry(NamedTuple):
    name: str
    view: Callable[[Board], Board]
    """Places a board so that the symmetry is `move`."""
    move: Callable[[Board], Board]
    plans: Callable[[Board], plans.Plans]

    def keeps(self, board: Board) -> bool:
        view = self.view(board)
        return self.move(view) == view


def _as_is(board: Board) -> Board:
    return board


SYMMETRIES = (
    Symmetry("Mirrors", _as_is, mirrored, plans.mirror_plans),
    Symmetry("Mirrors", transposed, mirrored, plans.mirror_plans),
    Symmetry("Diagonals", _as_is, transposed, plans.diagonal_plans),
    Symmetry("Diagonals", mirrored, transposed, plans.diagonal_plans),
    # What a quarter turn keeps, so does the opposite one.
    *[Symmetry("Quarter turns", _as_is, turned, plans.quarter_turn_plans)] * 2,
    Symmetry("Half turn", _as_is, lambda board: turned(turned(board)), plans.half_turn_plans),
)


def count_up_to_symmetry(
    cells: bytes,
    width: int,
    total: int,
    budget: Budget,
    *,
    checkpoint: Path | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> int:
    """`total` is the board's whole count. The cells are the puzzle's own, before any deduction."""
    if total <= 1:
        return total
    board = to_board(cells, width)
    if not (symmetries := [symmetry for symmetry in SYMMETRIES if symmetry.keeps(board)]):
        return total
    parts = _parts(board, symmetries, budget)
    if _listing_is_quicker(total, len(cells), parts):
        unchanged = _unchanged_by_listing(cells, width, total, symmetries, budget)
    elif parts is None:
        raise LimitError("this board is too wide, and has too many solutions, to count up to symmetry")
    else:
        count = partial(count_plan, budget=budget, checkpoint=checkpoint, jobs=jobs, executor=executor)
        unchanged = sum(times * count(plan, name) for (plan, name), times in parts.items())
    classes, left_over = divmod(total + unchanged, 1 + len(symmetries))
    assert not left_over, "the counts contradict Burnside's lemma"
    return classes


def _parts(board: Board, symmetries: list[Symmetry], budget: Budget) -> Parts | None:
    """None if some part is too large to sweep."""
    if len(board) * len(board[0]) > MOST_CELLS:
        return None
    parts: Parts = Counter()
    for symmetry in symmetries:
        for plan in symmetry.plans(symmetry.view(board)):
            budget.check()
            if plan is None:
                return None
            parts[plan, symmetry.name] += 1
    return parts


def _listing_is_quicker(total: int, area: int, parts: Parts | None) -> bool:
    seconds = sum(plan.seconds() for plan, _ in parts) if parts is not None else MOST_LISTING_SECONDS
    return total * area < seconds / LISTING_SECONDS_A_CELL


def _unchanged_by_listing(
    cells: bytes, width: int, total: int, symmetries: list[Symmetry], budget: Budget
) -> int:
    unchanged = 0
    for done, solution in enumerate(all_solutions(SEARCH, cells, width, budget)):
        progress.report("Comparing solutions", done, total)
        budget.check()
        board = to_board(solution, width)
        unchanged += sum(symmetry.keeps(board) for symmetry in symmetries)
    return unchanged
