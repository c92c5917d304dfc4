"""What the maker of a book chooses. Lengths are in points."""

import re
from dataclasses import dataclass, field

from lampline.book.language import Language, language
from lampline.model.errors import BadInputError

INCH = 72
MM = INCH / 25.4
UNITS = {"": INCH, "in": INCH, "mm": MM, "cm": 10 * MM}

NAMED_TRIMS = {"a4": (210 * MM, 297 * MM), "a5": (148 * MM, 210 * MM), "letter": (8.5 * INCH, 11 * INCH)}
LEAST_TRIM, MOST_TRIM = 4, 24

LEAST_GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
"""Inches of inside margin that printers ask for, up to each number of pages."""

THICKEST_GUTTER = 0.875
PEN_ROOM = 0.25 * INCH
"""Added at the spine, where a page curves away from a pencil."""

PAGE_THICKNESS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}

LEAST_MARGIN, MOST_PAGES, LARGEST_TRIM = 0.25 * INCH, 828, (8.5 * INCH, 11.693 * INCH)
"""What print-on-demand services are reported to take. The largest trim holds both letter and A4."""


@dataclass(frozen=True)
class Design:
    title: str = "Puzzles"
    subtitle: str = ""
    author: str = ""
    language: Language = field(default_factory=language)
    front: tuple[str, ...] = ()
    """Plain texts, each for a page after the title."""
    paper: str = "white"
    trim: tuple[float, float] = (6 * INCH, 9 * INCH)
    margin: float = 0.5 * INCH
    gutter: float | None = None
    """The inside margin. By default it grows with the number of pages."""
    per_page: int | None = None
    answers_per_page: int | None = None
    min_pages: int = 24
    min_line: float = 0.75
    min_type: float = 7
    min_grey: float = 0.1

    def gutter_for(self, pages: int) -> float:
        return max(self.margin, least_gutter(pages)) + PEN_ROOM if self.gutter is None else self.gutter


def least_gutter(pages: int) -> float:
    return next((inches for most, inches in LEAST_GUTTERS if pages <= most), THICKEST_GUTTER) * INCH


def trim_size(text: str) -> tuple[float, float]:
    """Width and height from `WxH`, in inches unless a unit follows, or from a paper's name."""
    name = text.strip().lower()
    if name in NAMED_TRIMS:
        return NAMED_TRIMS[name]
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?[x\u00d7] ?(\d+(?:\.\d+)?) ?(in|mm|cm|)", name)
    if not match:
        raise BadInputError(
            f"{text!r} is not a trim: give 6x9 in inches, 170x240mm, or {', '.join(NAMED_TRIMS)}"
        )
    width, height = (float(side) * UNITS[match[3]] for side in match.group(1, 2))
    if not all(LEAST_TRIM <= side / INCH <= MOST_TRIM for side in (width, height)):
        raise BadInputError(
            f"each side of a page must be {LEAST_TRIM} to {MOST_TRIM} inches, unlike {text!r}"
        )
    return width, height
