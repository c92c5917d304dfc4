"""A kind's table of formats, from which detection, `--from`, `--to` and the help text all come.

Each format is one module, loaded when first needed, with some of these functions:

    take(first, lines) -> list[str] | None      the lines of one puzzle; None for those up to a blank line
    read(text, options) -> Found
    entries(text, line, options)                in place of `read` for JSON, whose records fail one by one
    write(puzzle, solution) -> str              refuses to lose a clue; keeps the solution if it can
    write_answer(puzzle, solution) -> str       only where the format can show a solved board
    caveat(puzzle) -> str | None                what it takes to read the written puzzle back
"""

import re
import warnings
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import Lines, Source, UnreadableError, quoted
from lampline.formats.pieces import Piece, pieces
from lampline.model.errors import BadInputError, InputWarning
from lampline.model.puzzle import check_kind

PuzzleT = TypeVar("PuzzleT")

OPENS_RECORD = r"\[?\s*+\{"
OPENS_JANKO = r"(?i:\[?begin\]?$)"
OPENS_LINK = (
    r"(?i:.{0,400}?(?:https?(?::|%3a)|www\.|[a-z]\?\w++[/=%]))"
    r"|\W{0,3}(?![xbloXBLO]*+/)[a-z]\w++/(?:\D[^/]*+/){0,2}\d++/\d"
)
"""Any web address, so that one of an unknown site is refused as such, or a pzpr link without its host."""


class Options(NamedTuple):
    """What the user says of an input, where the input itself does not."""

    width: int | None = None
    doubles: bool = True


class Found(NamedTuple):
    puzzle: Any
    solution: Any = None
    warnings: tuple[str, ...] = ()


class Format:
    """`opens` is a pattern for the start of a puzzle's first line. Typed grids have none."""

    def __init__(self, name: str, module: str, *, opens: str | None = None, writable: bool = True) -> None:
        self.name, self.opens, self.writable, self._module = name, opens, writable, module

    @cached_property
    def module(self) -> Any:
        return import_module(self._module)

    @cached_property
    def take(self) -> Callable[[str, Lines], list[str] | None] | None:
        return getattr(self.module, "take", None)


def one_line(first: str, lines: Lines) -> list[str]:
    """The `take` of a link."""
    return [first]


class Table:
    """Formats in the order in which they are tried."""

    def __init__(self, *formats: Format) -> None:
        self._by_name = {format.name: format for format in formats}
        self._openers = [(format.opens, format) for format in formats if format.opens]
        self.json = self._by_name["json"]
        self.readable = tuple(self._by_name)
        self.writable = tuple(format.name for format in formats if format.writable)

    def __getitem__(self, name: str) -> Format:
        if name not in self.readable:
            raise BadInputError(f"{name!r} is not a format: choose from {', '.join(self.readable)}")
        return self._by_name[name]

    def opened_by(self, line: str) -> Format | None:
        line = line.strip()
        return next((format for opens, format in self._openers if re.match(opens, line)), None)

    def opens_any(self, line: str) -> bool:
        return bool(self._any_opener.match(line.strip()))

    @cached_property
    def _any_opener(self) -> re.Pattern[str]:
        return re.compile("|".join(opens for opens, _ in self._openers))


class Formats(Table, Generic[PuzzleT]):
    """Beside the formats, the `package` has `typed.guess(text, options)` and `answers.read(puzzle, text)`."""

    def __init__(self, kind: str, *formats: Format, grid: str, package: str) -> None:
        super().__init__(*formats)
        self.kind, self.grid, self._package = kind, grid, package

    def read(
        self, source: Source, format: str | None = None, width: int | None = None, doubles: bool = True
    ) -> Iterator[Entry | BadEntry]:
        """Every puzzle of an input, each as soon as its last line has come. There is at least one entry."""
        if width is not None and (type(width) is not int or width < 1):
            raise BadInputError(f"the width must be a whole number above 0, not {width!r}")
        forced = None if format is None else self[format]
        return self.each(source, partial(self.read_piece, Options(width, doubles)), forced)

    def each(
        self, source: Source, read: Callable[[Piece], list[Entry | BadEntry]], forced: Format | None = None
    ) -> Iterator[Entry | BadEntry]:
        """What `read` makes of each piece of an input."""
        lines, last = Lines(source), None
        try:
            for piece in pieces(lines, self, forced):
                for entry in read(piece):
                    if piece.format is None and isinstance(entry, Entry):
                        from lampline.formats.doubts import doubts

                        entry.warnings += tuple(doubts(piece, entry, last, self.grid))
                    yield (last := entry)
        except UnreadableError as error:
            yield (last := BadEntry(lines.number + 1, str(error)))
        if last is None:
            yield BadEntry(1, "the input is empty")

    def read_piece(self, options: Options, piece: Piece) -> list[Entry | BadEntry]:
        line, text, format, stray, _ = piece
        try:
            if format is self.json:
                return format.module.entries(text, line, options)  # type: ignore[no-any-return]
            if stray:
                raise BadInputError(f"{quoted(text[0].strip(), 40)} is not a puzzle in any known format")
            format = format or self[import_module(".typed", self._package).guess(text, options)]
            puzzle, solution, remarks = format.module.read(text, options)
        except BadInputError as error:
            return [BadEntry(line, str(error), cause=type(error))]
        return [Entry(puzzle, format.name, line, solution, remarks)]

    def read_one(
        self, source: Source, format: str | None = None, width: int | None = None, doubles: bool = True
    ) -> Entry:
        """The only puzzle of an input, or an error."""
        found: Entry | None = None
        for entry in self.read(source, format, width, doubles):
            if isinstance(entry, BadEntry):
                raise entry.exception()
            if found:
                raise BadInputError(f"line {entry.line}: a second puzzle starts here, but one was expected")
            found = entry
        assert found
        return found

    def parse(
        self, text: str | bytes, format: str | None, width: int | None, doubles: bool = True
    ) -> PuzzleT:
        if not isinstance(text, str | bytes):
            raise BadInputError(f"a puzzle to parse is text or bytes, not {type(text).__name__}")
        entry = self.read_one(text, format, width, doubles)
        for remark in entry.warnings:
            warnings.warn(remark, InputWarning, stacklevel=3)
        return entry.puzzle  # type: ignore[no-any-return]

    def write(self, puzzle: PuzzleT, format: str, solution: Any = None) -> str:
        """The puzzle, with its marks, id and solution where the format can hold them."""
        if format not in self.writable:
            raise BadInputError(f"cannot write {format!r}: choose from {', '.join(self.writable)}")
        check_kind(puzzle, self.kind)
        return str(self[format].module.write(puzzle, solution))

    def caveat(self, puzzle: PuzzleT, format: str) -> str | None:
        caveat = getattr(self[format].module, "caveat", None)
        return caveat(puzzle) if caveat else None

    def write_answer(self, entry: Entry, solution: Any) -> str:
        """A solution in the form that its puzzle came in, if that form can hold one, else as a grid."""
        module = self[entry.format].module
        write = (module if hasattr(module, "write_answer") else self[self.grid].module).write_answer
        return str(write(entry.puzzle, solution))

    def read_answer(self, entry: Entry, text: str | bytes) -> Any:
        """An answer to the entry's puzzle, in any form that can hold one, as a full grid."""
        try:
            return import_module(".answers", self._package).read(entry.puzzle, text)
        except BadInputError as error:
            raise type(error)(f"in the answer, {error}") from None
