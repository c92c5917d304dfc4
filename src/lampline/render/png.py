"""Paints a page as a PNG, by way of its SVG."""

from functools import partial
from math import sqrt

from lampline.render.fonts import own_font_files
from lampline.render.svg import to_svg
from lampline.render.vector import Page
from lampline.runtime.budget import Budget
from lampline.runtime.child import in_child
from lampline.runtime.imports import require

PIXELS_PER_UNIT = {"px": 2, "pt": 300 / 72, "mm": 300 / 25.4}
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 30_000
BYTES_A_PIXEL = 8
"""resvg holds the picture twice, in RGBA."""

QUICK_PIXELS = 6_000_000
"""Up to here resvg is done too soon to need stopping."""


def to_png(page: Page, budget: Budget) -> bytes:
    zoom = min(
        PIXELS_PER_UNIT[page.unit],
        sqrt(MOST_PIXELS / (page.width * page.height)),
        LONGEST_SIDE / max(page.width, page.height),
    )
    pixels = int(page.width * page.height * zoom**2)
    budget.reserve(BYTES_A_PIXEL * pixels)
    paint = partial(_painted, to_svg(page._replace(unit="px")), max(round(page.width * zoom), 1))
    return paint() if pixels <= QUICK_PIXELS else in_child(paint, budget)


def _painted(svg: str, width: int) -> bytes:
    painted = require("resvg_py", extra="print", purpose="a PNG").svg_to_bytes(
        svg_string=svg,
        width=width,
        background="#ffffff",
        font_files=[str(file) for file in own_font_files("a PNG").values()],
        skip_system_fonts=True,
    )
    return bytes(painted)
