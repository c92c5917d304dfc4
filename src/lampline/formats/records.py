"""JSON records: what both kinds read and write alike."""

import json
import sys
from collections.abc import Callable, Iterator
from math import isfinite
from typing import Any

from lampline.formats.codec import Codec, Found, Options
from lampline.formats.entries import BadEntry, Entry, RawRecord
from lampline.formats.lines import quoted
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId, Record

Builder = Callable[[RawRecord, PuzzleId, Options], Found]
Follower = Callable[[str, Options], Entry | BadEntry | None]


def _finite(number: str) -> float | None:
    """JSON has no infinity and no NaN, so they are read as null."""
    return value if isfinite(value := float(number)) else None


decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite).raw_decode
"""orjson reads faster, but with AVX-512, at which many Xeons slow their clock by a fifth."""


def entries(
    kind: str, build: Builder, follow: Follower, text: list[str], line: int, options: Options
) -> list[Entry | BadEntry]:
    """The records of one piece: as a rule just one, but a list of them, or several on a line, will do."""
    return [_entry(kind, build, follow, record, line, options) for record in _values(text)]


def _values(text: list[str]) -> list[object]:
    whole = "\n".join(text).strip(" \t\n,")
    found, end = [], 0
    try:
        while end < len(whole):
            value, end = decode(whole, end)
            found += value if type(value) is list and value and type(value[0]) is dict else [value]
            while end < len(whole) and whole[end] in " \t\n,":
                end += 1
    except json.JSONDecodeError as error:
        place = f"column {error.colno}" + (f" of its line {error.lineno}" if len(text) > 1 else "")
        raise BadInputError(f"the record is not JSON: {error.msg.removesuffix(' at')} at {place}") from None
    except RecursionError:
        raise BadInputError("the record is nested too deeply") from None
    except ValueError:
        raise BadInputError("the record holds a number of too many digits") from None
    return found


def _entry(
    kind: str, build: Builder, follow: Follower, record: object, line: int, options: Options
) -> Entry | BadEntry:
    if type(record) is not dict:
        return BadEntry(line, 'a record is a JSON object such as {"grid": [...]}', is_foreign=True)
    entry = _read(kind, build, follow, record, line, options)
    entry.record = record
    return entry


def _read(
    kind: str, build: Builder, follow: Follower, record: RawRecord, line: int, options: Options
) -> Entry | BadEntry:
    """An earlier verb's error record is passed along."""
    id = record.get("id")
    if id is not None and type(id) not in (str, int):
        id = json.dumps(id)
    if "grid" not in record and type(record.get("error")) is str:
        return BadEntry(record["line"] if type(record.get("line")) is int else line, record["error"], id)
    if record.get("kind") not in (kind, None):
        return BadEntry(line, f"the record's kind is {quoted(str(record['kind']))}, not {kind!r}", id)
    if "grid" not in record:
        return _linked(follow, record, line, id, options)
    try:
        puzzle, solution, warnings = build(record, id, options)
    except BadInputError as error:
        return BadEntry(line, str(error), id)
    return Entry(puzzle, "json", line, solution, warnings)


def _linked(
    follow: Follower, record: RawRecord, line: int, id: PuzzleId, options: Options
) -> Entry | BadEntry:
    """The one puzzle that the links among a record's values hold."""
    found: dict[AnyGrid, Entry] = {}
    error = 'the record has no "grid", and no link to a puzzle'
    for text in _strings(record):
        if isinstance(entry := follow(text, options), Entry):
            found.setdefault(entry.puzzle.bare().grid, entry)
        elif entry and "?" in text:
            error = 'the record has no "grid", and ' + entry.error
        if len(found) > 1:
            return BadEntry(line, 'the record has no "grid", and links to several puzzles', id)
    for entry in found.values():
        if id is not None:
            object.__setattr__(entry.puzzle, "id", id)  # It was made just now, and nobody else holds it.
        return Entry(entry.puzzle, "json", line, entry.solution, entry.warnings)
    return BadEntry(line, error, id, is_foreign=True)


def _strings(record: RawRecord) -> Iterator[str]:
    values: list[object] = [record]
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value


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
