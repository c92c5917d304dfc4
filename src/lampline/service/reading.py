"""Puzzles in and out of text."""

from collections.abc import Iterator
from dataclasses import dataclass

from lampline import lightup, meander
from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import Source
from lampline.kinds import KINDS, Limits
from lampline.model.puzzle import Record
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

    def entries(self, source: Source) -> Entries:
        variant = self.variant or (None if self.doubles else "no-doubles")
        return KINDS[self.kind].FORMATS.read(source, self.format, self.width, variant, self.legend)

    def blank(self, size: tuple[int, int]) -> Entry:
        if self.kind == "meander":
            return Entry(
                meander.Puzzle.blank(*size, doubles=self.doubles and not self.variant),
                meander.FORMATS.grid,
                1,
            )
        return Entry(lightup.Puzzle.blank(*size), lightup.FORMATS.grid, 1)


@dataclass(frozen=True)
class Convert(Question[str]):
    FIELDS = ()

    target: str = "json"
    """The answer's record is the JSON form, so that has no text."""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[str]]:
        fields: Record = {} if entry.solution is None else {"solution": entry.solution}
        if self.target == "json":
            yield Answer("", fields)
            return
        formats = KINDS[entry.puzzle.kind].FORMATS
        text = formats.write(entry.puzzle, self.target, entry.solution)
        yield Answer(text, fields | {"text": text}, note=formats.caveat(entry.puzzle, self.target))
