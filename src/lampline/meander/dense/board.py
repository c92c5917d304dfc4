"""A board as rows of tile sets, and its turned and mirrored images."""

from collections.abc import Mapping
from functools import cache

from lampline.meander.cells import TILE_BITS
from lampline.meander.tiles import ARCS, EAST, NORTH, OPPOSITE, SIDES, SOUTH, STEPS, TILES, WEST
from lampline.model.grid import split_rows

Board = tuple[tuple[int, ...], ...]
"""A cell has a bit for each tile that it may hold, as in `cells.py`, and perhaps `NO_TILE`. A hole is 0."""

NO_TILE = 1 << 8
"""The cell may stay empty. Only the boards that stand for a symmetric meander have such cells."""

TOUCHING = {side: sum(TILE_BITS[tile] for tile in TILES if SIDES[tile] & side) for side in STEPS}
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


def transposed(board: Board) -> Board:
    image = _images(NORTH, WEST, SOUTH, EAST)
    return tuple(tuple(map(image.__getitem__, column)) for column in zip(*board, strict=True))


def mirrored(board: Board) -> Board:
    """Left and right change places."""
    image = _images(WEST, EAST)
    return tuple(tuple(map(image.__getitem__, reversed(row))) for row in board)


def turned(board: Board) -> Board:
    """A quarter turn clockwise."""
    return mirrored(transposed(board))


@cache
def _images(*swapped: int) -> list[int]:
    """What each set of tiles becomes when sides change places, two by two."""
    moves = {side: swapped[index ^ 1] for index, side in enumerate(swapped)}
    tile_with = {frozenset(ARCS[tile]): tile for tile in TILES}
    images = [0]
    for tile in TILES:
        moved = tile_with[frozenset(_moved(arc, moves) for arc in ARCS[tile])]
        images += [image | TILE_BITS[moved] for image in images]
    return images + [image | NO_TILE for image in images]


def _moved(arc: int, moves: Mapping[int, int]) -> int:
    return sum(moves.get(side, side) for side in STEPS if arc & side)
