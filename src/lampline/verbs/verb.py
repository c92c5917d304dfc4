"""What all verbs share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar, Generic

from lampline.formats.entries import BadEntry, Entries, Entry
from lampline.genre import AnyGenre
from lampline.model.errors import BadInputError, NoSolutionError
from lampline.model.grid import check_size
from lampline.model.messages import named, worded
from lampline.model.options import Positive, Request, option, options_of
from lampline.model.puzzle import Record
from lampline.runtime import progress
from lampline.runtime.json_text import to_json
from lampline.verbs.answers import (
    NO_OUTPUT,
    UNANSWERABLE,
    Answer,
    Outcome,
    Reply,
    ResultT,
    describe,
    error_record,
    outcome_of,
)
from lampline.verbs.job import Job

DOUBLES = option(True, "Allow no tile 7 or 8.", "--no-doubles", genres=("meander",))
FROM_MARKS = option(False, "Keep only solutions that agree with the marks.")
SEED: int | None = option(None, "Give the same output again. Random by default.")


def board_size(text: str) -> tuple[int, int]:
    """Width and height, from `WxH` or `N`."""
    if not (match := re.fullmatch(r"(\d{1,18})(?:[xX\u00d7](\d{1,18}))?", text.strip())):
        raise BadInputError(f"{text!r} is not a size such as 10 or 12x8")
    width, height = int(match[1]), int(match[2] or match[1])
    check_size(width, height)
    return width, height


class Verb(Request, ABC):
    """Its options are its fields, and its docstring is its help."""

    @abstractmethod
    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        """All that the command shows. The entries are read only as they are asked for."""

    def own(self, genre: AnyGenre, *names: str) -> dict[str, Any]:
        """Those of these options that the genre has, as keywords for its method."""
        offered = {field.name for field, _ in options_of(self, genre.name)}
        return {name: getattr(self, name) for name in names if name in offered}


class Question(Verb, Generic[ResultT]):
    """A verb that is put to each puzzle of an input. It can be sent to another process."""

    FIELDS: ClassVar[tuple[str, ...]] = ()
    """The fields of its answer that are null when there is none."""

    genre: AnyGenre
    puzzle: str | None = option(None, "", "PUZZLE")
    size: tuple[int, int] | None = option(
        None, "A blank board in place of PUZZLE.", metavar="WxH", read=board_size
    )
    format: str | None = option(
        None,
        lambda genre: f"Read this format, in place of detecting one: {', '.join(genre.formats.readable)}.",
        "--from",
        metavar="FORMAT",
        read=str.lower,
    )
    width: Positive | None = option(None, "Columns, for a form that has no size, such as a board to a line.")
    legend: str | None = option(None, "What a grid's symbols mean, as in 'white=W block=B' or 'hole=1'.")
    field: str | None = option(None, "Read the puzzles under this key of the JSON.", metavar="NAME")
    doubles: bool = DOUBLES

    @abstractmethod
    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[ResultT]]:
        """One answer, or one for each solution that was asked for."""

    def as_text(self, entry: Entry, result: ResultT, job: Job) -> str | None:
        """A result as it is printed without `--json`."""
        return str(result)

    def stands_apart(self, text: str) -> bool:
        return "\n" in text

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        for done, replies in enumerate(job.map(partial(self._replies_to, job), entries)):
            if done:
                progress.report("Puzzles", done)
            yield from replies

    def blanks(self) -> Entries:
        """The input that `size` stands for."""
        if self.puzzle is not None:
            raise BadInputError(named("size") + " stands for a blank board, so give it or a PUZZLE, not both")
        for size in filter(None, [self.size]):
            yield Entry(self.genre.blank(*size, self.doubles), format=self.genre.formats.grid)

    def _replies_to(self, job: Job, entry: Entry | BadEntry) -> Iterator[Reply]:
        if isinstance(entry, BadEntry):
            yield _refusal(entry, job)
            return
        if entry.warnings:
            yield Reply(None, tuple(_place(entry) + "warning: " + text for text in entry.warnings))
        try:
            for answer in self.answers(entry, job):
                yield self._reply(
                    entry, answer, None if job.json else self.as_text(entry, answer.result, job), job
                )
        except BadInputError as error:
            yield _refusal(BadEntry(entry.line, str(error), entry.puzzle.id, record=entry.record), job)
        except UNANSWERABLE as error:
            text = NO_OUTPUT if isinstance(error, NoSolutionError) else None
            yield self._reply(entry, self._unanswered(error, job), text, job)

    def _reply(self, entry: Entry, answer: Answer[Any], text: str | None, job: Job) -> Reply:
        _, fields, outcome, note, notice, files = answer
        status = fields.get("status")
        if job.json:
            return Reply(to_json(answer.record(entry, job.spelling)), (), outcome, False, None, files, status)
        notes = (_place(entry) + note,) if note else ()
        return Reply(text, notes, outcome, self.stands_apart(text or ""), notice, files, status)

    def _unanswered(self, error: Exception, job: Job) -> Answer[None]:
        fields: Record = dict.fromkeys(self.FIELDS)
        if outcome_of(error) is Outcome.LIMIT:
            fields |= {"status": "unknown", "limit": worded(describe(error), job.spelling)}
        else:
            fields["status"] = "none" if isinstance(error, NoSolutionError) else "multiple"
        return Answer(None, fields, outcome_of(error), describe(error))


def _refusal(entry: BadEntry, job: Job) -> Reply:
    out = to_json(error_record(entry, job.spelling)) if job.json else None
    return Reply(out, (_place(entry) + entry.error,), Outcome.BAD_INPUT)


def _place(entry: Entry | BadEntry) -> str:
    return f"line {entry.line}: " if entry.line > 1 else ""
