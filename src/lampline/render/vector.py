"""What SVG and PDF both draw: paths of lines and quarter turns, and text. The y axis points down."""

import pathlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from lampline.render.shapes import CENTRE, Arc, Paint, Side, Tone
from lampline.runtime.imports import require

STRAIGHT, CLOCKWISE, ANTICLOCKWISE = 0, 1, -1

Segment = tuple[float, float, int]
"""A move right and down: `STRAIGHT`, or along a quarter of an ellipse that turns one way or the other."""

Anchor = Literal["start", "middle", "end"]
Weight = Literal["light", "regular", "bold", "black"]

STYLES: dict[Weight, str] = {"light": "Light", "regular": "Regular", "bold": "Semibold", "black": "Black"}

DIGIT_HEIGHT = 0.66
"""As a share of the type size."""

POINTS_PER_UNIT = {"px": 0.75, "pt": 1, "mm": 72 / 25.4}

DARKEST_TINT = 0.25
"""Anything darker is printed in solid black, which has sharper edges than a screen of dots."""


class Subpath(NamedTuple):
    x: float
    y: float
    segments: Sequence[Segment]
    closed: bool = False


class Path(NamedTuple):
    """Subpaths, filled by the even-odd rule and then outlined."""

    subpaths: Sequence[Subpath]
    fill: Paint | None = None
    stroke: Paint | None = None
    width: float = 0
    dash: tuple[float, float] | None = None
    rounded: bool = True
    """Whether ends and corners are round, or square."""


class Text(NamedTuple):
    """One line, whose baseline is at `y`."""

    x: float
    y: float
    text: str
    size: float
    tone: Paint = Tone.INK
    anchor: Anchor = "start"
    weight: Weight = "regular"
    turned: bool = False
    """Whether it reads downwards, as on a book's spine. Only a PDF heeds it."""


class Group(NamedTuple):
    """Items in units of their own, each `scale` long, with their origin at `x`, `y`."""

    x: float
    y: float
    scale: float
    items: Sequence["Item"]


Item = Path | Text | Group


class PrintLimits(NamedTuple):
    """What a printing press asks for: black ink alone, no line under `line` points, no tint under `tint`."""

    line: float
    tint: float

    def lightness(self, tone: Paint) -> float:
        if tone is Tone.PAPER:
            return 1
        return 0 if tone.lightness < DARKEST_TINT else min(tone.lightness, 1 - self.tint)


class Page(NamedTuple):
    width: float
    height: float
    unit: Literal["px", "pt", "mm"]
    items: Sequence[Item]
    press: PrintLimits | None = None
    """None for a page in colour."""


def repainted(items: Iterable[Item], paints: Mapping[Paint, Paint]) -> list[Item]:
    """The items, with each paint that is a key of `paints` replaced by its value."""

    def changed(item: Item) -> Item:
        if isinstance(item, Group):
            return item._replace(items=repainted(item.items, paints))
        if isinstance(item, Text):
            return item._replace(tone=paints.get(item.tone, item.tone))
        fill, stroke = (paint and paints.get(paint, paint) for paint in (item.fill, item.stroke))
        return item._replace(fill=fill, stroke=stroke)

    return list(map(changed, items))


def own_font_files(purpose: str) -> dict[Weight, pathlib.Path]:
    folder = pathlib.Path(require("font_source_sans_pro", extra="print", purpose=purpose).font_directory)
    return {weight: folder / f"SourceSansPro-{style}.ttf" for weight, style in STYLES.items()}


def line(x: float, y: float, right: float, down: float) -> Subpath:
    return Subpath(x, y, ((right, down, STRAIGHT),))


def rectangle(x: float, y: float, width: float, height: float) -> Subpath:
    return Subpath(x, y, ((width, 0, STRAIGHT), (0, height, STRAIGHT), (-width, 0, STRAIGHT)), closed=True)


def rounded_rectangle(x: float, y: float, width: float, height: float, radius: float) -> Subpath:
    across, down = width - 2 * radius, height - 2 * radius
    half = (
        (across, 0, STRAIGHT),
        (radius, radius, CLOCKWISE),
        (0, down, STRAIGHT),
        (-radius, radius, CLOCKWISE),
    )
    segments = [(way * dx, way * dy, turn) for way in (1, -1) for dx, dy, turn in half if dx or dy]
    return Subpath(x + radius, y, tuple(segments), closed=True)


def circle(x: float, y: float, radius: float) -> Subpath:
    return rounded_rectangle(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def centred(x: float, y: float, digits: str, size: float, tone: Paint, weight: Weight = "bold") -> Text:
    return Text(x, y + size * DIGIT_HEIGHT / 2, digits, size, tone, "middle", weight)


_SIDES: tuple[Side, ...] = (CENTRE, (-1, 0), (0, 1), (1, 0), (0, -1))


def joined(arcs: Sequence[Arc], cell: float = 1, left: float = 0, top: float = 0) -> list[Subpath]:
    """Arcs joined end to end, so that a loop is one stroke of a pen. `cell` is the side of a cell."""
    # A plot has half a million ends, so each is one number: five to a cell, for its sides in `_SIDES`.
    stride = max((column for _, column, _, _ in arcs), default=0) + 2
    waiting, beyond = _both_ways(arcs, stride), (0, 2 - 5 * stride, 7, 5 * stride - 2, -7)
    segments = [_segment(start, end, cell / 2) for start, end in product(_SIDES, _SIDES)]
    found = []
    for first in [*(end for end in waiting if end + beyond[end % 5] not in waiting), *waiting]:
        if first in waiting:
            moves, closed = _follow(waiting, first, beyond)
            (row, column), (down, right) = divmod(first // 5, stride), _SIDES[first % 5]
            x, y = left + (2 * column + 1 + right) * cell / 2, top + (2 * row + 1 + down) * cell / 2
            found.append(Subpath(x, y, [segments[move] for move in moves], closed))
    return found


def _both_ways(arcs: Iterable[Arc], stride: int) -> dict[int, int]:
    """For each end of an arc on a side, the side on which its other end lies."""
    numbers, others = {side: number for number, side in enumerate(_SIDES)}, {}
    for row, column, start, end in arcs:
        centre, one, other = 5 * (row * stride + column), numbers[start], numbers[end]
        if one:
            others[centre + one] = other
        if other:
            others[centre + other] = one
    return others


def _follow(waiting: dict[int, int], first: int, beyond: Sequence[int]) -> tuple[list[int], bool]:
    """Take arcs out of `waiting` for as long as they join. Also say whether they come back to the first."""
    moves, here = [], first
    while (leaving := waiting.pop(here, None)) is not None:
        entering = here % 5
        moves.append(5 * entering + leaving)
        here += leaving - entering
        waiting.pop(here, None)
        here += beyond[leaving]
    return moves, here == first


def _segment(start: Side, end: Side, half: float) -> Segment:
    # The cross product of the two sides is 1 for a clockwise turn, -1 for the other way, and else 0.
    turn = start[0] * end[1] - start[1] * end[0]
    return (end[1] - start[1]) * half, (end[0] - start[0]) * half, turn
