"""A board in the shape of an image or of words: dark or coloured pixels are its cells, the rest holes."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from lampline.meander.puzzle import Puzzle
from lampline.meander.tiles import HOLE, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.grid import check_size, split_rows
from lampline.model.messages import named
from lampline.render.pdf import check_unshaped, lacking_letters
from lampline.render.raster import flattened, is_svg
from lampline.render.vector import own_font_files
from lampline.runtime.budget import Budget
from lampline.runtime.child import in_child
from lampline.runtime.imports import require

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

USUAL_SIDE = 80
"""Without a size, a larger image shrinks to this many cells. A smaller one gives a cell for each pixel."""

MID_GREY = 128
NEAR_WHITE = 240
"""An SVG has no noise or paper tint, so any colour in it is meant."""

PLAIN_TINT = 20
"""How far a hue may be from grey, of 128, and still be that of paper. Pink and pale blue are further."""

TYPE_PIXELS, PIXELS_A_CELL = 240, 4
"""The size in which words are set, and how many of its pixels make a cell when no size is given."""

TRACKING, LEADING = 0.04, 1.1
"""Added between letters so that none touch, and from line to line, as shares of the type size."""

MOST_LETTERS = 200


def from_image(
    image: bytes,
    budget: Budget | None = None,
    *,
    size: tuple[int, int] | None = None,
    invert: bool = False,
    doubles: bool = True,
    folder: Path | None = None,
) -> Puzzle:
    """The shape keeps its proportions, and is as large as fits within `size` cells."""
    budget = budget or Budget()
    return in_child(partial(_image_board, image, size, invert, doubles, folder, budget), budget)


def _image_board(
    image: bytes,
    size: tuple[int, int] | None,
    invert: bool,
    doubles: bool,
    folder: Path | None,
    budget: Budget,
) -> Puzzle:
    picture = flattened(image, 0 if invert else 255, budget, in_colour=True, folder=folder)
    ink = _ink(picture, NEAR_WHITE if is_svg(image) and not invert else MID_GREY, invert)
    if size or max(ink.size) > USUAL_SIDE:
        ink = _fitted(ink, *(size or (USUAL_SIDE, USUAL_SIDE)))
    if not ink.getbbox():
        raise BadInputError(f"the image has no {'light' if invert else 'dark'} part as large as a cell")
    return _board(ink, doubles)


def _ink(picture: "Image", cut: int, invert: bool) -> "Image":
    """Brightness decides, except that a colour stands out from the background however light or dark it is."""
    from PIL import ImageChops

    ink = picture.convert("L").point(lambda level: 255 * ((level < cut) != invert))
    if picture.mode == "L":
        return ink
    tones = picture.convert("YCbCr")
    brightness, *tint = _background(tones)
    coloured = ImageChops.darker(_tinted(tones, (MID_GREY, MID_GREY)), _tinted(tones, tint))
    if invert and brightness >= MID_GREY:  # The background itself is the shape.
        return ImageChops.subtract(ink, coloured)
    return ImageChops.lighter(ink, coloured)


def _background(tones: "Image") -> tuple[int, ...]:
    """A colour of the rim. A shape may fill most of that, so it is one of the least tinted."""
    width, height = tones.size
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)
    rim = [tuple(pixel) for side in sides for pixel in split_rows(tones.crop(side).tobytes(), 3)]
    light = [pixel for pixel in rim if pixel[0] >= MID_GREY]
    rim = light if len(light) > len(rim) // 10 else rim
    return sorted(rim, key=lambda pixel: abs(pixel[1] - MID_GREY) + abs(pixel[2] - MID_GREY))[len(rim) // 10]


def _tinted(tones: "Image", unlike: Sequence[int]) -> "Image":
    from PIL import ImageChops

    blue, red = (
        tones.getchannel(channel).point([255 * (abs(level - usual) > PLAIN_TINT) for level in range(256)])
        for channel, usual in zip(("Cb", "Cr"), unlike, strict=True)
    )
    return ImageChops.lighter(blue, red)


def from_text(
    text: str,
    budget: Budget,
    *,
    font: Path | None = None,
    size: tuple[int, int] | None = None,
    doubles: bool = True,
) -> Puzzle:
    """Lines are centred. By default the type is Source Sans Pro Black."""
    require("PIL", extra="print", purpose="drawing words")
    if not 0 < len(text.strip()) <= MOST_LETTERS:
        raise BadInputError(f"the text must have 1 to {MOST_LETTERS} characters")
    check_unshaped(text, "the text")
    file = font or own_font_files("drawing words")["black"]
    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFC", text).strip().splitlines()]
    return in_child(partial(_text_board, lines, file, size, doubles), budget)


def _text_board(lines: list[str], file: Path, size: tuple[int, int] | None, doubles: bool) -> Puzzle:
    ink = _lettering(lines, _font(file, "".join(lines))).point(lambda level: 255 * (level >= MID_GREY))
    left, top, right, bottom = ink.getbbox() or (0, 0, 0, 0)
    ink = _fitted(ink, *(size or ((right - left) // PIXELS_A_CELL + 1, (bottom - top) // PIXELS_A_CELL + 1)))
    if not ink.getbbox():
        raise BadInputError("no letter is as thick as a cell: give a larger " + named("size"))
    return _board(ink, doubles)


def _font(file: Path, text: str) -> "FreeTypeFont":
    from PIL import ImageFont

    data = BytesIO(file.read_bytes())
    try:
        font = ImageFont.truetype(data, TYPE_PIXELS, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise BadInputError(f"{file} is not a TrueType or OpenType font") from None
    stand_in = bytes(font.getmask("\uffff"))
    if lacking := [letter for letter in set(text) - {" "} if bytes(font.getmask(letter)) == stand_in]:
        raise lacking_letters(sorted(lacking), "the text")
    return font


def _lettering(lines: list[str], font: "FreeTypeFont") -> "Image":
    from PIL import Image, ImageDraw

    def advance(text: str) -> float:
        return font.getlength(text) + len(text) * TRACKING * TYPE_PIXELS

    width, step = round(max(map(advance, lines))) + 2 * TYPE_PIXELS, round(LEADING * TYPE_PIXELS)
    pen = ImageDraw.Draw(ink := Image.new("L", (width, (len(lines) + 2) * step)))
    for row, line in enumerate(lines, 1):
        for end, letter in enumerate(line, 1):
            # Measured back from its end, a letter keeps its kerning with the one before.
            pen.text(
                ((width - advance(line)) / 2 + advance(line[:end]) - advance(letter), row * step),
                letter,
                255,
                font,
            )
    return ink


def _board(ink: "Image", doubles: bool) -> Puzzle:
    rows = split_rows(ink.tobytes(), ink.width)
    return Puzzle([[UNKNOWN if inked else HOLE for inked in row] for row in rows], doubles=doubles)


def _fitted(ink: "Image", width: int, height: int) -> "Image":
    """Without its blank surround, and scaled. A cell belongs to the shape if most of it is inked."""
    from PIL import Image

    ink = ink.crop(ink.getbbox())
    return ink.resize(fitted_size(ink.size, (width, height)), Image.Resampling.BOX).point(
        lambda level: 255 * (level >= MID_GREY)
    )


def fitted_size(size: tuple[int, int], room: tuple[float, float]) -> tuple[int, int]:
    """The largest board of the same proportions within the room."""
    scale = min(room[0] / size[0], room[1] / size[1])
    width, height = max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
    check_size(width, height)
    return width, height
