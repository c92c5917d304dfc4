"""A kind's table of formats, from which detection, `--from`, `--to` and the help text all come."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, Generic, cast

from lampline.formats.codec import Detector, Format, Options
from lampline.formats.entries import BadEntry, Entries, Entry, RawRecord, check_same_size, only_entry
from lampline.formats.lines import Lines, Source, UnreadableError, as_text, is_picture, peekable, quoted
from lampline.formats.pieces import Piece, pieces
from lampline.model.errors import BadInputError, InputWarning
from lampline.model.options import Positive, checked
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId, PuzzleT, check_kind
from lampline.runtime.budget import NO_LIMITS, Limits

MOST_FOREIGN = 10_000
MOST_PICTURE_BYTES = 200_000_000
"""A phone's full-size photograph fits even without compression."""

PieceReader = Callable[[Piece], list[Entry | BadEntry]]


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
    def _from_record(self, record: RawRecord, id: PuzzleId, options: Options) -> AnyPuzzle:
        """The puzzle of a JSON record that has a grid."""

    @abstractmethod
    def _answer(self, puzzle: AnyPuzzle, text: str | bytes, options: Options) -> AnyGrid:
        """The grid that an answer to this puzzle shows."""

    def _from_picture(self, data: bytes, limits: Limits) -> Entry:
        raise BadInputError("only a Light Up is read from a picture")

    def read(
        self,
        source: Source,
        format: str | None = None,
        width: int | None = None,
        doubles: bool = True,
        legend: str | None = None,
        limits: Limits = NO_LIMITS,
        field: str | None = None,
    ) -> Entries:
        """Every puzzle of an input, each as soon as its last line has come. There is at least one entry."""
        if format is not None and not self[format].readable:
            raise BadInputError(f"{format} can be written, but not read")
        width, field = checked("width", width, Positive | None), checked("field", field, str | None)
        options = self._with_legend(legend)._replace(width=width, format=format, field=field)
        return self.each(source, options if doubles else options._replace(doubles=False), limits=limits)

    def _with_legend(self, legend: str | None) -> Options:
        if legend is None:
            return self._usual
        from lampline.formats.legend import parse_legend

        return self._usual._replace(legend=parse_legend(legend, self._names))

    def each(
        self, source: Source, options: Options, read: PieceReader | None = None, limits: Limits = NO_LIMITS
    ) -> Entries:
        """What `read` makes of each piece of an input. By default it is `read_piece`."""
        if isinstance(source, str) or not is_picture((source := peekable(source)).peek()):
            read = read or partial(self.read_piece, options)
            yield from _refused_once(self._entries(Lines(source), options, read))
            return
        with peekable(source) as file:
            data = file.read(MOST_PICTURE_BYTES + 1)
        try:
            if len(data) > MOST_PICTURE_BYTES:
                raise BadInputError(f"the picture is past the limit of {MOST_PICTURE_BYTES:,} bytes")
            yield self._from_picture(data, limits)
        except BadInputError as error:
            yield BadEntry(1, str(error))

    def _entries(self, lines: Lines, options: Options, read: PieceReader) -> Entries:
        last: Entry | BadEntry | None = None
        try:
            for piece in pieces(lines, self, options):
                entries = read(piece)
                if piece.format is None and isinstance(entry := entries[0], Entry):
                    from lampline.formats.doubts import doubts

                    is_part = isinstance(last, Entry) and self.grid in (last.format, entry.format)
                    entry.warnings += tuple(
                        islice(doubts(piece, entry, last if is_part else None, options), 1)
                    )
                yield from entries
                lines.start_puzzle()
                last = entries[-1] if entries else last
        except UnreadableError as error:
            yield (last := BadEntry(lines.number + 1, str(error)))
        if last is None:
            yield BadEntry(1, "the input is empty" + " but for blank lines and comments" * (lines.number > 0))

    def read_piece(self, options: Options, piece: Piece) -> list[Entry | BadEntry]:
        line, text = piece.line, piece.text
        options = options._replace(doubles=False) if piece.no_doubles else options
        try:
            if piece.no_doubles and self.kind != "meander":
                raise BadInputError('the line "no doubles" above it belongs to a meander')
            if piece.kind != "puzzle":
                raise BadInputError(f"{quoted(text[0].strip(), 40)} is not a puzzle in any known format")
            format = piece.format or self[self._guess(text, options)]
            if (read := format.codec.read) is None:
                from lampline.formats.records import Reader

                reader = Reader(self.kind, self, options, self._from_record, self.each, self._as_answer)
                return reader.entries(text, line)
            entry = read(text, options)
        except BadInputError as error:
            return [BadEntry(line, str(error), cause=type(error), is_foreign=piece.format is None)]
        entry.format, entry.line = format.name, line
        return [entry]

    def read_one(self, source: Source, *options: Any, **named_options: Any) -> Entry:
        """The only puzzle of an input, or an error. It takes the options of `read`."""
        return only_entry(self.read(source, *options, **named_options))

    def parse(self, text: object, *options: Any, **named_options: Any) -> PuzzleT:
        """Like `read_one`, also for a record or an array, and with each warning as an `InputWarning`."""
        if not isinstance(text, str | bytes | dict | list | tuple) and not hasattr(text, "__array__"):
            raise BadInputError(f"a puzzle to parse is text, bytes or a record, not {type(text).__name__}")
        entry = self.read_one(as_text(text), *options, **named_options)
        for remark in entry.warnings:
            warnings.warn(remark, InputWarning, stacklevel=3)
        return cast(PuzzleT, entry.puzzle)

    def write(
        self, puzzle: PuzzleT, format: str, solution: AnyGrid | None = None, author: str | None = None
    ) -> str:
        """The puzzle, with its marks, id, solution and author where the format can hold them."""
        if format not in self.writable or not (write := self[format].codec.write):
            raise BadInputError(f"cannot write {format!r}: choose from {', '.join(self.writable)}")
        check_kind(puzzle, self.kind)
        credited = self[format].codec.write_credited
        return credited(puzzle, solution, author) if author and credited else write(puzzle, solution)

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

    def read_answer(self, puzzle: AnyPuzzle, answer: object, legend: str | None = None) -> AnyGrid:
        """An answer to the puzzle as a full grid: from rows, a list of bulbs, or text in any form."""
        check_kind(puzzle, self.kind)
        options = self._with_legend(legend)
        try:
            return self._as_answer(puzzle, answer, options)
        except BadInputError as error:
            raise type(error)("in the answer, " + str(error)) from None

    def _as_answer(self, puzzle: AnyPuzzle, answer: object, options: Options) -> AnyGrid:
        """An answer may be in the legend's symbols, or in Lampline's own, as `solve` prints it."""
        if options.legend:
            with suppress(BadInputError):
                return self._answer(puzzle, as_text(answer), Options(legend=options.legend))
        try:
            grid = self._from_record({"grid": answer}, None, Options()).grid
        except BadInputError:
            grid = self._answer(puzzle, as_text(answer), Options())
        check_same_size(puzzle, grid)
        return grid


def _refused_once(entries: Entries) -> Entries:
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
