"""Draws a picture in characters. Colour is only ever an addition: every shape has characters of its own."""

import textwrap
from collections.abc import Iterator

from lampline.render.screen import Screen
from lampline.render.shapes import Picture

TEXT_WIDTH = 78


def to_text(picture: Picture, colour: bool) -> str:
    screen = Screen(picture.width, picture.height, picture.shapes)
    rows = screen.rows(colour)
    rim = "─" * screen.columns
    lines = [f"┌{rim}┐", *(f"│{row}│" for row in rows), f"└{rim}┘"]
    if picture.has_rulers:
        lines = [*_with_rulers(lines, picture, screen), *_words(picture, colour)]
    return "\n".join(lines)


def _with_rulers(lines: list[str], picture: Picture, screen: Screen) -> Iterator[str]:
    indent, ruler = len(str(picture.height)), ""
    every = 1 if len(str(picture.width)) < screen.across else 5
    for column in range(every, picture.width + 1, every):
        ruler += str(column).rjust(indent + 3 + screen.centre((0, column - 1))[1] - len(ruler))
    yield ruler
    numbers = {screen.centre((row, 0))[0] + 1: row + 1 for row in range(picture.height)}
    for index, line in enumerate(lines):
        yield f"{numbers.get(index, ''):>{indent}} {line}"


def _words(picture: Picture, colour: bool) -> Iterator[str]:
    for key in picture.remarks.legend:
        yield f"  {Screen(1, 1, key.shapes, (3, 1)).rows(colour)[0]} {key.meaning}"
    for sentence in picture.remarks.sentences:
        yield from textwrap.wrap(sentence, TEXT_WIDTH)
