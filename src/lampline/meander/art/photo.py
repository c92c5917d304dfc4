"""A photograph as one closed line. This sets the tones; `kernel/halftone` anneals the line to match them."""

from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from lampline._kernel.halftone import Annealer
from lampline.meander.art.cutting import cut_out
from lampline.meander.art.image import fitted_size
from lampline.meander.cells import to_grid
from lampline.meander.puzzle import Grid
from lampline.model.errors import BadInputError
from lampline.render.plot import HEAVY_PEN_SHARE, Paper
from lampline.render.raster import layers, on_paper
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

BLANK = 0
"""The ink wanted in the background. Any other cell wants some."""

PURE_WHITE, CUT_OUT_RIM = 250, 0.4
"""A picture is a cut-out if that share of its rim is as light as this."""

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
    folder: Path | None = None,
) -> Grid:
    """Tiles, with a hole for each cell left out. Without a `size`, the cells suit the pen if one is named."""
    tones, width = in_child(partial(_tones, photo, size, paper, every_cell, invert, folder, budget), budget)
    budget.reserve(BYTES_A_CELL * len(tones))
    annealer, temperature = Annealer(tones, width, every_cell, derived(seed, "photo"), budget), HOTTEST
    for done in range(SWEEPS):
        progress.report("Drawing the line", done, SWEEPS)
        budget.check()
        annealer.sweep(temperature, budget)
        temperature *= COOLING
    tiles = to_grid(annealer.tiles(), width)
    blank = {divmod(cell, width) for cell, tone in enumerate(tones) if tone == BLANK}
    return cut_out(tiles, blank, Random(derived(seed, "cut")), budget) if blank else tiles


def _tones(
    photo: bytes,
    size: tuple[int, int] | None,
    paper: Paper,
    every_cell: bool,
    invert: bool,
    folder: Path | None,
    budget: Budget,
) -> tuple[bytes, int]:
    """The ink wanted in each cell, and the width."""
    grey, opacity = layers(photo, budget, folder=folder)
    from PIL import Image, ImageOps

    grey = on_paper(ImageOps.invert(grey) if invert else grey, opacity, 255)
    room = size or paper.cells(HEAVY_PEN_SHARE, grey.width > grey.height) or (USUAL_SIDE, USUAL_SIDE)
    width, height = fitted_size(grey.size, room)
    if min(width, height) < LEAST_SIDE:
        raise BadInputError(f"a photograph needs {LEAST_SIDE} cells a side, and would get {width}x{height}")
    grey = grey.resize((width, height), Image.Resampling.LANCZOS)
    subject = Image.new("L", grey.size, 255) if every_cell else _subject(grey, opacity)
    grey = _with_contrast(grey, subject)
    # In a nearly empty patch single strands would hide the features, the more so the fewer the cells.
    lightest = TURN_INK if every_cell else min(900 / sqrt(sqrt(width * height)), 100)
    tones = grey.point(lambda level: round(255 - (255 - lightest) * (level / 255) ** GAMMA))
    return on_paper(tones, subject, BLANK).tobytes(), width


def _subject(grey: "Image", opacity: "Image | None") -> "Image":
    """A mask without the background: what is clear, or else the pure white that a subject is cut out on."""
    from PIL import Image, ImageDraw, ImageOps

    if opacity:
        subject = opacity.resize(grey.size, Image.Resampling.BOX).point(lambda level: 255 * (level >= 128))
        if subject.histogram()[0]:
            return subject
    # A frame of white lets one flood reach all the white that touches the rim.
    framed = ImageOps.expand(grey.point(lambda level: 255 * (level >= PURE_WHITE)), 1, 255)
    ImageDraw.floodfill(framed, (0, 0), 1)
    subject = ImageOps.crop(framed, 1).point(lambda level: 255 * (level != 1))
    rim = grey.width * grey.height - (grey.width - 2) * (grey.height - 2)
    white_rim = subject.histogram()[0] - ImageOps.crop(subject, 1).histogram()[0]
    return subject if white_rim >= CUT_OUT_RIM * rim else Image.new("L", grey.size, 255)


def _with_contrast(grey: "Image", subject: "Image") -> "Image":
    """A line has few tones, so each part is set off from its surround, and dark details most of all."""
    from PIL import Image, ImageChops, ImageFilter, ImageOps

    grey = ImageOps.autocontrast(grey, 1, mask=subject)
    grey = Image.blend(grey, ImageOps.equalize(grey, subject), EQUALIZED)
    # An eye of a few cells needs help. On a finer board as much would turn each wrinkle into a scar.
    weakening = max(grey.width * grey.height / 45_000, 0.5)
    dark_details = ImageChops.subtract(grey.filter(ImageFilter.GaussianBlur(DETAIL)), grey, weakening)
    for radius, percent in ((max(grey.size) / 16, 40), (DETAIL, 110)):
        grey = grey.filter(ImageFilter.UnsharpMask(radius, percent, threshold=0))
    return ImageChops.subtract(grey, dark_details)
