"""Writes a sheet as SVG."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape

from lampline.render.ink import CLOCKWISE, STRAIGHT, Group, Ink, Item, Segment, Sheet, Text, Trace
from lampline.render.tones import Tone

FONTS = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', Helvetica, Arial, sans-serif"
WEIGHTS = {"light": 300, "regular": 400, "bold": 600}

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(sheet: Sheet) -> str:
    width, height, unit = _number(sheet.width), _number(sheet.height), sheet.unit.removesuffix("px")
    size = f'width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONTS}" fill-rule="evenodd">'
    return "\n".join([opening, *_elements(sheet.items), "</svg>\n"])


def _elements(items: Iterable[Item], x: float = 0, y: float = 0, scale: float = 1) -> Iterator[str]:
    """Text is never scaled by a transform, since browsers misplace or enlarge type below a pixel or so."""
    for item in items:
        if isinstance(item, Group):
            yield from _elements(item.items, x + item.x * scale, y + item.y * scale, item.scale * scale)
        elif isinstance(item, Text):
            yield _text(item._replace(x=x + item.x * scale, y=y + item.y * scale, size=item.size * scale))
        elif item.traces:
            place = f' transform="translate({_number(x)} {_number(y)}) scale({_number(scale)})"'
            outline = "".join(map(_outline, item.traces))
            yield f'<path{place * ((x, y, scale) != (0, 0, 1))} {_paint(item)} d="{outline}"/>'


def _text(text: Text) -> str:
    place = f'x="{_number(text.x)}" y="{_number(text.y)}" text-anchor="{text.anchor}"'
    look = (
        f'font-size="{_number(text.size)}" font-weight="{WEIGHTS[text.weight]}" fill="{_colour(text.tone)}"'
    )
    return f"<text {place} {look}>{escape(_NOT_XML.sub(' ', text.text))}</text>"


def _paint(ink: Ink) -> str:
    paint = f'fill="{_colour(ink.fill)}"'
    if ink.stroke:
        paint += f' stroke="{_colour(ink.stroke)}" stroke-width="{_number(ink.width)}"'
        paint += ' stroke-linecap="round" stroke-linejoin="round"' * ink.rounded
    if ink.dash:
        paint += f' stroke-dasharray="{" ".join(map(_number, ink.dash))}"'
    return paint


def _outline(trace: Trace) -> str:
    return (
        f"M{_number(trace.x)} {_number(trace.y)}{''.join(map(_segment, trace.segments))}{'Z' * trace.closed}"
    )


@lru_cache(4096)
def _segment(segment: Segment) -> str:
    right, down, turn = segment
    if turn != STRAIGHT:
        radius = _number(abs(right))
        return f"a{radius} {radius} 0 0 {int(turn == CLOCKWISE)} {_number(right)} {_number(down)}"
    if right and down:
        return f"l{_number(right)} {_number(down)}"
    return f"h{_number(right)}" if right else f"v{_number(down)}"


def _colour(tone: Tone | None) -> str:
    return f"#{tone.value:06x}" if tone else "none"


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
