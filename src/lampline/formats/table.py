"""A kind's table of formats, from which detection, `--from`, `--to` and the help text all come."""

import json
import re
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from typing import Generic, cast

from lampline.formats.codec import JSON, Detector, Format, Found, Options
from lampline.formats.entries import BadEntry, Entry, RawRecord
from lampline.formats.lines import Lines, Source, UnreadableError, is_picture, peekable, quoted
from lampline.formats.pieces import Piece, pieces, runs_of_records
from lampline.model.errors import BadInputError, InputWarning
from lampline.model.grid import plain
from lampline.model.options import Positive, checked
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId, PuzzleT, check_kind
from lampline.runtime.budget import NO_LIMITS, Limits

MOST_FOREIGN = 10_000
MOST_PICTURE_BYTES = 40_000_000


class Formats(Detector, ABC, Generic[PuzzleT]):
    """`grid` names the format of a plain grid, and `names` are what a legend may name."""

    def __init__(
        self, kind: str, *formats: Format, grid: str, names: Sequence[str], usual: Options = Options()
    ) -> None:
        super().__init__(*formats)
        self.kind, self.grid, self._names, self._usual = kind, grid, names, usual

    @abstractmethod
    def _guess(self, text: list[str], options: Options) -> str:
        """The format of a typed grid, which no header names."""

    @abstractmethod
    def _from_record(self, record: RawRecord, id: PuzzleId, options: Options) -> Found:
        """The puzzle of a JSON record that has a grid."""

    @abstractmethod
    def _answer(self, puzzle: AnyPuzzle, text: str | bytes) -> AnyGrid:
        """The grid that an answer to this puzzle shows."""

    def _from_picture(self, data: bytes, limits: Limits) -> Entry:
        raise BadInputError("only a Light Up is read from a picture")

    def _without_doubles(self, options: Options) -> Options:
        raise BadInputError('the line "no doubles" above it belongs to a meander')

    def read(
        self,
        source: Source,
        format: str | None = None,
        width: int | None = None,
        doubles: bool = True,
        legend: str | None = None,
        limits: Limits = NO_LIMITS,
    ) -> Iterator[Entry | BadEntry]:
        """Every puzzle of an input, each as soon as its last line has come. There is at least one entry."""
        options = self._usual._replace(width=checked("width", width, Positive | None))
        if not doubles:
            options = self._without_doubles(options)
        if legend is not None:
            from lampline.formats.legend import parse_legend

            options = options._replace(legend=parse_legend(legend, self._names))
        forced = None if format is None else self[format]
        if forced and not forced.readable:
            raise BadInputError(f"{format} can be written, but not read")
        return self.each(source, partial(self.read_piece, options), forced, options.legend, limits)

    def each(
        self,
        source: Source,
        read: Callable[[Piece], list[Entry | BadEntry]],
        forced: Format | None = None,
        legend: Collection[str] = (),
        limits: Limits = NO_LIMITS,
    ) -> Iterator[Entry | BadEntry]:
        """What `read` makes of each piece of an input."""
        if not isinstance(source, str) and is_picture((source := peekable(source)).peek()):
            with peekable(source) as file:
                data = file.read(MOST_PICTURE_BYTES + 1)
            yield self._picture_entry(data, limits)
        else:
            yield from _refused_once(self._entries(Lines(source), read, forced, legend))

    def _picture_entry(self, data: bytes, limits: Limits) -> Entry | BadEntry:
        if len(data) > MOST_PICTURE_BYTES:
            return BadEntry(1, f"the picture is past the limit of {MOST_PICTURE_BYTES:,} bytes")
        try:
            return self._from_picture(data, limits)
        except BadInputError as error:
            return BadEntry(1, str(error))

    def _entries(
        self,
        lines: Lines,
        read: Callable[[Piece], list[Entry | BadEntry]],
        forced: Format | None,
        legend: Collection[str],
    ) -> Iterator[Entry | BadEntry]:
        last: Entry | BadEntry | None = None
        try:
            for piece in pieces(lines, self, forced, legend):
                for entry in read(piece):
                    if piece.format is None and isinstance(entry, Entry):
                        entry.warnings += tuple(self._layout_warnings(piece, entry, last))
                    elif piece.format is None and isinstance(entry, BadEntry):
                        entry.is_foreign = True
                    yield (last := entry)
            for run in runs_of_records(lines):
                for entry in list(chain.from_iterable(map(read, run))):
                    yield (last := entry)
        except UnreadableError as error:
            yield (last := BadEntry(lines.number + 1, str(error)))
        if last is None:
            yield BadEntry(1, "the input is empty")

    def _layout_warnings(self, piece: Piece, entry: Entry, last: object) -> Iterator[str]:
        """For a typed grid that has a clear reading, though perhaps not the one that was meant."""
        if (
            isinstance(last, Entry)
            and not piece.no_doubles
            and self.grid in (last.format, entry.format)
            and _look_like_one(last, entry)
        ):
            above = "line of words" if piece.titled else "blank line"
            yield f"the {above} above starts a new puzzle; remove it if this is the same grid"
        if piece.titled and entry.puzzle.height == len(piece.text) and not piece.text[0].strip(',;" \t'):
            yield "the empty row below the title is read as the board's first row"

    def read_piece(self, options: Options, piece: Piece) -> list[Entry | BadEntry]:
        line, text, format, stray, _, no_doubles = piece
        try:
            if no_doubles:
                options = self._without_doubles(options)
            if stray:
                raise BadInputError(f"{quoted(text[0].strip(), 40)} is not a puzzle in any known format")
            format = format or self[self._guess(text, options)]
            if (read := format.codec.read) is None:
                return self._read_records(text, line, options)
            puzzle, solution, remarks = read(text, options)
        except BadInputError as error:
            return [BadEntry(line, str(error), cause=type(error), is_foreign=format is JSON)]
        return [Entry(puzzle, format.name, line, solution, remarks)]

    @cached_property
    def _read_records(self) -> Callable[[list[str], int, Options], list[Entry | BadEntry]]:
        from lampline.formats import records

        return partial(records.entries, self.kind, self._from_record, self._from_link)

    def _from_link(self, text: str, options: Options) -> Entry | BadEntry | None:
        """What a string of a record holds, if it is a link or a game ID."""
        if not re.fullmatch(r"[^/:\n]*+[/:].*+\s*+", text) or (format := self.opened_by(text)) in (
            None,
            JSON,
        ):
            return None
        return self.read_piece(options, Piece(1, [text], format))[0]

    def read_one(
        self,
        source: Source,
        format: str | None = None,
        width: int | None = None,
        doubles: bool = True,
        legend: str | None = None,
    ) -> Entry:
        """The only puzzle of an input, or an error."""
        found: Entry | None = None
        for entry in self.read(source, format, width, doubles, legend):
            if isinstance(entry, BadEntry):
                raise entry.exception()
            if found:
                raise BadInputError(f"line {entry.line}: a second puzzle starts here, but one was expected")
            found = entry
        assert found
        return found

    def parse(
        self,
        text: str | bytes,
        format: str | None,
        width: int | None,
        doubles: bool,
        legend: str | None,
    ) -> PuzzleT:
        if not isinstance(text, str | bytes) and hasattr(text, "__array__"):
            text = json.dumps(plain(text), ensure_ascii=False, default=str)
        if not isinstance(text, str | bytes):
            raise BadInputError(f"a puzzle to parse is text or bytes, not {type(text).__name__}")
        entry = self.read_one(text, format, width, doubles, legend)
        for remark in entry.warnings:
            warnings.warn(remark, InputWarning, stacklevel=3)
        return cast(PuzzleT, entry.puzzle)

    def write(self, puzzle: PuzzleT, format: str, solution: AnyGrid | None = None) -> str:
        """The puzzle, with its marks, id and solution where the format can hold them."""
        if format not in self.writable or not (write := self[format].codec.write):
            raise BadInputError(f"cannot write {format!r}: choose from {', '.join(self.writable)}")
        check_kind(puzzle, self.kind)
        return write(puzzle, solution)

    def losses(self, puzzle: PuzzleT, format: str, text: str, solution: AnyGrid | None = None) -> list[str]:
        """Which of `marks`, `id` and `solution` the written text has lost, found by reading it back."""
        if not self[format].readable or (not puzzle.has_marks and puzzle.id is None and solution is None):
            return []
        back = self.read_one(text, format, puzzle.width)
        is_lost = {
            "marks": back.puzzle.position != puzzle.position,
            "id": puzzle.id is not None and back.puzzle.id is None,
            "solution": solution is not None and back.solution is None,
        }
        return [name for name in is_lost if is_lost[name]]

    def caveat(self, puzzle: PuzzleT, format: str) -> str | None:
        caveat = self[format].codec.caveat
        return caveat(puzzle) if caveat else None

    def write_answer(self, entry: Entry, solution: AnyGrid) -> str:
        """A solution in the form that its puzzle came in, if that form can hold one, else as a grid."""
        if entry.format in self.writable and (write := self[entry.format].codec.write_answer):
            with suppress(BadInputError):  # The board is too large for that form.
                return write(entry.puzzle, solution)
        write = self[self.grid].codec.write_answer
        assert write
        return write(entry.puzzle, solution)

    def read_answer(self, entry: Entry, text: str | bytes) -> AnyGrid:
        """An answer to the entry's puzzle, in any form that can hold one, as a full grid."""
        try:
            return self._answer(entry.puzzle, text)
        except BadInputError as error:
            raise type(error)("in the answer, " + str(error)) from None


def _refused_once(entries: Iterator[Entry | BadEntry]) -> Iterator[Entry | BadEntry]:
    """A file in an unknown format gets one refusal, so errors at its start wait for a first puzzle."""
    held: list[BadEntry] = []
    for entry in entries:
        if not isinstance(entry, BadEntry) or not (held or entry.is_foreign):
            yield from chain(held, [entry], entries)
            return
        held.append(entry)
        if len(held) == MOST_FOREIGN:
            held[0].error += f"; reading stopped at line {entry.line:,}, with no puzzle found"
            break
    else:
        held[0].error += "; no puzzle follows it either" * (len(held) > 1)
    yield held[0]


def _look_like_one(last: Entry, entry: Entry) -> bool:
    """Whether one of two grids is a single line as long as the other's rows, or they make a square."""
    above, below = last.puzzle, entry.puzzle
    if entry.line - last.line == 2:
        return above.width * above.height == below.width
    return below.width == above.width and below.height in (1, above.width - above.height)
