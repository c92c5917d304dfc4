"""The table of picture formats, which `Drawing`, the verb `draw` and the web page all read."""

from collections.abc import Callable
from typing import NamedTuple

from lampline.render.pdf import Typeface, to_pdf
from lampline.render.raster import to_png
from lampline.render.svg import to_svg
from lampline.render.vector import Page
from lampline.runtime.budget import Budget


class PictureFormat(NamedTuple):
    media_type: str
    write: Callable[[Page, Budget], bytes]
    uses_own_font: bool = True
    """If so, it can show only the letters that Lampline's font has."""


PICTURE_FORMATS = {
    "svg": PictureFormat("image/svg+xml", lambda page, _: to_svg(page).encode(), uses_own_font=False),
    "png": PictureFormat("image/png", to_png),
    "pdf": PictureFormat("application/pdf", lambda page, _: to_pdf([page], Typeface())),
}
"""By the ending of a file's name."""
