"""What SVG and PDF both draw: traces of lines and quarter circles, and text. The y axis points down."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lampline.render.tones import Tone

STRAIGHT, CLOCKWISE, ANTICLOCKWISE = 0, 1, -1

Segment = tuple[float, float, int]
"""A move right and down: `STRAIGHT`, or along a quarter circle that turns one way or the other."""

Anchor = Literal["start", "middle", "end"]
Weight = Literal["light", "regular", "bold"]

DIGIT_HEIGHT = 0.66
"""As a share of the type size."""


class Trace(NamedTuple):
    x: float
    y: float
    segments: Sequence[Segment]
    closed: bool = False


class Ink(NamedTuple):
    """Traces, filled by the even-odd rule and then outlined."""

    traces: Sequence[Trace]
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


Item = Ink | Text | Group


class Sheet(NamedTuple):
    width: float
    height: float
    unit: Literal["px", "pt", "mm"]
    items: Sequence[Item]


def line(x: float, y: float, right: float, down: float) -> Trace:
    return Trace(x, y, ((right, down, STRAIGHT),))


def rectangle(x: float, y: float, width: float, height: float) -> Trace:
    return Trace(x, y, ((width, 0, STRAIGHT), (0, height, STRAIGHT), (-width, 0, STRAIGHT)), closed=True)


def rounded_rectangle(x: float, y: float, width: float, height: float, radius: float) -> Trace:
    across, down = width - 2 * radius, height - 2 * radius
    half = (
        (across, 0, STRAIGHT),
        (radius, radius, CLOCKWISE),
        (0, down, STRAIGHT),
        (-radius, radius, CLOCKWISE),
    )
    segments = [(way * dx, way * dy, turn) for way in (1, -1) for dx, dy, turn in half if dx or dy]
    return Trace(x + radius, y, tuple(segments), closed=True)


def circle(x: float, y: float, radius: float) -> Trace:
    return rounded_rectangle(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def centred(x: float, y: float, digits: str, size: float, tone: Tone, weight: Weight = "bold") -> Text:
    return Text(x, y + size * DIGIT_HEIGHT / 2, digits, size, tone, "middle", weight)
