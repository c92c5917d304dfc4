"""Pixels in and out: reads an image file with Pillow, and paints a page as a PNG with resvg."""

import re
import struct
import warnings
from contextlib import suppress
from functools import partial
from html import unescape
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING

from lampline.model.errors import BadInputError
from lampline.render.svg import to_svg
from lampline.render.vector import POINTS_PER_UNIT, Page, own_font_files
from lampline.runtime.budget import Budget
from lampline.runtime.child import in_child
from lampline.runtime.imports import require

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
SVG_HEAD = 1 << 16
SVG_PIXELS = 2000
"""An SVG is read as a picture with this many pixels on its longer side."""

_LINKED_IMAGE = re.compile(
    r"""<(?:\w+:)?(?:image|feImage)\b[^<>]*?[\s:]href\s*=\s*["'](?!\s*data:|#)([^"']+)"""
)

_DAMAGE = (OSError, ValueError, SyntaxError, TypeError, LookupError, EOFError, struct.error)
"""Pillow has no one error for a bad file."""

PIXELS_PER_UNIT = {"px": 2, "pt": 300 / 72, "mm": 300 / 25.4}
PRESS_DPI = 600
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 30_000
BYTES_A_PIXEL = 8
"""resvg holds the picture twice, in RGBA."""

QUICK_PIXELS = 6_000_000
"""Up to here resvg is done too soon to need stopping."""


def flattened(
    data: bytes, paper: int, budget: Budget, *, in_colour: bool = False, folder: Path | None = None
) -> "Image":
    """Read an image upright, with the level `paper` behind whatever is clear. Call it `in_child`.

    `folder` is where the file lies, and so where an SVG's linked images do.
    """
    image, opacity = layers(data, budget, in_colour=in_colour, folder=folder)
    return on_paper(image, opacity, paper)


def on_paper(image: "Image", opacity: "Image | None", paper: int) -> "Image":
    from PIL import Image

    if opacity is None:
        return image
    return Image.composite(image, Image.new("L", image.size, paper).convert(image.mode), opacity)


def layers(
    data: bytes, budget: Budget, *, in_colour: bool = False, folder: Path | None = None
) -> tuple["Image", "Image | None"]:
    """The image for `flattened`, and its opacity if it has any."""
    require("PIL", extra="print", purpose="reading an image")
    from PIL import Image, ImageOps

    if is_svg(data):
        data = _painted_file(data, folder)

    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=FORMATS)
        in_colour = in_colour and Image.getmodebase(image.mode) != "L"
        if not in_colour:
            image.draft("L", image.size)  # A JPEG can be decoded without its colours.
        depth = 14 if in_colour else 2 if image.mode in ("1", "L", "P") else 5
        budget.reserve(image.width * image.height * depth)
        image.load()
        with suppress(*_DAMAGE):  # It turns the picture first, and may then fail to write bad tags back.
            ImageOps.exif_transpose(image, in_place=True)
        flat = image.convert("RGBA").convert("RGB") if in_colour else _levels(image)
        return flat, _opacity(image) if image.has_transparency_data else None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise BadInputError("the image has too many pixels") from None
    except _DAMAGE:
        raise BadInputError(f"the image is damaged, or none of {', '.join(FORMATS)}, SVG") from None


def is_svg(data: bytes) -> bool:
    return b"<svg" in data[:SVG_HEAD] and data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def _painted_file(svg: bytes, folder: Path | None) -> bytes:
    text = svg.decode("utf-8-sig", "replace")
    for name in map(unescape, _LINKED_IMAGE.findall(text)):
        if folder is None or not (folder / name).is_file():
            place = "which did not come with it" if folder is None else f"which is not in {folder}"
            raise BadInputError(f"the SVG links to the image {name!r:.80}, {place}: embed that in it")
    resvg = require("resvg_py", extra="print", purpose="reading an SVG")
    fonts = [str(file) for file in own_font_files("reading an SVG").values()]
    try:
        return bytes(
            resvg.svg_to_bytes(
                svg_string=text,
                resources_dir=folder and str(folder),
                width=SVG_PIXELS,
                height=SVG_PIXELS,
                dpi=96,
                font_files=fonts,
                **dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), "Source Sans Pro"),
            )
        )
    except ValueError as error:
        raise BadInputError(f"the image is a damaged SVG: {error}") from None


def _levels(image: "Image") -> "Image":
    """Convert to grey. A plain conversion would clip sixteen bits to white, and fractions to black."""
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256)
    elif image.mode == "F" and image.convert("L").histogram()[2:] == [0] * 254:
        image = image.point(lambda level: level * 255)
    return image.convert("L")


def _opacity(image: "Image") -> "Image":
    if image.mode.startswith("I"):
        clear = image.info["transparency"]
        return image.convert("I").point([255 * (level != clear) for level in range(1 << 16)], "L")
    return image.convert("RGBA").getchannel("A")


def to_png(page: Page, budget: Budget) -> bytes:
    zoom = min(
        PRESS_DPI / 72 * POINTS_PER_UNIT[page.unit] if page.press else PIXELS_PER_UNIT[page.unit],
        sqrt(MOST_PIXELS / (page.width * page.height)),
        LONGEST_SIDE / max(page.width, page.height),
    )
    pixels = int(page.width * page.height * zoom**2)
    budget.reserve(BYTES_A_PIXEL * pixels)
    paint = partial(_painted, page, zoom)
    return paint() if pixels <= QUICK_PIXELS else in_child(paint, budget)


def _painted(page: Page, zoom: float) -> bytes:
    dpi = zoom * 72 / POINTS_PER_UNIT[page.unit]
    painted = require("resvg_py", extra="print", purpose="a PNG").svg_to_bytes(
        svg_string=to_svg(page),
        width=max(round(page.width * zoom), 1),
        dpi=dpi,
        background="#ffffff",
        font_files=[str(file) for file in own_font_files("a PNG").values()],
        skip_system_fonts=True,
    )
    if page.unit == "px":
        return bytes(painted)
    from PIL import Image

    # A layout program takes the size from the resolution, and would print an RGB black in four inks.
    image = Image.open(BytesIO(painted)).convert("L" if page.press else "RGB")
    image.save(file := BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()
