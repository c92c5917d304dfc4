"""A picture's file as pixels. Pillow reads it, since it tells the size before it spends memory."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps

from lampline.model.errors import BadInputError
from lampline.runtime.imports import require
from lampline.vision.lattice import Array

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "HEIF")
MOST_PIXELS = 120_000_000
WORKING_PIXELS = 4_000_000  # A larger picture is shrunk. The largest board still has 20 pixels a cell.

_DAMAGE = (OSError, ValueError, SyntaxError, TypeError, LookupError, EOFError, RuntimeError, struct.error)


def decoded(data: bytes) -> Array:
    """Upright rows of red, green and blue, with white behind whatever is clear."""
    require("pillow_heif", extra="vision", purpose="reading a picture").register_heif_opener()
    Image.MAX_IMAGE_PIXELS = MOST_PIXELS // 2  # Pillow warns at this size, and refuses twice as much.
    try:
        with warnings.catch_warnings(action="ignore"):
            return np.asarray(_shrunk(Image.open(BytesIO(data), formats=FORMATS)))
    except Image.DecompressionBombError:
        raise BadInputError(f"the picture is past the limit of {MOST_PIXELS:,} pixels") from None
    except _DAMAGE:
        raise BadInputError("the picture is damaged or cut off, or no PNG, JPEG, WebP, GIF or HEIC") from None


def _shrunk(image: Image.Image) -> Image.Image:
    scale = min(1, (WORKING_PIXELS / (image.width * image.height)) ** 0.5)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft("RGB", (size[0] * 3 // 4 + 1, size[1] * 3 // 4 + 1))
    if image.mode.startswith("I"):  # A plain conversion would clip sixteen bits to white.
        image = image.convert("I").point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail(size, Image.Resampling.BOX)
    with suppress(*_DAMAGE):  # It turns the picture first, and may then fail to write bad tags back.
        ImageOps.exif_transpose(image, in_place=True)
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
