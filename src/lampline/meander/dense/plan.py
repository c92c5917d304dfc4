"""Turns a board into the gates of a dense sweep.

The sweep fills cells in reading order. Each link that may cross its frontier has a slot, and the table of
counts triples with each slot. So a link that a hole or a given tile rules out gets none.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from lampline._kernel.dense import MOST_SLOTS
from lampline.count.effort import SECONDS_A_DENSE_STATE, SECONDS_A_GATE
from lampline.meander.cells import ANY_SINGLE, ANY_TILE, DOUBLE_BITS, TILE_BITS, TOUCHING, tile_images
from lampline.meander.tiles import EAST, NORTH, OPPOSITE, SIDES, SOUTH, STEPS, TILES, WEST
from lampline.model.grid import split_rows
from lampline.model.symmetry import DIAGONAL, Isometry

Board = tuple[tuple[int, ...], ...]
"""A cell has a bit for each tile that it may hold, as in `cells.py`, and perhaps `NO_TILE`. A hole is 0."""

NO_TILE = 1 << 8
"""The cell may stay empty. Only the boards that stand for a symmetric meander have such cells."""

WITHIN = [NO_TILE + sum(TILE_BITS[tile] for tile in TILES if not SIDES[tile] & ~sides) for sides in range(16)]
"""For each set of sides, the tiles that touch no other."""


def to_board(cells: bytes, width: int) -> Board:
    return tuple(map(tuple, split_rows(cells, width)))


def possible_links(board: Board, row: int, column: int) -> int:
    """The sides of a cell that both it and its neighbour there can touch."""
    sides, tiles = 0, board[row][column]
    for side, (down, right) in STEPS.items():
        r, c = row + down, column + right
        if tiles & TOUCHING[side] and 0 <= r < len(board) and 0 <= c < len(board[0]):
            sides |= side if board[r][c] & TOUCHING[OPPOSITE[side]] else 0
    return sides


def usable_tiles(board: Board, row: int, column: int) -> int:
    return board[row][column] & WITHIN[possible_links(board, row, column)]


def moved(board: Board, isometry: Isometry) -> Board:
    """The board turned or mirrored, with its tiles."""
    images = tile_images(isometry)
    return tuple(
        tuple([images[tiles & ANY_TILE] | tiles & NO_TILE for tiles in row])
        for row in isometry.of_rows(board)
    )


MOST_CELLS = 100_000
"""A larger board that is narrow enough would need thousands of sweeps, one for each modulus."""

MODULUS_BITS = 31


class Gate(NamedTuple):
    """One cell. `left` is the slot of its west and then its south link, `right` of its north and east."""

    left: int
    right: int
    before: int
    """A bit for each slot that comes earlier along the frontier."""
    tiles: int


class DensePlan(NamedTuple):
    """Counts the fillings that end in one of `endings`, and make one loop once that is folded in half."""

    key: bytes
    """Names what is counted, however it is swept. Checkpoints depend on it, so it never changes."""
    slots: int
    gates: tuple[Gate, ...]
    endings: tuple[int, ...]
    """Masks: each has a bit for each occupied slot."""

    def seconds(self) -> float:
        """A rough time on one core."""
        bits = sum(_bits_gained(gate.tiles) for gate in self.gates)
        sweep = sum(
            SECONDS_A_GATE + SECONDS_A_DENSE_STATE * state_count(slots) for slots in self._slots_in_use()
        )
        return sweep * (1 + bits // MODULUS_BITS) if self.endings else 0.0

    def _slots_in_use(self) -> Iterator[int]:
        in_use = 0
        for left, right, _, tiles in self.gates:
            in_use |= 1 << left | 1 << right
            yield in_use.bit_count()
            in_use ^= (not tiles & ~WITHIN[15 ^ SOUTH]) << left | (not tiles & ~WITHIN[15 ^ EAST]) << right


def least_seconds(cells: bytes) -> float:
    """What the gates alone would take. It is far quicker to work out than a plan."""
    unknown = cells.count(ANY_TILE) + cells.count(ANY_SINGLE)
    return SECONDS_A_GATE * unknown * (1 + unknown * _bits_gained(ANY_SINGLE) // MODULUS_BITS)


def _bits_gained(tiles: int) -> float:
    return 0 if tiles.bit_count() < 2 else 1.15 if tiles & DOUBLE_BITS else 0.6


@cache
def state_count(slots: int) -> int:
    """The Motzkin number: the ways to choose slots and pair them up without a crossing."""
    return sum(comb(slots, 2 * k) * comb(2 * k, k) // (k + 1) for k in range(slots // 2 + 1))


class Layout(NamedTuple):
    slots: int
    gates: tuple[Gate, ...]
    frontier: list[int]
    """The slots that are in use at the end, in order along the frontier."""


def lay_out(board: Board, lengths: Iterable[int]) -> Layout | None:
    """The gates for so many cells of each row, or None if they need too many slots."""
    frontier: list[int] = []
    free, gates = list(reversed(range(MOST_SLOTS + 2))), []
    for row, length in enumerate(lengths):
        at = before = 0
        for column, tiles in enumerate(board[row][:length]):
            if not tiles:
                continue
            sides = possible_links(board, row, column)
            left = frontier.pop(at) if sides & WEST else free.pop()
            right = frontier.pop(at) if sides & NORTH else free.pop()
            if max(left, right) >= MOST_SLOTS:
                return None
            gates.append(Gate(left, right, before, tiles & WITHIN[sides]))
            frontier.insert(at, right) if sides & EAST else free.append(right)
            frontier.insert(at, left) if sides & SOUTH else free.append(left)
            if sides & SOUTH:
                at, before = at + 1, before | 1 << left
    slots = 1 + max((max(gate.left, gate.right) for gate in gates), default=1)
    return Layout(slots, tuple(gates), frontier)


def key_of(what: str, board: Board) -> bytes:
    return "\n".join([what, *(" ".join(map(str, row)) for row in board)]).encode()


def quickest(plans: Iterable[DensePlan | None]) -> DensePlan | None:
    return min(filter(None, plans), key=DensePlan.seconds, default=None)


def both_ways(board: Board) -> Sequence[Board]:
    """The board to sweep by rows, and by columns."""
    other = moved(board, DIAGONAL)
    return [board] if other == board else [board, other]


def loop_plan(board: Board) -> DensePlan | None:
    """Counts the meanders of a board, if it is narrow enough."""
    key = key_of("loop", board)
    return quickest(_loop_plan(key, way) for way in both_ways(board))


def _loop_plan(key: bytes, board: Board) -> DensePlan | None:
    """The last cell can only join two links, which is to fold a frontier of those two."""
    row = max((row for row, cells in enumerate(board) if any(cells)), default=0)
    column = max((column for column, tiles in enumerate(board[row]) if tiles), default=0)
    if not usable_tiles(board, row, column) & TILE_BITS[3]:
        return DensePlan(key, 2, (), ())
    if layout := lay_out(board, [len(board[0])] * row + [column]):
        return DensePlan(key, layout.slots, layout.gates, (sum(1 << slot for slot in layout.frontier),))
    return None
