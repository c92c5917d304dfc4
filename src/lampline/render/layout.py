"""Sets a picture on a page of its own: the board, its rulers, the legend and the sentences."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from lampline.render.board import RULE_WIDTH, board_items
from lampline.render.shapes import LegendEntry, Picture, Tone
from lampline.render.vector import Group, Item, Page, Path, Text, centred, rectangle

CELL_PIXELS = 40
LEAST_CELL_PIXELS = 3
BOARD_PIXELS = 1000
"""Cells shrink to keep a board within this, until they are at their least."""

ROW_PIXELS = 1400
"""Panels stand side by side within this."""

MARGIN = 12
RULER = 20
TYPE_SIZE = 15
LEADING = 21
LETTER_WIDTH = 7.6
"""Generous, since an SVG is shown in whichever sans-serif font its reader has."""

TITLE_SIZE, TITLE_LEADING, TITLE_LETTER_WIDTH = 20, 28, 12
LEAST_TEXT_WIDTH = 380
SWATCH = 24

_BOX_GLYPH = re.compile(r" \([\u2500-\u257f]\)")
"""A sentence may show a tile in brackets. Few fonts have these glyphs, and the board shows the tile."""


def page(picture: Picture, title: str = "", cell: float | None = None, across: float | None = None) -> Page:
    """In pixels; or in millimetres, given the width `across` the page or else the side of a `cell`."""
    panels = [_panel(panel) for panel in picture.panels]
    pitch = panels[0].width
    abreast = max(1, min(len(panels), ROW_PIXELS // int(pitch)))
    width = abreast * pitch
    heading = textwrap.wrap(title, max(1, int((width - 2 * MARGIN) / TITLE_LETTER_WIDTH)))
    items: list[Item] = [
        Text(MARGIN, line * TITLE_LEADING, text, TITLE_SIZE, weight="bold")
        for line, text in enumerate(heading, 1)
    ]
    height: float = len(heading) * TITLE_LEADING
    for row in (panels[start : start + abreast] for start in range(0, len(panels), abreast)):
        items += [Group(place * pitch, height, 1, panel.items) for place, panel in enumerate(row)]
        height += max(panel.height for panel in row)
    paper = Path([rectangle(0, 0, width, height)], fill=Tone.PAPER)
    if across:
        scale = across / width
    elif cell:
        scale = cell / _cell_pixels(picture)
    else:
        return Page(width, height, "px", [paper, *items])
    return Page(width * scale, height * scale, "mm", [Group(0, 0, scale, [paper, *items])])


def _cell_pixels(picture: Picture) -> int:
    return max(min(CELL_PIXELS, BOARD_PIXELS // max(picture.width, picture.height)), LEAST_CELL_PIXELS)


def _panel(picture: Picture) -> Page:
    cell = _cell_pixels(picture)
    width, height = cell * picture.width, cell * picture.height
    left = top = MARGIN + RULER * picture.has_rulers
    items: list[Item] = [Group(left, top, cell, board_items(picture.width, picture.height, picture.shapes))]
    if picture.has_rulers:
        width = max(width, LEAST_TEXT_WIDTH)
        words, words_height = _words(picture.overlay.legend, picture.overlay.sentences, width)
        items += [Group(left, top, 1, list(_rulers(picture, cell))), Group(left, top + height, 1, words)]
        height += words_height
    return Page(left + width + MARGIN, top + height + MARGIN, "px", items)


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
