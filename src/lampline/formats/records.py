"""JSON records: what both kinds read and write alike."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat
from math import isfinite
from typing import Any, NamedTuple

from lampline.formats.codec import Codec, Detector, Options
from lampline.formats.columns import PUZZLE_KEY
from lampline.formats.entries import BadEntry, Entries, Entry, RawRecord, only_entry
from lampline.formats.lines import as_text, quoted
from lampline.formats.pieces import SHORTEST_FLAT_BOARD, is_whole_record
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId
from lampline.runtime.json_text import to_json

MOST_KEYS_TRIED = 50


def _finite(number: str) -> float | None:
    """JSON has no infinity and no NaN, so they are read as null."""
    return value if isfinite(value := float(number)) else None


decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite).raw_decode
"""orjson reads faster, but with AVX-512, at which many Xeons slow their clock by a fifth."""


class Reader(NamedTuple):
    """Reads the records of one kind, whose table supplies the three functions."""

    kind: str
    table: Detector
    options: Options
    build: Callable[[RawRecord, PuzzleId, Options], AnyPuzzle]
    each: Callable[[str, Options], Entries]
    as_answer: Callable[[AnyPuzzle, object, Options], AnyGrid]

    def entries(self, text: list[str], start: int) -> list[Entry | BadEntry]:
        """The puzzles of JSON Lines or of one value. A list of records, or several on a line, will do."""
        entries: list[Entry | BadEntry] = []
        field = self.options.field
        for line, source in enumerate(text if is_whole_record(text[0]) else ["\n".join(text)], start):
            try:
                for value in _values(source):
                    for record in (field and _under(field, value)) or (value,):
                        entries.append(self._entry(record, line))
            except (BadInputError, RecursionError) as error:
                cause = str(error) if isinstance(error, BadInputError) else "the record is nested too deeply"
                entries.append(BadEntry(line, cause, is_foreign=True))
        return entries

    def _entry(self, record: Any, line: int) -> Entry | BadEntry:
        if type(record) is not dict:
            return BadEntry(line, 'a record is a JSON object such as {"grid": [...]}', is_foreign=True)
        id = record.get("id")
        if type(id) not in (str, int) and id is not None:
            id = json.dumps(id)
        if "grid" not in record and type(record.get("error")) is str:  # An earlier verb's, to pass along.
            line = record["line"] if type(record.get("line")) is int else line
            return BadEntry(line, record["error"], id, record=record)
        try:
            if record.get("kind") not in (None, self.kind):
                raise BadInputError(f"the record's kind is {quoted(str(record['kind']))}, not {self.kind!r}")
            if (field := self.options.field) and field not in record:
                raise BadInputError(f"the record has no key {quoted(field)}" + self._advice(record))
            if _is_native(record, self.options):
                entry = Entry(self.build(record, id, self.options))
            else:
                entry = self._respelled(record, id)
            if (solution := record.get("solution")) is not None:
                self._add_solution(entry, solution, is_sure="grid" in record and not self.options.field)
        except BadInputError as error:
            return BadEntry(line, str(error), id, is_foreign="grid" not in record, record=record)
        entry.format, entry.line, entry.record = "json", line, record
        return entry

    def _read(self, text: str) -> Entries:
        """The puzzles of one value."""
        format = None if self.options.format == "json" else self.options.format
        return self.each(text, self.options._replace(field=None, format=format))

    def _respelled(self, record: RawRecord, id: PuzzleId) -> Entry:
        """A record whose puzzle is in some other format."""
        entry = only_entry(self._read(as_text(record["grid"]))) if "grid" in record else self._linked(record)
        own = entry.puzzle.record() | record | {"grid": entry.puzzle.grid}
        entry.puzzle = self.build(own, entry.puzzle.id if id is None else id, self.options)
        return entry

    def _add_solution(self, entry: Entry, solution: object, is_sure: bool) -> None:
        """In a record that is not Lampline's own, the key may mean something else."""
        try:
            entry.solution = self.as_answer(entry.puzzle, solution, self.options)
        except BadInputError as error:
            if is_sure:
                raise BadInputError("in the solution, " + str(error)) from None
            entry.warnings += ("the solution is left out: " + str(error),)

    def _linked(self, record: RawRecord) -> Entry:
        """The one puzzle that the links among a record's values hold."""
        found: dict[AnyGrid, Entry] = {}
        error = "no link to a puzzle"
        for _, text in _items(record):
            is_line = type(text) is str and re.fullmatch(r"[^/:\n{]*+[/:].*+\s*+", text)
            entry = next(self._read(text)) if is_line and self.table.opened_by(text) else None
            if isinstance(entry, Entry):
                found.setdefault(entry.puzzle.bare().grid, entry)
            elif entry and "?" in text:
                error = entry.error
        if len(found) == 1:
            return found.popitem()[1]
        error = "links to several puzzles" if found else error
        raise BadInputError('the record has no "grid", and ' + error + self._advice(record))

    def _advice(self, record: RawRecord) -> str:
        """The key to try: the first whose value reads as a board, or else is named like one."""
        values = {key: value for key, value in _items(record) if key and type(value) in (str, list)}
        keys = [key for key in islice(values, MOST_KEYS_TRIED) if not re.search("(?i)solution|answer", key)]
        texts = {key: as_text(_each_of(values[key])[0]) for key in keys}
        entries = {key: next(self._read(text)) for key, text in texts.items() if "{" not in text}
        boards = [key for key, entry in entries.items() if type(entry) is Entry and entry.puzzle.height > 2]
        boards += [key for key in sorted(keys, key=len) if re.search(PUZZLE_KEY, key)]
        return "; try " + named("field", boards[0][:50]) if boards else ""


def _is_native(record: RawRecord, options: Options) -> bool:
    """Whether a record's grid is taken as it is, and not read as typed text would be."""
    grid = record.get("grid", "")
    if type(grid) is not list or not grid:
        return type(grid) not in (str, dict)  # A number or null is refused, as no board of one cell.
    if options.legend or options.field or (options.one_is_hole and "kind" not in record):
        return False
    if type(grid[0]) is str and len(grid[0]) == 1:  # A column, or else a flat list of cells.
        return not options.width and ("kind" in record or len(grid) < SHORTEST_FLAT_BOARD)
    return type(grid[0]) is not int


def _values(text: str) -> list[object]:
    whole, end = text.strip(" \t\n,"), 0
    found: list[object] = []
    try:
        while end < len(whole):
            value, end = decode(whole, end)
            found += value if type(value) is list and value and type(value[0]) is dict else (value,)
            while end < len(whole) and whole[end] in " \t\n,":
                end += 1
    except json.JSONDecodeError as error:
        place = f"column {error.colno}" + (f" of its line {error.lineno}" if "\n" in whole else "")
        raise BadInputError(f"the record is not JSON: {error.msg.removesuffix(' at')} at {place}") from None
    except ValueError:
        raise BadInputError("the record holds a number of too many digits") from None
    return found


def _items(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each value at any depth, after its key. That of a list's item is empty."""
    yield key, value
    if type(value) in (dict, list):
        for name, item in value.items() if type(value) is dict else zip(repeat(""), value):
            yield from _items(item, name)


def _under(field: str, value: Any) -> list[RawRecord]:
    """A record for each puzzle under this key, over the keys of the objects that hold it alone."""
    if type(value) is not dict:
        return [record for item in value for record in _under(field, item)] if type(value) is list else []
    puzzles = _each_of(value[field]) if field in value else []
    found = [value | {"kind": None, "grid": puzzle, field: puzzle} for puzzle in puzzles]
    inner = {key: _under(field, item) for key, item in value.items()}
    if not found and len(records := list(chain(*inner.values()))) == 1:
        return [value | records[0]]
    for key, records in inner.items():  # In a table of records, the key is the default id.
        found += [{"id": key} | records[0]] if len(records) == 1 and type(value[key]) is dict else records
    return found


def _each_of(value: Any) -> list[object]:
    """A list of records, links or typed grids is a puzzle each. Any other value is one."""
    first = value[0] if type(value) is list and value else None
    return value if type(first) is dict or (type(first) is str and re.search("[/:\n]", first)) else [value]


def write(puzzle: AnyPuzzle, solution: AnyGrid | None) -> str:
    return to_json(puzzle.record() | ({} if solution is None else {"solution": solution}))


JSON = Codec[AnyPuzzle, AnyGrid](None, write, write)
