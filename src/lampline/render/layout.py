"""A picture on a page: with its rulers, legend and sentences; or its curve alone, as a plot."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import floor, inf
from typing import Self

from lampline.model.errors import BadInputError
from lampline.render.board import RULE_WIDTH, board_items
from lampline.render.shapes import Inside, LegendEntry, Picture, Tone
from lampline.render.vector import Group, Item, Page, Path, Text, centred, joined, rectangle

CELL_PIXELS = 40
LEAST_CELL_PIXELS = 3
BOARD_PIXELS = 1000
"""Cells shrink to keep a board within this, until they are at their least."""

MARGIN = 12
RULER = 20
TYPE_SIZE = 15
LEADING = 21
LETTER_WIDTH = 7.6
"""Generous, since an SVG is shown in whichever sans-serif font its reader has."""

LEAST_TEXT_WIDTH = 380
SWATCH = 24

_BOX_GLYPH = re.compile(r" \([\u2500-\u257f]\)")
"""A sentence may show a tile in brackets. Few fonts have these glyphs, and the board shows the tile."""

PAPERS = {
    "a6": (105, 148),
    "a5": (148, 210),
    "a4": (210, 297),
    "a3": (297, 420),
    "a2": (420, 594),
    "a1": (594, 841),
    "a0": (841, 1189),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
GRAIN = 0.002
"""A cell's side is a multiple of this. Every move is then written exactly, so the path closes."""

PEN_SHARE = 0.16
"""The width of the line, as a share of a cell, when no pen is named."""


def page(picture: Picture) -> Page:
    cell = max(min(CELL_PIXELS, BOARD_PIXELS // max(picture.width, picture.height)), LEAST_CELL_PIXELS)
    width, height = cell * picture.width, cell * picture.height
    left = top = MARGIN + RULER * picture.has_rulers
    items: list[Item] = [Group(left, top, cell, board_items(picture.width, picture.height, picture.shapes))]
    if picture.has_rulers:
        width = max(width, LEAST_TEXT_WIDTH)
        words, words_height = _words(picture.overlay.legend, picture.overlay.sentences, width)
        items += [Group(left, top, 1, list(_rulers(picture, cell))), Group(left, top + height, 1, words)]
        height += words_height
    width, height = left + width + MARGIN, top + height + MARGIN
    return Page(width, height, "px", [Path([rectangle(0, 0, width, height)], fill=Tone.PAPER), *items])


def _rulers(picture: Picture, cell: int) -> Iterator[Text]:
    every = next(step for step in (1, 2, 5, 10) if step * cell >= 24)
    for column in range(every, picture.width + 1, every):
        yield centred((column - 0.5) * cell, -12, str(column), 12, Tone.FAINT, "regular")
    for row in range(every, picture.height + 1, every):
        yield centred(-7, (row - 0.5) * cell, str(row), 12, Tone.FAINT, "regular")._replace(anchor="end")


def _words(legend: Sequence[LegendEntry], sentences: Sequence[str], width: int) -> tuple[list[Item], int]:
    """What stands under the board, and its height."""
    items: list[Item] = []
    x, y = float(width), 4
    for key in legend:
        length = SWATCH + 7 + LETTER_WIDTH * len(key.meaning)
        if x + length > width:
            x, y = 0, y + SWATCH + 8
        items.append(Group(x, y - SWATCH, SWATCH, board_items(1, 1, key.shapes, rim=RULE_WIDTH)))
        items.append(Text(x + SWATCH + 7, y - 7, key.meaning, TYPE_SIZE - 1, Tone.FAINT))
        x += length + 6
    for sentence in sentences:
        y += 5
        for row in textwrap.wrap(_BOX_GLYPH.sub("", sentence), int(width / LETTER_WIDTH)):
            y += LEADING
            items.append(Text(0, y, row, TYPE_SIZE))
    return items, y + 4


@dataclass(frozen=True, slots=True)
class Plot:
    """Where a board's cells fall on the paper."""

    width: float
    height: float
    left: float
    top: float
    cell: float
    pen: float

    @classmethod
    def fitting(cls, picture: Picture, paper: str, margin: float, pen: float | None) -> Self:
        """The cells that the curve visits are centred, and as large as the margin allows."""
        if not 0 <= margin < inf or not (pen is None or 0 < pen < inf):
            raise BadInputError("the margin must be 0 mm or more, and the pen wider than 0 mm")
        arcs = picture.arcs
        rows, columns = {arc[0] for arc in arcs}, {arc[1] for arc in arcs}
        across, down = max(columns) + 1 - min(columns), max(rows) + 1 - min(rows)
        width, height = _paper_size(paper, sideways=across > down)
        cell = floor(min((width - 2 * margin) / across, (height - 2 * margin) / down) / GRAIN) * GRAIN
        if cell <= 0:
            raise BadInputError(f"a margin of {margin:g} mm leaves no room on {width:g}x{height:g} mm")
        left = (width - across * cell) / 2 - min(columns) * cell
        top = (height - down * cell) / 2 - min(rows) * cell
        return cls(width, height, left, top, cell, pen or max(cell * PEN_SHARE, GRAIN))

    def page(self, picture: Picture) -> Page:
        fill = Tone.INSIDE if any(isinstance(shape, Inside) for shape in picture.shapes) else None
        curve = Path(joined(picture.arcs, self.cell, self.left, self.top), fill, Tone.INK, self.pen)
        return Page(self.width, self.height, "mm", [curve])


def _paper_size(paper: str, sideways: bool) -> tuple[float, float]:
    """A named paper is turned to suit the picture."""
    name = paper.strip().lower()
    if name in PAPERS:
        short, long = PAPERS[name]
        return (long, short) if sideways else (short, long)
    if match := re.fullmatch(r"(\d{1,4}(?:\.\d+)?)x(\d{1,4}(?:\.\d+)?)(?:mm)?", name):
        return float(match[1]), float(match[2])
    raise BadInputError(f"{paper!r} is not a paper: give WxH in millimetres, or one of {', '.join(PAPERS)}")
