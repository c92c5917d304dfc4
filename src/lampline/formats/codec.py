"""What a format is: a name, a pattern that detects it, and a codec that reads and writes it."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, cast

from lampline.formats.entries import Entry
from lampline.formats.lines import Lines
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.puzzle import AnyGrid, AnyPuzzle, GridT, PuzzleT
from lampline.runtime.imports import imported

OPENS_JANKO = r"(?i:\[?begin\]?$)"
OPENS_PZPRV3 = r"v:\S*+$|(?:.{0,400}?[?&])?pzprv3(?:\.\d++)?(?:$|/|%2[fF])"
OPENS_PENPA = r".{0,400}?penpa-edit|(?:.{0,400}?[#?])?m=(?:solve|edit)&"
OPENS_LINK = (
    r"(?i:.{0,400}?(?:https?(?::|%3a)|www\.|[a-z]\?\w++[/=%]))"
    r"|\W{0,3}(?![xbloXBLO]*+/)[a-z]\w++/(?:\D[^/]*+/){0,2}\d++/\d"
)
"""Any web address, so that one of an unknown site is refused as such, or a pzpr link without its host."""


class Options(NamedTuple):
    """What the user says of an input, where the input itself does not."""

    width: int | None = None
    doubles: bool = True
    one_is_hole: bool = False
    """Whether 1 is a hole in a grid of 0 and 1 alone, as in a Simple Loop."""
    legend: Mapping[str, str] = {}
    """The name of what each of the user's symbols means."""
    format: str | None = None
    field: str | None = None


class Codec(NamedTuple, Generic[PuzzleT, GridT]):
    read: Callable[[list[str], Options], Entry] | None
    """None for JSON, whose records are read one by one, and for a format that is only written."""
    write: Callable[[PuzzleT, GridT | None], str] | None = None
    """Refuses to lose a clue, and keeps the solution if it can."""
    write_answer: Callable[[PuzzleT, GridT], str] | None = None
    """Only where the format can show a solved board."""
    take: Callable[[str, Lines], list[str] | None] | None = None
    """The lines of the puzzle that this line opens. Without them, it ends at a blank line."""
    caveat: Callable[[PuzzleT], str | None] | None = None
    """What it takes to read the written puzzle back."""
    write_credited: Callable[[PuzzleT, GridT | None, str], str] | None = None
    """`write` with an author, where the format shows one, and the id as a title."""


def one_line(first: str, lines: Lines) -> list[str]:
    """The `take` of a link."""
    return [first]


def as_marks(write: Callable[[PuzzleT, None], str]) -> Callable[[PuzzleT, AnyGrid], str]:
    """The `write_answer` of a format that shows a solution as a player's marks."""
    return lambda puzzle, solution: write(puzzle.marked(solution), None)


def needs_width(puzzle: AnyPuzzle) -> str | None:
    """The `caveat` of a format that has no size."""
    return None if puzzle.width == puzzle.height else "read this back with " + named("width", puzzle.width)


class Format:
    """`opens` is a pattern for the start of a puzzle's first line. Typed grids have none."""

    def __init__(
        self, name: str, codec: str, *, opens: str | None = None, readable: bool = True, writable: bool = True
    ) -> None:
        self.name, self.opens, self._codec = name, opens, codec
        self.readable, self.writable = readable, writable

    @cached_property
    def codec(self) -> Codec[Any, Any]:
        """Loaded by its dotted name when first needed, which keeps start-up short."""
        return cast("Codec[Any, Any]", imported(self._codec))


JSON = Format("json", "lampline.formats.records.JSON", opens=r"\[?\s*+\{")


class Detector:
    """Formats in the order in which they are tried."""

    def __init__(self, *formats: Format) -> None:
        self._by_name = {format.name: format for format in formats}
        self._openers = [(format.opens, format) for format in formats if format.opens]
        self.readable = tuple(format.name for format in formats if format.readable)
        self.writable = tuple(format.name for format in formats if format.writable)

    def __getitem__(self, name: str) -> Format:
        if name not in self._by_name:
            raise BadInputError(named("format") + f" takes one of {', '.join(self.readable)}, not {name!r}")
        return self._by_name[name]

    def opened_by(self, line: str) -> Format | None:
        line = line.strip()
        return next((format for opens, format in self._openers if re.match(opens, line)), None)
