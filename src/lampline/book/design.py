"""What the maker of a book chooses. Lengths are in points."""

import datetime
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from lampline.book.language import Language, language, plain, read_text
from lampline.book.printer import (
    INCH,
    LEAST_GREY,
    LEAST_LINE,
    LEAST_PAGES,
    LEAST_TYPE,
    MM,
    Stock,
    least_gutter,
)
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.options import Range, Request, option
from lampline.render.drawing import CellSide
from lampline.render.shapes import Colour
from lampline.runtime.imports import require

UNITS = {"": INCH, "in": INCH, "mm": MM, "cm": 10 * MM}

NAMED_TRIMS = {"a4": (210 * MM, 297 * MM), "a5": (148 * MM, 210 * MM), "letter": (8.5 * INCH, 11 * INCH)}
LEAST_TRIM, MOST_TRIM = 4, 24
USUAL_TRIM = 6 * INCH, 9 * INCH

PEN_ROOM = 0.25 * INCH
"""Added at the spine, where a page curves away from a pencil."""

LARGE_TYPE, LARGE_LINE = 16, 1.25
"""The least in large print."""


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


def _colour(text: str) -> Colour:
    colours = require("PIL.ImageColor", extra="print", purpose="a cover")
    name = text.strip().lower()
    if digits := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", name):
        name = "#" + digits[1]
    elif name not in colours.colormap:
        raise BadInputError(f"{text!r} is not a colour such as teal, '#8b1e3f' or 8b1e3f")
    return Colour(colours.getrgb(name))


def _in_lines(text: str) -> str:
    """With a line break wherever one is typed, or written as `\\n`."""
    return "\n".join(filter(None, map(plain, text.replace("\\n", "\n").splitlines())))


class Design(Request):
    title: str = option("", "For the title page and the foot of each page. \\n breaks a line. [Puzzles]")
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
    worksheet: bool = option(False, "PDF only: just sheets with the rules in brief, and a key.")
    large_print: bool = option(False, "PDF only: no type under 16 pt, and boards that fill the page.")
    colour: Colour | None = option(
        None, "PDF only: the cover's ground, such as teal or '#8b1e3f'.", metavar="COLOUR", read=_colour
    )
    volume: Annotated[int, Range(1, 999)] | None = option(
        None, "PDF only: its number in a series, for the cover and the title page."
    )
    paper: Stock = option("white", "PDF only: it sets the width of the cover's spine.")
    trim: tuple[float, float] | None = option(
        None,
        "PDF only: inches; 170x240mm; a4, a5 or letter. [6x9; letter in large print; a4 for a worksheet]",
        metavar="WxH",
        read=trim_size,
    )
    cell: CellSide | None = option(None, "PDF only: the side of a puzzle's cells.", metavar="MM")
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
    min_pages: Annotated[int, Range(0, 2000)] = option(LEAST_PAGES, "PDF only: add pages for notes.")
    min_line: Annotated[float, Range(0, 2)] = option(
        LEAST_LINE, "PDF only: the thinnest line.", metavar="POINTS"
    )
    min_type: Annotated[float, Range(0, 24)] = option(
        LEAST_TYPE, "PDF only: the smallest type.", metavar="POINTS"
    )
    min_grey: Annotated[float, Range(0, 40)] = option(
        LEAST_GREY, "PDF only: the palest tint.", metavar="PERCENT"
    )

    def __post_init__(self) -> None:
        for name in ("title", "subtitle", "author"):
            setattr(self, name, _in_lines(getattr(self, name)))
        for name in filter(self.is_given, ("front", "gutter")):
            if self.worksheet:
                raise BadInputError(named("worksheet") + " makes loose sheets, so it takes no " + named(name))

    @property
    def series_title(self) -> str:
        return self.title or self.language("title")

    @property
    def shown_title(self) -> str:
        return f"{self.series_title} {self.volume}" if self.volume else self.series_title

    @property
    def page_size(self) -> tuple[float, float]:
        if self.trim:
            return self.trim
        if self.large_print:
            return NAMED_TRIMS["letter"]
        return NAMED_TRIMS["a4"] if self.worksheet else USUAL_TRIM

    @property
    def least_type(self) -> float:
        return max(self.min_type, LARGE_TYPE * self.large_print)

    @property
    def least_line(self) -> float:
        return max(self.min_line, LARGE_LINE * self.large_print)

    def gutter_for(self, pages: int) -> float:
        return max(self.margin, least_gutter(pages)) + PEN_ROOM if self.gutter is None else self.gutter
