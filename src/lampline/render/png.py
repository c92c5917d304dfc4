"""Paints a sheet as a PNG, by way of its SVG."""

from math import sqrt

from lampline.render.fonts import own_font_files
from lampline.render.ink import Sheet
from lampline.render.svg import to_svg
from lampline.runtime.imports import require

PIXELS_PER_UNIT = {"px": 2, "pt": 300 / 72, "mm": 300 / 25.4}
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 30_000


def to_png(sheet: Sheet) -> bytes:
    resvg = require("resvg_py", extra="print", purpose="a PNG")
    zoom = min(
        PIXELS_PER_UNIT[sheet.unit],
        sqrt(MOST_PIXELS / (sheet.width * sheet.height)),
        LONGEST_SIDE / max(sheet.width, sheet.height),
    )
    painted = resvg.svg_to_bytes(
        svg_string=to_svg(sheet._replace(unit="px")),
        width=max(round(sheet.width * zoom), 1),
        background="#ffffff",
        font_files=[str(file) for file in own_font_files("a PNG").values()],
        skip_system_fonts=True,
    )
    return bytes(painted)
