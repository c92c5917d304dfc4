"""What a verb gives back, and how that becomes a record."""

from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from lampline.formats.entries import BadEntry, Entry
from lampline.model.errors import LimitError, ManySolutionsError, NoSolutionError
from lampline.model.messages import Spelling, worded
from lampline.model.puzzle import Record
from lampline.model.results import Status
from lampline.verbs import WRITTEN

ResultT = TypeVar("ResultT")

UNANSWERABLE = (LimitError, MemoryError, NoSolutionError, ManySolutionsError)
"""The errors that are nobody's mistake."""

NO_OUTPUT = "No Output."


class Outcome(IntEnum):
    """The numbers are the command's exit statuses."""

    ANSWERED = 0
    NO_SOLUTION = 1
    """Also a wrong answer, and too many solutions where exactly one is needed."""
    BAD_INPUT = 2
    LIMIT = 3


class Answer(NamedTuple, Generic[ResultT]):
    """What a verb has found for one puzzle."""

    result: ResultT
    fields: Record
    """The result in JSON."""
    outcome: Outcome = Outcome.ANSWERED
    note: str | None = None
    """A remark for a person, who does not see the fields."""
    notice: str | None = None
    """A remark that may hold for many puzzles of an input, and so is made once."""
    files: tuple[tuple[str, bytes], ...] = ()
    """Each with its name. They are saved where the command was typed, which need not be where it ran."""

    def record(self, entry: Entry, spelling: Spelling) -> Record:
        record: Record = entry.puzzle.record()
        if entry.solution is not None and "solution" not in self.fields:
            record["solution"] = entry.solution
        for key, value in entry.record.items() if entry.record else ():
            if key not in WRITTEN:
                record[key] = value
        if entry.warnings:
            earlier = record.get("warnings")
            warnings = [worded(warning, spelling) for warning in entry.warnings]
            record["warnings"] = earlier + warnings if isinstance(earlier, list) else warnings
        record |= self.fields
        return record


class Reply(NamedTuple):
    """What the command shows of an answer."""

    out: str | None
    notes: tuple[str, ...] = ()
    """For standard error."""
    outcome: Outcome = Outcome.ANSWERED
    stands_apart: bool = False
    """Whether it needs a blank line on each side, as a grid does to be read back."""
    notice: str | None = None
    files: tuple[tuple[str, bytes], ...] = ()
    status: object = None
    """That of the puzzle, if the verb has found it."""


def outcome_of(error: Exception) -> Outcome:
    if isinstance(error, LimitError | MemoryError):
        return Outcome.LIMIT
    return Outcome.NO_SOLUTION if isinstance(error, UNANSWERABLE) else Outcome.BAD_INPUT


def outcome_by(status: Status, limit: str | None) -> Outcome:
    return Outcome.LIMIT if limit else Outcome.NO_SOLUTION if status == "none" else Outcome.ANSWERED


def describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "the machine ran out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def error_record(entry: BadEntry, spelling: Spelling) -> Record:
    id = {} if entry.id is None else {"id": entry.id}
    kept = {key: value for key, value in (entry.record or {}).items() if key not in WRITTEN}
    return {**kept, "line": entry.line, "error": worded(entry.error, spelling), **id}
