"""Counts meanders up to the board's own rotations and reflections.

By Burnside's lemma that is the mean, over the symmetries, of how many meanders each leaves unchanged. Those
are counted by dense sweeps of parts of the board or, where a wide board has few solutions, by listing them.

A loop that a reflection keeps crosses its axis exactly twice. Its half is a path, and a detour beyond the
axis closes that path into a meander of another board.

A loop that a turn keeps goes round the centre. One half or quarter of the board, with its two cut edges
glued together, is a cone. The loop is whole just when its part is one loop that goes round the cone's tip,
and so crosses the seam an odd number of times.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

from lampline.count.effort import LISTING_SECONDS_A_CELL, MOST_LISTING_SECONDS
from lampline.meander.cells import DOUBLE_BITS, TILE_BITS
from lampline.meander.dense.counting import count_plan
from lampline.meander.dense.plan import (
    MOST_CELLS,
    NO_TILE,
    Board,
    DensePlan,
    both_ways,
    key_of,
    lay_out,
    loop_plan,
    moved,
    quickest,
    to_board,
    usable_tiles,
)
from lampline.meander.solving import SEARCH
from lampline.model import symmetry
from lampline.model.errors import LimitError
from lampline.model.symmetry import Isometry
from lampline.runtime import progress
from lampline.runtime.budget import Budget
from lampline.solve.enumeration import all_solutions

DensePlans = Iterator[DensePlan | None]
"""Their counts add up. None stands for one that is too wide to sweep."""

ODD, EVEN = 1, 0

# Two lanes run down beside a mirror. The path's upper end takes the far lane, its lower end the near one.
FAR_LANE = NO_TILE | TILE_BITS[6] | TILE_BITS[2]
NEAR_LANE = FAR_LANE | TILE_BITS[1]

# A detour runs down the stairs just below a diagonal. These say what a tile on the diagonal turns into.
APART = {8: 4, -1: -1}
LEAVING = {3: 2, 5: 5}
PASSING = {8: 8, -1: 6}
RETURNING = {3: 3, 5: 1}
BOTH_ENDS = {7: 4}


def mirror_plans(board: Board) -> DensePlans:
    """For the reflection that swaps left and right."""
    middle, on_axis = divmod(len(board[0]), 2)
    if on_axis and any(row[middle] and not row[middle] & TILE_BITS[1] for row in board):
        return
    rows = [(*row[:middle], *[row[middle] & TILE_BITS[1]] * on_axis, NEAR_LANE, FAR_LANE) for row in board]
    yield loop_plan((*rows, (*[0] * (middle + on_axis), TILE_BITS[4], TILE_BITS[3])))


def diagonal_plans(board: Board) -> DensePlans:
    """For the reflection that swaps rows and columns: a plan for each two cells where the loop may cross."""
    size = len(board)
    usable = [usable_tiles(board, i, i) if board[i][i] else None for i in range(size)]
    forced = {i for i, tiles in enumerate(usable) if tiles is not None and not tiles & TILE_BITS[8]}
    for first, last in combinations_with_replacement([i for i in range(size) if usable[i]], 2):
        if not forced <= {first, last}:
            continue
        crossing = [BOTH_ENDS] if first == last else [LEAVING, *[PASSING] * (last - first - 1), RETURNING]
        roles = [APART] * first + crossing + [APART] * (size - last - 1)
        diagonal = [_recast(tiles, role) for tiles, role in zip(usable, roles, strict=True)]
        if diagonal[first] and diagonal[last]:
            stairs = [[0] * (i - 1) + [TILE_BITS[4] * (first < i <= last)] * (i > 0) for i in range(size)]
            yield loop_plan(tuple((*stairs[i], diagonal[i], *board[i][i + 1 :]) for i in range(size)))


def _recast(tiles: int | None, role: dict[int, int]) -> int:
    if tiles is None:
        return TILE_BITS[role[-1]]
    return sum(TILE_BITS[new] for old, new in role.items() if tiles & TILE_BITS[old])


def half_turn_plans(board: Board) -> DensePlans:
    key = key_of("half turn", board)
    yield quickest(_half_turn_plan(key, way) for way in both_ways(board))


def _half_turn_plan(key: bytes, board: Board) -> DensePlan | None:
    (row, has_middle_row), width = divmod(len(board), 2), len(board[0])
    lengths = [width] * row + [width // 2] * has_middle_row
    if not (has_middle_row and width % 2 and board[row][width // 2]):
        return _cone_plan(key, board, lengths, [ODD], False)
    # Of the tiles that a half turn keeps, only a double leaves room for the centre inside the loop. It joins
    # the innermost two links of the seam: tile 8 across the seam, and tile 7 without crossing it.
    centre = usable_tiles(board, row, width // 2) & DOUBLE_BITS
    parities = [parity for tile, parity in ((8, ODD), (7, EVEN)) if centre & TILE_BITS[tile]]
    return _cone_plan(key, board, lengths, parities, True)


def quarter_turn_plans(board: Board) -> DensePlans:
    half, has_centre = divmod(len(board), 2)
    # A quarter turn keeps no tile.
    if not (has_centre and board[half][half]):
        yield _cone_plan(key_of("quarter turn", board), board, [half + has_centre] * half, [ODD], False)


def _cone_plan(
    key: bytes, board: Board, lengths: Sequence[int], parities: Sequence[int], innermost_is_forced: bool
) -> DensePlan | None:
    """`parities` are those allowed for the number of glued pairs of links."""
    if not (layout := lay_out(board, lengths)):
        return None
    seam = layout.frontier
    pairs = [1 << seam[i] | 1 << seam[~i] for i in range(len(seam) // 2)]
    masks = [pairs.pop() if innermost_is_forced and pairs else 0]
    for pair in pairs:
        masks += [mask | pair for mask in masks]
    endings = tuple(mask for mask in masks if mask.bit_count() // 2 % 2 in parities)
    return DensePlan(key, layout.slots, layout.gates, endings)


Parts = Counter[tuple[DensePlan, str]]
"""Each plan with its name, and how many symmetries need it."""


class Term(NamedTuple):
    """One symmetry's term in Burnside's lemma."""

    name: str
    isometry: Isometry
    plans: Callable[[Board], DensePlans]
    view: Isometry = symmetry.IDENTITY
    """Places a board so that the symmetry is the one that `plans` is written for."""

    def keeps(self, board: Board) -> bool:
        return moved(board, self.isometry) == board


TERMS = (
    Term("Mirrors", symmetry.LEFT_RIGHT, mirror_plans),
    Term("Mirrors", symmetry.TOP_BOTTOM, mirror_plans, symmetry.DIAGONAL),
    Term("Diagonals", symmetry.DIAGONAL, diagonal_plans),
    Term("Diagonals", symmetry.OTHER_DIAGONAL, diagonal_plans, symmetry.LEFT_RIGHT),
    Term("Quarter turns", symmetry.CLOCKWISE, quarter_turn_plans),
    Term("Quarter turns", symmetry.ANTICLOCKWISE, quarter_turn_plans),
    Term("Half turn", symmetry.HALF_TURN, half_turn_plans),
)


def count_up_to_symmetry(
    cells: bytes,
    width: int,
    total: int,
    budget: Budget,
    *,
    checkpoint: Path | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> int:
    """`total` is the board's whole count. The cells are the puzzle's own, before any deduction."""
    if total <= 1:
        return total
    board = to_board(cells, width)
    if not (terms := [term for term in TERMS if term.keeps(board)]):
        return total
    parts = _parts(board, terms, budget)
    if _listing_is_quicker(total, len(cells), parts):
        unchanged = _unchanged_by_listing(cells, width, total, terms, budget)
    elif parts is None:
        raise LimitError("this board is too wide, and has too many solutions, to count up to symmetry")
    else:
        count = partial(count_plan, budget=budget, checkpoint=checkpoint, jobs=jobs, executor=executor)
        unchanged = sum(times * count(plan, name) for (plan, name), times in parts.items())
    classes, left_over = divmod(total + unchanged, 1 + len(terms))
    assert not left_over, "the counts contradict Burnside's lemma"
    return classes


def _parts(board: Board, terms: list[Term], budget: Budget) -> Parts | None:
    """None if some part is too large to sweep."""
    if len(board) * len(board[0]) > MOST_CELLS:
        return None
    parts: Parts = Counter()
    for term in terms:
        for plan in term.plans(moved(board, term.view)):
            budget.check()
            if plan is None:
                return None
            parts[plan, term.name] += 1
    return parts


def _listing_is_quicker(total: int, area: int, parts: Parts | None) -> bool:
    seconds = sum(plan.seconds() for plan, _ in parts) if parts is not None else MOST_LISTING_SECONDS
    return total * area < seconds / LISTING_SECONDS_A_CELL


def _unchanged_by_listing(cells: bytes, width: int, total: int, terms: list[Term], budget: Budget) -> int:
    unchanged = 0
    for done, solution in enumerate(all_solutions(SEARCH, cells, width, budget)):
        progress.report("Comparing solutions", done, total)
        budget.check()
        board = to_board(solution, width)
        unchanged += sum(term.keeps(board) for term in terms)
    return unchanged
