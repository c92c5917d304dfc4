"""Writes a page as SVG."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape

from lampline.render.shapes import Paint
from lampline.render.vector import (
    CLOCKWISE,
    POINTS_PER_UNIT,
    STRAIGHT,
    Group,
    Item,
    Page,
    Path,
    Segment,
    Subpath,
    Text,
)

FONTS = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', Helvetica, Arial, sans-serif"
WEIGHTS = {"light": 300, "regular": 400, "bold": 600, "black": 900}

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(page: Page) -> str:
    width, height, unit = _number(page.width), _number(page.height), page.unit.removesuffix("px")
    size = f'width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}"'
    elements = list(_elements(page, page.items))
    fonts = f' font-family="{FONTS}"' * any(element.startswith("<text") for element in elements)
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size}{fonts} fill-rule="evenodd">'
    return "\n".join([opening, *elements, "</svg>\n"])


def _elements(
    page: Page, items: Iterable[Item], x: float = 0, y: float = 0, scale: float = 1
) -> Iterator[str]:
    """The items as SVG elements. Text gets no transform, since browsers misplace very small type."""
    for item in items:
        if isinstance(item, Group):
            yield from _elements(page, item.items, x + item.x * scale, y + item.y * scale, item.scale * scale)
        elif isinstance(item, Text):
            placed = item._replace(x=x + item.x * scale, y=y + item.y * scale, size=item.size * scale)
            yield _text(page, placed)
        elif item.subpaths:
            place = f' transform="translate({_number(x)} {_number(y)}) scale({scale:.6g})"'
            outline = "".join(map(_outline, item.subpaths))
            yield f'<path{place * ((x, y, scale) != (0, 0, 1))} {_paint(page, item, scale)} d="{outline}"/>'


def _text(page: Page, text: Text) -> str:
    place = f'x="{_number(text.x)}" y="{_number(text.y)}" text-anchor="{text.anchor}"'
    font = f'font-size="{_number(text.size)}" font-weight="{WEIGHTS[text.weight]}"'
    words = escape(_NOT_XML.sub(" ", text.text))
    return f'<text {place} {font} fill="{_colour(page, text.tone)}">{words}</text>'


def _paint(page: Page, path: Path, scale: float) -> str:
    paint = f'fill="{_colour(page, path.fill)}"'
    if path.stroke:
        least = page.press.line / POINTS_PER_UNIT[page.unit] / scale if page.press else 0
        paint += f' stroke="{_colour(page, path.stroke)}" stroke-width="{_number(max(path.width, least))}"'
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
        radii = f"{_number(abs(right))} {_number(abs(down))}"
        return f"a{radii} 0 0 {int(turn == CLOCKWISE)} {_number(right)} {_number(down)}"
    if right and down:
        return f"l{_number(right)} {_number(down)}"
    return f"h{_number(right)}" if right else f"v{_number(down)}"


def _colour(page: Page, tone: Paint | None) -> str:
    if tone is None:
        return "none"
    return "#" + bytes([round(255 * page.press.lightness(tone))] * 3 if page.press else tone.rgb).hex()


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
