"""What every question gives back, and how that becomes JSON."""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from lampline.formats.entries import BadEntry, Entry
from lampline.kinds import Limits
from lampline.model.errors import LimitError, ManySolutionsError, NoSolutionError
from lampline.model.puzzle import Record

ResultT = TypeVar("ResultT")

UNANSWERABLE = (LimitError, MemoryError, NoSolutionError, ManySolutionsError)
"""The errors that are nobody's mistake."""


class Outcome(IntEnum):
    """The numbers are the command's exit statuses."""

    ANSWERED = 0
    NO_SOLUTION = 1
    """Also a wrong answer, and too many solutions where exactly one is needed."""
    BAD_INPUT = 2
    LIMIT = 3


class Answer(NamedTuple, Generic[ResultT]):
    result: ResultT
    fields: Record
    """The result in JSON."""
    outcome: Outcome = Outcome.ANSWERED
    note: str | None = None
    """A remark for a person, who does not see the fields."""
    notice: str | None = None
    """A remark that may hold for many puzzles of an input, and so is made once."""
    file: tuple[Path, bytes] | None = None

    def record(self, entry: Entry) -> Record:
        record = entry.puzzle.record()
        if entry.solution is not None and "solution" not in self.fields:
            record["solution"] = entry.solution
        if entry.kept:
            record |= entry.kept
        if entry.warnings:
            earlier = record.get("warnings")
            record["warnings"] = [*(earlier if isinstance(earlier, list) else ()), *entry.warnings]
        return record | self.fields


class Question(ABC, Generic[ResultT]):
    """A question about one puzzle. Each is a dataclass of its options, and can be sent to another process."""

    FIELDS: ClassVar[tuple[str, ...]]
    """The fields of its answer, which are null when there is none."""

    @abstractmethod
    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[ResultT]]:
        """One answer, or one for each solution that was asked for."""

    def unanswered(self, error: Exception) -> Answer[None]:
        """What stands for an answer after one of `UNANSWERABLE`."""
        fields: Record = dict.fromkeys(self.FIELDS)
        if outcome_of(error) is Outcome.LIMIT:
            fields |= {"status": "unknown", "limit": describe(error)}
        else:
            fields["status"] = "none" if isinstance(error, NoSolutionError) else "multiple"
        return Answer(None, fields, outcome_of(error), describe(error))


def outcome_of(error: Exception) -> Outcome:
    if isinstance(error, LimitError | MemoryError):
        return Outcome.LIMIT
    return Outcome.NO_SOLUTION if isinstance(error, UNANSWERABLE) else Outcome.BAD_INPUT


def describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "the machine ran out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def error_record(entry: BadEntry) -> Record:
    id = {} if entry.id is None else {"id": entry.id}
    return {**(entry.kept or {}), "line": entry.line, "error": entry.error, **id}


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
