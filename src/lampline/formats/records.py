"""JSON records: what both kinds read and write alike."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice
from math import isfinite
from typing import Any, NamedTuple

from lampline.formats.codec import Codec, Detector, Options
from lampline.formats.columns import PUZZLE_KEY
from lampline.formats.entries import BadEntry, Entries, Entry, RawRecord, only_entry
from lampline.formats.lines import as_text, quoted
from lampline.formats.pieces import SHORTEST_FLAT_BOARD, is_whole_record
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId, Record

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
    read: Callable[[str], Entries]
    read_answer: Callable[[AnyPuzzle, object], AnyGrid]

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
                entry = Entry(self.build(record, id, self.options), "json", line)
            else:
                entry = self._respelled(record, id, line)
            if (solution := record.get("solution")) is not None:
                self._add_solution(entry, solution, is_sure="grid" in record and not self.options.field)
        except BadInputError as error:
            return BadEntry(line, str(error), id, is_foreign="grid" not in record, record=record)
        entry.record = record
        return entry

    def _respelled(self, record: RawRecord, id: PuzzleId, line: int) -> Entry:
        """A record whose puzzle is in some other format."""
        found = only_entry(self.read(as_text(record["grid"]))) if "grid" in record else self._linked(record)
        own = found.puzzle.record() | record | {"grid": found.puzzle.grid}
        puzzle = self.build(own, found.puzzle.id if id is None else id, self.options)
        return Entry(puzzle, "json", line, found.solution, found.warnings)

    def _add_solution(self, entry: Entry, solution: object, is_sure: bool) -> None:
        """In a record that is not Lampline's own, the key may mean something else."""
        try:
            entry.solution = self.read_answer(entry.puzzle, solution)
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
            entry = next(self.read(text)) if is_line and self.table.opened_by(text) else None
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
        entries = {key: next(self.read(text)) for key, text in texts.items() if "{" not in text}
        boards = [key for key, entry in entries.items() if type(entry) is Entry and entry.puzzle.height > 2]
        boards += [key for key in keys if re.search(PUZZLE_KEY, key)]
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


def _items(value: object) -> Iterator[tuple[str, Any]]:
    """Each value at any depth, after its key. That of a list's item is empty."""
    items: list[tuple[str, Any]] = [("", value)]
    while items:
        yield (item := items.pop())
        if type(inner := item[1]) in (dict, list):
            items += reversed(inner.items() if type(inner) is dict else [("", one) for one in inner])


def _under(field: str, value: Any) -> list[RawRecord]:
    """A record for each puzzle under this key."""
    return [
        holder | {"kind": None, "grid": puzzle, field: puzzle}
        for holder in _holders(field, value)
        for puzzle in _each_of(holder[field])
    ]


def _holders(field: str, value: Any) -> list[RawRecord]:
    """Each object with this key, over the keys of those round it alone. A table's key is its default id."""
    if type(value) is not dict:
        return [holder for item in value for holder in _holders(field, item)] if type(value) is list else []
    found = [value] if field in value else []
    inner = {key: _holders(field, item) for key, item in value.items()}
    if not found and len(holders := list(chain(*inner.values()))) == 1:
        return [value | holders[0]]
    for key, holders in inner.items():
        found += [{"id": key} | holders[0]] if len(holders) == 1 and type(value[key]) is dict else holders
    return found


def _each_of(value: Any) -> list[object]:
    """A list of records, links or typed grids is a puzzle each. Any other value is one."""
    first = value[0] if type(value) is list and value else None
    return value if type(first) is dict or (type(first) is str and re.search("[/:\n]", first)) else [value]


def _fields(value: Any) -> Record:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


_encode = json.JSONEncoder(separators=(",", ":"), default=_fields, check_circular=False).encode

if sys.platform == "emscripten":  # orjson has no build for the browser.
    to_json = _encode
else:
    import orjson

    def to_json(value: object) -> str:
        """One line of ASCII. A dataclass becomes an object of its fields."""
        try:
            return orjson.dumps(value).decode("ascii")
        except (TypeError, UnicodeError):
            # orjson is five times as fast, but has no escapes or long integers.
            return _encode(value)


def write(puzzle: AnyPuzzle, solution: AnyGrid | None) -> str:
    return to_json(puzzle.record() | ({} if solution is None else {"solution": solution}))


JSON = Codec[AnyPuzzle, AnyGrid](None, write, write)
