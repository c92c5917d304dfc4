"""What the maker of a book chooses. Lengths are in points."""

import datetime
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from lampline.book.language import Language, language, plain, read_text
from lampline.model.errors import BadInputError
from lampline.model.options import Range, Request, option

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


def _inches(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 6:
            return float(text) * INCH
    raise BadInputError(f"{text!r} is not a number from 0 to 6")


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text.strip())
    except ValueError:
        raise BadInputError(f"{text!r} is not a date such as 2027-01-31") from None


class Design(Request):
    title: str = option("", "For the title page and the foot of each page. [Puzzles]")
    subtitle: str = option("", "By default, the number of puzzles and their grades.")
    author: str = option("", "For the title page.")
    front: tuple[str, ...] = option(
        (), "Plain text for a page after the title.", metavar="FILE", read=lambda name: read_text(Path(name))
    )
    daily: datetime.date | None = option(
        None, "HTML only: a puzzle a day, the first on this date.", metavar="YYYY-MM-DD", read=_date
    )
    language: Language = option(
        language(), "PDF only: en, de, es, fr, or a TOML file of phrases. [en]", metavar="L", read=language
    )
    paper: Literal["white", "cream"] = option("white", "PDF only: it sets the width of the cover's spine.")
    trim: tuple[float, float] = option(
        (6 * INCH, 9 * INCH),
        "PDF only: inches; 170x240mm; a4, a5 or letter. [6x9]",
        metavar="WxH",
        read=trim_size,
    )
    per_page: Annotated[int, Range(1, 36)] | None = option(None, "PDF only: by default, as many as suit.")
    answers_per_page: Annotated[int, Range(1, 64)] | None = option(None, "PDF only: likewise for answers.")
    margin: float = option(
        0.5 * INCH,
        "PDF only: at the top, the bottom and the outer edge. [0.5]",
        metavar="INCHES",
        read=_inches,
    )
    gutter: float | None = option(
        None,
        "PDF only: the margin at the spine. By default, by the page count.",
        metavar="INCHES",
        read=_inches,
    )
    min_pages: Annotated[int, Range(0, 2000)] = option(24, "PDF only: add pages for notes.")
    min_line: Annotated[float, Range(0, 2)] = option(0.75, "PDF only: the thinnest line.", metavar="POINTS")
    min_type: Annotated[float, Range(0, 12)] = option(7, "PDF only: the smallest type.", metavar="POINTS")
    min_grey: Annotated[float, Range(0, 40)] = option(10, "PDF only: the palest tint.", metavar="PERCENT")

    def __post_init__(self) -> None:
        for name in ("title", "subtitle", "author"):
            setattr(self, name, plain(getattr(self, name)))

    @property
    def shown_title(self) -> str:
        return self.title or self.language("title")

    def gutter_for(self, pages: int) -> float:
        return max(self.margin, least_gutter(pages)) + PEN_ROOM if self.gutter is None else self.gutter
