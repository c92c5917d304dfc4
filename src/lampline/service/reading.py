"""Puzzles in and out of text."""

from collections.abc import Iterator
from dataclasses import dataclass

from lampline import lightup, meander
from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import Source
from lampline.kinds import KINDS, Limits
from lampline.model.grid import listed
from lampline.service.answers import Answer, Question

Entries = Iterator[Entry | BadEntry]


@dataclass
class Reading:
    """What the user says of an input, where the input itself does not."""

    kind: str
    format: str | None = None
    width: int | None = None
    doubles: bool = True
    variant: str | None = None
    """`simpleloop`, which also allows no doubles."""
    legend: str | None = None

    @property
    def limits(self) -> Limits:
        return {}

    def entries(self, source: Source, limits: Limits | None = None) -> Entries:
        variant = self.variant or (None if self.doubles else "no-doubles")
        given = self.format, self.width, variant, self.legend
        return KINDS[self.kind].FORMATS.read(source, *given, allowance(limits or self.limits))

    def blank(self, size: tuple[int, int]) -> Entry:
        if self.kind == "meander":
            doubles = self.doubles and not self.variant
            return Entry(meander.Puzzle.blank(*size, doubles=doubles), meander.FORMATS.grid, 1)
        return Entry(lightup.Puzzle.blank(*size), lightup.FORMATS.grid, 1)


def allowance(limits: Limits) -> tuple[float | None, int | None]:
    return limits.get("time_limit"), limits.get("memory_limit")


@dataclass(frozen=True)
class Convert(Question[str]):
    FIELDS = ()

    target: str = "json"
    """The answer's record is the JSON form, so that has no text."""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[str]]:
        if self.target == "json":
            yield Answer("", {})
            return
        formats = KINDS[entry.puzzle.kind].FORMATS
        text = formats.write(entry.puzzle, self.target, entry.solution)
        lost = formats.losses(entry.puzzle, self.target, text, entry.solution)
        notice = f"{self.target} leaves out the {listed(lost)}; json keeps everything" if lost else None
        yield Answer(text, {"text": text}, note=formats.caveat(entry.puzzle, self.target), notice=notice)
