"""Fits words and boards into the room that they have. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lampline.book.language import Language
from lampline.book.plan import INSET, USUAL_TYPE, BookPlan
from lampline.model.errors import BadInputError
from lampline.model.steps import LEVELS
from lampline.render.pdf import Typeface
from lampline.render.print_style import board, without_font
from lampline.render.shapes import Paint, Picture, Tone
from lampline.render.vector import Anchor, Group, Item, Page, Path, PrintLimits, Text, Weight, line, repainted

LEADING, HEADLINE_LEADING, HEADLINE_SIZE = 1.35, 1.15, 20
ELLIPSIS = "..."

STRONG_TONES: dict[Paint, Paint] = {Tone.RULE: Tone.INK, Tone.FAINT: Tone.INK, Tone.BEAM: Tone.RULE}
"""For poor sight, to which a pale line is lost."""


@dataclass(frozen=True)
class Style:
    face: Typeface
    size: float
    weight: Weight = "regular"
    anchor: Anchor = "start"
    tone: Paint = Tone.INK

    @property
    def leading(self) -> float:
        return self.size * (LEADING if self.size < HEADLINE_SIZE else HEADLINE_LEADING)

    def width(self, text: str) -> float:
        return self.face.width(text, self.size, self.weight)

    def at(self, x: float, y: float, text: str) -> Text:
        self.face.check(text, "the book's own words")
        return Text(x, y, text, self.size, self.tone, self.anchor, self.weight)

    def block(self, x: float, top: float, text: str, width: float) -> list[Text]:
        lines = self._balanced(text, width) if self.anchor == "middle" else self.wrapped(text, width)
        return [self.at(x, top + self.size + index * self.leading, line) for index, line in enumerate(lines)]

    def wrapped(self, text: str, width: float) -> list[str]:
        """Lines break between words, and inside a word only if it is longer than a line."""
        if "\n" in text:
            return [line for part in text.split("\n") for line in self.wrapped(part, width) or [""]]
        lines = []
        while text:
            end = max(self._fitting(text, width), 1)
            if end < len(text) and " " in text[: end + 1]:
                end = text.rindex(" ", 0, end + 1)
            lines.append(text[:end])
            text = text[end:].lstrip(" ")
        return lines

    def _balanced(self, text: str, width: float) -> list[str]:
        """As many lines as the width needs, of lengths as even as can be."""
        if "\n" in text:
            return [line for part in text.split("\n") for line in self._balanced(part, width) or [""]]
        lines = self.wrapped(text, width)
        while len(lines) > 1 and len(narrower := self.wrapped(text, width := width * 0.97)) == len(lines):
            if " ".join(narrower) != text:  # A word was cut.
                break
            lines = narrower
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

    plan: BookPlan
    face: Typeface

    @property
    def say(self) -> Language:
        return self.plan.design.language

    @property
    def subtitle(self) -> str:
        return self.plan.design.subtitle or self._summary()

    @property
    def enlargement(self) -> float:
        """How many times the usual size the small type is."""
        return 1 + self.plan.growth / USUAL_TYPE

    @cached_property
    def pips(self) -> int:
        """How many show a grade: the book's hardest puzzles fill them all, unless they are easy ones."""
        return max(3, *(LEVELS.index(proven.grade) + 1 for proven in self.plan.puzzles.values()))

    def _summary(self) -> str:
        grades = sorted({proven.grade for proven in self.plan.puzzles.values()}, key=LEVELS.index)
        easiest, hardest, count = (
            self.say(f"grades.{grades[0]}"),
            self.say(f"grades.{grades[-1]}"),
            len(self.plan.puzzles),
        )
        if len(grades) > 1:
            return self.say("summary_of_grades", count=count, easiest=easiest, hardest=hardest)
        return self.say("summary_of_grade" if count > 1 else "summary_of_one", count=count, grade=easiest)

    def largest(self, text: str, size: float, width: float, height: float, weight: Weight = "bold") -> Style:
        """The largest centred style in which the text fits, with its words whole if that can be.

        A text that has line breaks of its own shrinks, up to a point, before it takes any other.
        """
        styles = [self.style(size * 0.94**step, weight, "middle") for step in range(40)]
        fitting = [style for style in styles if len(style.wrapped(text, width)) * style.leading <= height]
        if not fitting:
            raise BadInputError(f"{text[:30]!r}... is too long for its place")
        lines = text.split("\n") if "\n" in text and "\n\n" not in text else []
        for pieces, steps in ((lines, 12), (text.split(), 20)):
            for style in fitting[:steps]:
                if pieces and max(map(style.width, pieces)) <= width:
                    return style
        return fitting[0]

    def style(self, size: float, weight: Weight = "regular", anchor: Anchor = "start") -> Style:
        return Style(self.face, max(size, self.plan.design.least_type), weight, anchor)

    def heading(self, text: str) -> list[Item]:
        rule = Path([line(0, 31, self.plan.width, 0)], stroke=Tone.INK, width=0.75, rounded=False)
        weight: Weight = "bold" if self.plan.design.large_print else "light"
        style = self.style(min(25, self.plan.width / (self.face.width(text, 1, weight) or 1)), weight)
        return [style.at(0, 20, style.clipped(text, self.plan.width + 0.01)), rule]

    def illustration(self, picture: Picture, x: float, y: float, cell: float) -> Group:
        """A board that is not for solving. Digits that would be too small as type are drawn as paths."""
        return board(picture if cell >= self.plan.legible_cell else without_font(picture), x, y, cell)

    def page(self, left: float, items: Sequence[Item]) -> Page:
        """In black ink, with `left` as the margin on that side."""
        design = self.plan.design
        inked = repainted(items, STRONG_TONES) if design.large_print else items
        press = PrintLimits(design.least_line, design.min_grey / 100)
        return Page(*design.page_size, "pt", [Group(left + INSET, design.margin + INSET, 1, inked)], press)
