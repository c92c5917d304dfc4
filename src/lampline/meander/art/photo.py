"""A photograph as one closed line. This sets the tones; `kernel/halftone` anneals the line to match them."""

from functools import partial
from math import sqrt
from typing import TYPE_CHECKING

from lampline._kernel.halftone import Annealer
from lampline.meander.art.image import fitted_size
from lampline.meander.cells import to_grid
from lampline.meander.puzzle import Grid
from lampline.model.errors import BadInputError
from lampline.render.plot import PHOTO_PEN_SHARE, Paper
from lampline.render.raster import flattened
from lampline.runtime import progress
from lampline.runtime.budget import Budget
from lampline.runtime.child import in_child
from lampline.runtime.seeds import derived

if TYPE_CHECKING:
    from PIL.Image import Image

USUAL_SIDE, LEAST_SIDE = 300, 6

SWEEPS, HOTTEST, COOLING = 200, 0.3, 0.9865

EQUALIZED = 0.25
"""How far the tones are spread evenly, which parts skin from a pale background."""

GAMMA = 1.35
DETAIL = 2.2
"""In cells, the radius of what is sharpened: about the least that a line can show."""

TURN_INK = 128
"""The lightest that a visited cell can be, where 255 is a double tile."""

BYTES_A_CELL = 500
"""The least that drawing the line takes afterwards."""


def portrait(
    photo: bytes,
    budget: Budget,
    *,
    size: tuple[int, int] | None,
    paper: Paper,
    every_cell: bool,
    seed: int,
    invert: bool = False,
) -> Grid:
    """Tiles, with a hole for each cell left out. Without a `size`, the cells suit the pen if one is named."""
    tones, width = in_child(partial(_tones, photo, size, paper, every_cell, invert, budget), budget)
    budget.reserve(BYTES_A_CELL * len(tones))
    annealer, temperature = Annealer(tones, width, every_cell, derived(seed, "photo"), budget), HOTTEST
    for done in range(SWEEPS):
        progress.report("Drawing the line", done, SWEEPS)
        budget.check()
        annealer.sweep(temperature, budget)
        temperature *= COOLING
    return to_grid(annealer.tiles(), width)


def _tones(
    photo: bytes, size: tuple[int, int] | None, paper: Paper, every_cell: bool, invert: bool, budget: Budget
) -> tuple[bytes, int]:
    """The ink wanted in each cell, and the width."""
    grey = flattened(photo, 0 if invert else 255, budget)
    from PIL import Image, ImageOps

    room = size or paper.cells(PHOTO_PEN_SHARE, grey.width > grey.height) or (USUAL_SIDE, USUAL_SIDE)
    width, height = fitted_size(grey.size, room)
    if min(width, height) < LEAST_SIDE:
        raise BadInputError(f"a photograph needs {LEAST_SIDE} cells a side, and would get {width}x{height}")
    grey = grey.resize((width, height), Image.Resampling.LANCZOS)
    grey = _with_contrast(ImageOps.invert(grey) if invert else grey)
    # In a nearly empty patch single strands would hide the features, the more so the fewer the cells.
    lightest = TURN_INK if every_cell else min(900 / sqrt(sqrt(width * height)), 100)
    return grey.point(lambda level: round(255 - (255 - lightest) * (level / 255) ** GAMMA)).tobytes(), width


def _with_contrast(grey: "Image") -> "Image":
    """A line has few tones, so each part is set off from its surround, and dark details most of all."""
    from PIL import Image, ImageChops, ImageFilter, ImageOps

    grey = ImageOps.autocontrast(grey, 1)
    grey = Image.blend(grey, ImageOps.equalize(grey), EQUALIZED)
    # An eye of a few cells needs help. On a finer board as much would turn each wrinkle into a scar.
    weakening = max(grey.width * grey.height / 45_000, 0.5)
    dark_details = ImageChops.subtract(grey.filter(ImageFilter.GaussianBlur(DETAIL)), grey, weakening)
    for radius, percent in ((max(grey.size) / 16, 40), (DETAIL, 110)):
        grey = grey.filter(ImageFilter.UnsharpMask(radius, percent, threshold=0))
    return ImageChops.subtract(grey, dark_details)
