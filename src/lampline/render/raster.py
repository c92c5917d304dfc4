"""Reads an image file as a viewer would show it. Pillow cannot be stopped, so call this by `in_child`."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

from lampline.model.errors import BadInputError
from lampline.runtime.budget import Budget
from lampline.runtime.imports import require

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")

_DAMAGE = (OSError, ValueError, SyntaxError, TypeError, LookupError, EOFError, struct.error)
"""Pillow has no one error for a bad file."""


def greyscale(data: bytes, paper: int, budget: Budget) -> "Image":
    """Upright, in levels from 0 to 255, with the level `paper` behind whatever is clear."""
    require("PIL", extra="print", purpose="reading an image")
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=FORMATS)
        budget.reserve(image.width * image.height * (2 if image.mode in ("1", "L", "P") else 5))
        image.load()
        with suppress(*_DAMAGE):  # It turns the picture first, and may then fail to write bad tags back.
            ImageOps.exif_transpose(image, in_place=True)
        grey = _levels(image)
        if image.has_transparency_data:
            grey = Image.composite(grey, Image.new("L", grey.size, paper), _opacity(image))
        return grey
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise BadInputError("the image has too many pixels") from None
    except _DAMAGE:
        raise BadInputError(f"the image is damaged, or none of {', '.join(FORMATS)}") from None


def _levels(image: "Image") -> "Image":
    """A plain conversion would clip sixteen bits to white, and fractions to black."""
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
