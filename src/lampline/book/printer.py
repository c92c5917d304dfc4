"""What Amazon KDP is reported to take as a paperback in black ink. Lengths are in points.

The page counts are from Book Bolt's summary of KDP's "Print Options", and the other limits are as commonly
reported. None was checked by an upload. docs/printing.md has the addresses.
"""

from typing import Literal, NamedTuple

INCH = 72
MM = INCH / 25.4

Stock = Literal["white", "cream"]
"""A kind of paper."""

PAGE_THICKNESS: dict[Stock, float] = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}


class MostPages(NamedTuple):
    width: float
    """For a trim up to this wide."""
    pages: dict[Stock, int]


MOST_PAGES = (
    MostPages(8 * INCH, {"white": 828, "cream": 776}),
    MostPages(8.25 * INCH, {"white": 800, "cream": 750}),
    MostPages(8.27 * INCH, {"white": 780, "cream": 730}),
    MostPages(8.5 * INCH, {"white": 590, "cream": 550}),
)
"""The source lists standard trims. Any other goes by the next that is as wide."""

LEAST_PAGES, LEAST_SPINE_PAGES = 24, 80
SMALLEST_TRIM, LARGEST_TRIM = (4 * INCH, 6 * INCH), (8.5 * INCH, 11.693 * INCH)
"""The largest holds both letter and A4."""

LEAST_MARGIN = 0.25 * INCH
LEAST_LINE, LEAST_TYPE, LEAST_GREY = 0.75, 7, 10

LEAST_GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
"""Inches of inside margin, up to each number of pages."""

THICKEST_GUTTER = 0.875

BLEED = 0.125 * INCH
BARCODE, BARCODE_INSET = (2 * INCH, 1.2 * INCH), 0.25 * INCH
"""The printer puts it at the foot of the back, this far from the spine and from the trimmed edge."""

SPINE_PLAY = INCH / 16
"""A fold may miss by this much, so the spine's text keeps as far from both."""


def least_gutter(pages: int) -> float:
    return next((inches for most, inches in LEAST_GUTTERS if pages <= most), THICKEST_GUTTER) * INCH


def most_pages(width: float, paper: Stock) -> int:
    return next((row for row in MOST_PAGES if width <= row.width), MOST_PAGES[-1]).pages[paper]
