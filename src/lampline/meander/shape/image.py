"""A board in the shape of an image: dark pixels become its cells, and light or clear ones its holes."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import HOLE, SIDES, SOUTH, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.grid import check_size, split_rows
from lampline.render.raster import greyscale
from lampline.runtime.budget import Budget
from lampline.runtime.child import in_child

if TYPE_CHECKING:
    from PIL.Image import Image

USUAL_SIDE = 80
"""Without a size, a larger image shrinks to this many cells. A smaller one gives a cell for each pixel."""

MID_GREY = 128


def from_image(
    image: bytes,
    budget: Budget | None = None,
    *,
    size: tuple[int, int] | None = None,
    invert: bool = False,
    doubles: bool = True,
) -> Puzzle:
    """The shape keeps its proportions, and is as large as fits within `size` cells."""
    budget = budget or Budget()
    return in_child(partial(_board, image, size, invert, doubles, budget), budget)


def _board(image: bytes, size: tuple[int, int] | None, invert: bool, doubles: bool, budget: Budget) -> Puzzle:
    grey = greyscale(image, 0 if invert else 255, budget)
    ink = grey.point(lambda level: 255 * ((level < MID_GREY) != invert))
    if size or max(ink.size) > USUAL_SIDE:
        ink = _fitted(ink, *(size or (USUAL_SIDE, USUAL_SIDE)))
    if not ink.getbbox():
        raise BadInputError(f"the image has no {'light' if invert else 'dark'} part as large as a cell")
    rows = split_rows(ink.tobytes(), ink.width)
    return Puzzle([[UNKNOWN if inked else HOLE for inked in row] for row in rows], doubles=doubles)


def _fitted(ink: "Image", width: int, height: int) -> "Image":
    """Without its blank surround, and scaled. A cell belongs to the shape if most of it is inked."""
    from PIL import Image

    check_size(width, height)
    ink = ink.crop(ink.getbbox())
    scale = min(width / ink.width, height / ink.height)
    size = max(round(ink.width * scale), 1), max(round(ink.height * scale), 1)
    return ink.resize(size, Image.Resampling.BOX).point(lambda level: 255 * (level >= MID_GREY))


def most_open(solutions: Iterable[Grid]) -> Grid:
    """The one whose loop encloses the fewest holes, so that a filled O keeps its opening."""
    by_holes: dict[int, Grid] = {}
    for solution in solutions:
        by_holes.setdefault(sum(map(_enclosed_holes, solution)), solution)
        if 0 in by_holes:
            break
    return by_holes[min(by_holes)]


def _enclosed_holes(row: Sequence[int]) -> int:
    """A hole is inside if an odd number of lines run south from the cells on its left."""
    crossed = accumulate(bool(SIDES[tile] & SOUTH) for tile in row)
    return sum(lines % 2 for tile, lines in zip(row, crossed, strict=True) if tile == HOLE)
