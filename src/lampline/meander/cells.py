"""A meander grid as the kernel takes it: one byte a cell, with a bit for each tile that it may hold."""

from array import array
from functools import cache
from itertools import chain

from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import ARCS, DOUBLES, HOLE, SIDES, STEPS, TILES, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_name, split_rows
from lampline.model.puzzle import check_kind
from lampline.model.symmetry import Isometry

TILE_BITS = {HOLE: 0} | {tile: 1 << (tile - 1) for tile in TILES}
DOUBLE_BITS = TILE_BITS[7] | TILE_BITS[8]
ANY_TILE = 0xFF
ANY_SINGLE = ANY_TILE ^ DOUBLE_BITS
TOUCHING = {side: sum(TILE_BITS[tile] for tile in TILES if SIDES[tile] & side) for side in STEPS}

_TILE_OF = {bit: tile for tile, bit in TILE_BITS.items()}
_AS_TILES = array("b", [_TILE_OF.get(bits, UNKNOWN) for bits in range(256)]).tobytes()
_AS_BITS = {
    doubles: bytes(TILE_BITS.get(tile, unknown) for tile in array("b", bytes(range(256))))
    for doubles, unknown in ((True, ANY_TILE), (False, ANY_SINGLE))
}


def to_cells(puzzle: Puzzle, from_marks: bool = False) -> bytes:
    check_kind(puzzle, Puzzle.kind)
    grid = _checked_position(puzzle) if from_marks and puzzle.has_marks else puzzle.grid
    return array("b", list(chain(*grid))).tobytes().translate(_AS_BITS[puzzle.doubles])


def _checked_position(puzzle: Puzzle) -> Grid:
    position = puzzle.position
    for index, (given, tile) in enumerate(zip(chain(*puzzle.grid), chain(*position), strict=True)):
        if given not in (UNKNOWN, tile) or (tile in DOUBLES and not puzzle.doubles):
            place = cell_name(divmod(index, puzzle.width))
            raise BadInputError(f"the mark on {place} is a tile that the puzzle does not allow there")
    return position


def to_grid(cells: bytes, width: int) -> Grid:
    """A cell that may hold several tiles is unknown."""
    return tuple(tuple(array("b", row)) for row in split_rows(cells.translate(_AS_TILES), width))


@cache
def tile_images(isometry: Isometry) -> bytes:
    """What each set of tiles becomes when its board is turned or mirrored."""
    side_at = {step: side for side, step in STEPS.items()}
    moves = {side: side_at[isometry.of_step(*step)] for side, step in STEPS.items()}
    tile_with = {frozenset(ARCS[tile]): tile for tile in TILES}
    images = [0]
    for tile in TILES:
        arcs = frozenset(sum(moves[side] for side in STEPS if arc & side) for arc in ARCS[tile])
        images += [image | TILE_BITS[tile_with[arcs]] for image in images]
    return bytes(images)
