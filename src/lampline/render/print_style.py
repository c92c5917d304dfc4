"""How a board looks in black ink, in a book or by itself. Lengths are in points."""

from dataclasses import replace
from typing import Any

from lampline.render.board import RIM_WIDTH, RULE_WIDTH, board_items
from lampline.render.shapes import Beams, Curves, Fill, Labels, Picture, Shape, Symbol, Symbols, Tone
from lampline.render.vector import POINTS_PER_UNIT, Group, Page, Path, PrintLimits, rectangle, repainted

USUAL_CELL = 8
"""In millimetres, for a board by itself."""

WIDEST_RIM = 2.2

USUAL_COLUMNS = 10
"""Boards that are given one width all take the lines of a board with this many columns."""

PRESS = PrintLimits(line=0.3, tint=0.1)
"""For a board by itself. With a book's thinnest line, the grid would crowd an answer that is 2 cm wide."""


def in_black(picture: Picture) -> Picture:
    """A puzzle or a position. A lit cell would be the darker one, so beams show the light by themselves."""
    kept = (shape for shape in picture.board if not (isinstance(shape, Fill) and shape.tone is Tone.LIGHT))
    return with_bright_digits(replace(picture, board=tuple(kept)))


def as_answer(picture: Picture) -> Picture:
    """In small print, solid bulbs or a black line on white read best."""

    def bold(shape: Shape) -> Shape:
        if isinstance(shape, Symbols):
            return shape._replace(cells=shape.cells if shape.symbol is Symbol.BULB else (), is_solid=True)
        return shape._replace(tone=Tone.INK) if isinstance(shape, Curves) else shape

    shapes = (bold(shape) for shape in in_black(picture).board if not isinstance(shape, Beams))
    return replace(picture, board=tuple(shapes))


def with_bright_digits(picture: Picture) -> Picture:
    """A dimmed number is hard to read in print."""
    return _with_labels(picture, tone=Tone.PAPER)


def without_font(picture: Picture) -> Picture:
    return _with_labels(picture, as_paths=True)


def _with_labels(picture: Picture, **changes: Any) -> Picture:
    shapes = (shape._replace(**changes) if isinstance(shape, Labels) else shape for shape in picture.board)
    return replace(picture, board=tuple(shapes))


def single(picture: Picture) -> Picture:
    """A picture and its further panels, for a file of their own."""
    style = as_answer if _is_solved(picture) else in_black
    return replace(without_font(style(picture)), further=tuple(map(single, picture.further)))


def _is_solved(picture: Picture) -> bool:
    """Whether each cell is black, lit or on the line, and nothing is said of any."""
    filled = {cell for shape in picture.board if isinstance(shape, Fill) for cell in shape.cells}
    filled.update(arc[:2] for arc in picture.arcs)
    return len(filled) == picture.width * picture.height and not picture.has_rulers


def board(picture: Picture, x: float, y: float, cell: float) -> Group:
    return Group(x, y, cell, board_items(picture.width, picture.height, picture.shapes, _rim(cell)))


def _rim(cell: float) -> float:
    """As a share of a cell."""
    return min(RIM_WIDTH, WIDEST_RIM / cell)


def bare_page(picture: Picture, cell: float, across: float | None) -> Page:
    """The board, `across` millimetres wide or else with cells of that side. The page ends at its rim."""
    point = 1 / POINTS_PER_UNIT["mm"]
    usual = across / USUAL_COLUMNS if across else cell
    rim = max(_rim(usual / point) * usual, PRESS.line * point)
    if across:
        cell = (across - rim) / picture.width
    width, height = picture.width * cell + rim, picture.height * cell + rim
    rule = rim * RULE_WIDTH / RIM_WIDTH
    drawn = board_items(picture.width, picture.height, picture.shapes, rim / cell, rule / cell)
    paper = Path([rectangle(0, 0, width, height)], fill=Tone.PAPER)
    return Page(width, height, "mm", [paper, Group(rim / 2, rim / 2, cell, drawn)])


def for_press(page: Page) -> Page:
    """In black ink. The grid is solid, since a tinted hairline breaks up into dots on newsprint."""
    return page._replace(items=repainted(page.items, {Tone.RULE: Tone.INK}), press=PRESS)
