"""What SVG and PDF both draw: paths of lines and quarter circles, and text. The y axis points down."""

import pathlib
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple

from lampline.render.shapes import CENTRE, Arc, Side, Tone
from lampline.runtime.imports import require

STRAIGHT, CLOCKWISE, ANTICLOCKWISE = 0, 1, -1

Segment = tuple[float, float, int]
"""A move right and down: `STRAIGHT`, or along a quarter circle that turns one way or the other."""

Anchor = Literal["start", "middle", "end"]
Weight = Literal["light", "regular", "bold"]

STYLES: dict[Weight, str] = {"light": "Light", "regular": "Regular", "bold": "Semibold"}

DIGIT_HEIGHT = 0.66
"""As a share of the type size."""


class Subpath(NamedTuple):
    x: float
    y: float
    segments: Sequence[Segment]
    closed: bool = False


class Path(NamedTuple):
    """Subpaths, filled by the even-odd rule and then outlined."""

    subpaths: Sequence[Subpath]
    fill: Tone | None = None
    stroke: Tone | None = None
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
    tone: Tone = Tone.INK
    anchor: Anchor = "start"
    weight: Weight = "regular"


class Group(NamedTuple):
    """Items in units of their own, each `scale` long, with their origin at `x`, `y`."""

    x: float
    y: float
    scale: float
    items: Sequence["Item"]


Item = Path | Text | Group


class Page(NamedTuple):
    width: float
    height: float
    unit: Literal["px", "pt", "mm"]
    items: Sequence[Item]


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


def centred(x: float, y: float, digits: str, size: float, tone: Tone, weight: Weight = "bold") -> Text:
    return Text(x, y + size * DIGIT_HEIGHT / 2, digits, size, tone, "middle", weight)


_SIDES: tuple[Side, ...] = (CENTRE, (-1, 0), (0, 1), (1, 0), (0, -1))

End = tuple[int, int, Side]
"""One end of an arc: its row, its column and a side."""


def joined(arcs: Iterable[Arc], cell: float = 1, left: float = 0, top: float = 0) -> list[Subpath]:
    """Arcs joined end to end, so that a loop is one stroke of a pen. `cell` is the side of a cell."""
    waiting = _both_ways(arcs)
    half = cell / 2
    segments = {(start, end): _segment(start, end, half) for start, end in product(_SIDES, _SIDES)}
    loose_ends = [(r, c, side) for r, c, side in waiting if _beyond(r, c, side) not in waiting]
    found = []
    for row, column, side in [*loose_ends, *waiting]:
        if (row, column, side) in waiting:
            moves, closed = _follow(waiting, (row, column, side))
            x, y = left + (2 * column + 1 + side[1]) * half, top + (2 * row + 1 + side[0]) * half
            found.append(Subpath(x, y, [segments[move] for move in moves], closed))
    return found


def _both_ways(arcs: Iterable[Arc]) -> dict[End, Side]:
    """For each end of an arc, the side on which its other end lies."""
    others: dict[End, Side] = {}
    for row, column, start, end in arcs:
        if start != CENTRE:
            others[row, column, start] = end
        if end != CENTRE:
            others[row, column, end] = start
    return others


def _beyond(row: int, column: int, side: Side) -> End:
    return row + side[0], column + side[1], (-side[0], -side[1])


def _follow(waiting: dict[End, Side], first: End) -> tuple[list[tuple[Side, Side]], bool]:
    """Take arcs out of `waiting` for as long as they join. Also say whether they come back to the first."""
    moves, here = [], first
    while (leaving := waiting.pop(here, None)) is not None:
        row, column, entering = here
        waiting.pop((row, column, leaving), None)
        moves.append((entering, leaving))
        here = _beyond(row, column, leaving)
    return moves, here == first


def _segment(start: Side, end: Side, half: float) -> Segment:
    # The cross product of the two sides is 1 for a clockwise turn, -1 for the other way, and else 0.
    turn = start[0] * end[1] - start[1] * end[0]
    return (end[1] - start[1]) * half, (end[0] - start[0]) * half, turn
