"""Writes a page as SVG."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape

from lampline.render.shapes import Tone
from lampline.render.vector import CLOCKWISE, STRAIGHT, Group, Item, Page, Path, Segment, Subpath, Text

FONTS = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', Helvetica, Arial, sans-serif"
WEIGHTS = {"light": 300, "regular": 400, "bold": 600, "black": 900}

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(page: Page) -> str:
    width, height, unit = _number(page.width), _number(page.height), page.unit.removesuffix("px")
    size = f'width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONTS}" fill-rule="evenodd">'
    return "\n".join([opening, *_elements(page.items), "</svg>\n"])


def _elements(items: Iterable[Item], x: float = 0, y: float = 0, scale: float = 1) -> Iterator[str]:
    """The items as SVG elements. Text gets no transform, since browsers misplace very small type."""
    for item in items:
        if isinstance(item, Group):
            yield from _elements(item.items, x + item.x * scale, y + item.y * scale, item.scale * scale)
        elif isinstance(item, Text):
            yield _text(item._replace(x=x + item.x * scale, y=y + item.y * scale, size=item.size * scale))
        elif item.subpaths:
            place = f' transform="translate({_number(x)} {_number(y)}) scale({_number(scale)})"'
            outline = "".join(map(_outline, item.subpaths))
            yield f'<path{place * ((x, y, scale) != (0, 0, 1))} {_paint(item)} d="{outline}"/>'


def _text(text: Text) -> str:
    place = f'x="{_number(text.x)}" y="{_number(text.y)}" text-anchor="{text.anchor}"'
    look = (
        f'font-size="{_number(text.size)}" font-weight="{WEIGHTS[text.weight]}" fill="{_colour(text.tone)}"'
    )
    return f"<text {place} {look}>{escape(_NOT_XML.sub(' ', text.text))}</text>"


def _paint(path: Path) -> str:
    paint = f'fill="{_colour(path.fill)}"'
    if path.stroke:
        paint += f' stroke="{_colour(path.stroke)}" stroke-width="{_number(path.width)}"'
        paint += ' stroke-linecap="round" stroke-linejoin="round"' * path.rounded
    if path.dash:
        paint += f' stroke-dasharray="{" ".join(map(_number, path.dash))}"'
    return paint


def _outline(subpath: Subpath) -> str:
    x, y, segments, closed = subpath
    return f"M{_number(x)} {_number(y)}{''.join(map(_segment, segments))}{'Z' * closed}"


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
