"""Fits words and boards into the room that they have. Lengths are in points."""

import unicodedata
from dataclasses import dataclass

from lampline.book.plan import Plan
from lampline.render.board import RIM_WIDTH, board_items
from lampline.render.pdf import Typeface
from lampline.render.shapes import Picture, Tone
from lampline.render.vector import Anchor, Group, Item, Path, Text, Weight, line

LEADING = 1.35
ELLIPSIS = "..."
WIDEST_RIM = 2.2


@dataclass(frozen=True)
class Style:
    face: Typeface
    size: float
    weight: Weight = "regular"
    anchor: Anchor = "start"

    @property
    def leading(self) -> float:
        return self.size * LEADING

    def width(self, text: str) -> float:
        return self.face.width(text, self.size, self.weight)

    def at(self, x: float, y: float, text: str) -> Text:
        self.face.check(text, "the book's own words")
        return Text(x, y, text, self.size, Tone.INK, self.anchor, self.weight)

    def block(self, x: float, top: float, text: str, width: float) -> list[Text]:
        lines = self.wrapped(text, width)
        return [self.at(x, top + self.size + index * self.leading, line) for index, line in enumerate(lines)]

    def wrapped(self, text: str, width: float) -> list[str]:
        """Lines break between words, and inside a word only if it is longer than a line."""
        lines = []
        while text:
            end = max(self._fitting(text, width), 1)
            if end < len(text) and " " in text[: end + 1]:
                end = text.rindex(" ", 0, end + 1)
            lines.append(text[:end])
            text = text[end:].lstrip(" ")
        return lines

    def clipped(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        kept = text[: self._fitting(text, width - self.width(ELLIPSIS))].rstrip()
        return kept and kept + ELLIPSIS

    def _fitting(self, text: str, width: float) -> int:
        """How many of the first characters fit."""
        for index, letter in enumerate(text):
            if (width := width - self.width(letter)) < 0:
                return index
        return len(text)


@dataclass(frozen=True)
class Setter:
    """What every page is set from."""

    plan: Plan
    face: Typeface

    def style(self, size: float, weight: Weight = "regular", anchor: Anchor = "start") -> Style:
        return Style(self.face, max(size, self.plan.design.min_type), weight, anchor)

    def heading(self, text: str) -> list[Item]:
        rule = Path([line(0, 31, self.plan.width, 0)], stroke=Tone.INK, width=0.75, rounded=False)
        size = min(25, self.plan.width / self.face.width(text, 1, "light"))
        return [self.style(size, "light").at(0, 20, text), rule]


def plain(text: object) -> str:
    """On one line, with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", str(text)).split())


def board(picture: Picture, x: float, y: float, cell: float) -> Group:
    rim = min(RIM_WIDTH, WIDEST_RIM / cell)
    return Group(x, y, cell, board_items(picture.width, picture.height, picture.shapes, rim))
