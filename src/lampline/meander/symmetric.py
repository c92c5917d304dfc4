"""Counts meanders up to the board's own rotations and reflections.

By Burnside's lemma that is the mean, over the symmetries, of how many meanders each leaves unchanged.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lampline.core.budget import Budget
from lampline.core.errors import LimitError
from lampline.meander import symmetric_plans as plans
from lampline.meander.dense import count_plan
from lampline.meander.dense_board import Board, mirrored, to_board, transposed, turned
from lampline.meander.dense_plan import MOST_CELLS, Plan

if TYPE_CHECKING:
    from concurrent.futures import Executor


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
    symmetries = [symmetry for symmetry in SYMMETRIES if symmetry.keeps(board)]
    counts: dict[bytes, int] = {}
    unchanged = total
    for name, plan in list(_plans(board, symmetries, budget)):
        if plan.key not in counts:
            counts[plan.key] = count_plan(
                plan, name, budget, checkpoint=checkpoint, jobs=jobs, executor=executor
            )
        unchanged += counts[plan.key]
    classes, left_over = divmod(unchanged, 1 + len(symmetries))
    assert not left_over, "the counts contradict Burnside's lemma"
    return classes


def _plans(board: Board, symmetries: list[Symmetry], budget: Budget) -> Iterator[tuple[str, Plan]]:
    for symmetry in symmetries:
        small = len(board) * len(board[0]) <= MOST_CELLS
        for plan in symmetry.plans(symmetry.view(board)) if small else [None]:
            budget.check()
            if plan is None:
                raise LimitError("this board is too wide to count up to symmetry")
            yield symmetry.name, plan
