"""Runs a verb over every puzzle of an input, in order, and prints its answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from lampline.cli.output import Output, open_output, to_json
from lampline.cli.status import Exit, describe, exit_for
from lampline.formats.entries import BadEntry, Entry
from lampline.model.errors import BadInputError, LimitError, ManySolutionsError, NoSolutionError
from lampline.runtime import progress

NO_OUTPUT = "No Output."


class Answer(NamedTuple):
    """What a verb has to say of one puzzle."""

    fields: dict[str, Any]
    """What `--json` adds to the puzzle's record."""
    text: Callable[[], str] | None
    """What is printed without `--json`. It is worked out only then."""
    exit: Exit = Exit.ANSWERED
    note: str | None = None
    """A remark on standard error, without `--json`."""


class Printed(NamedTuple):
    out: str | None
    notes: Sequence[str]
    exit: Exit


@dataclass(frozen=True)
class Batch:
    """`answers` is sent to other processes, so it is a module's function or a `partial` of one."""

    answers: Callable[[Entry], Iterable[Answer]]
    unknown: tuple[str, ...]
    """The verb's fields, which are null when it could not answer."""
    as_json: bool
    spaced: bool = False
    """Whether answers of one line are grids too, and so need a blank line between them."""

    def run(
        self, entries: Iterable[Entry | BadEntry], jobs: int | None = None, scheduler: str | None = None
    ) -> Exit:
        with open_output() as output:
            if (jobs or 1) == 1 and not scheduler:
                return self._print(map(self.printed, entries), output)
            from lampline.runtime.executors import open_executor, ordered_map

            with open_executor(jobs, scheduler) as executor:
                return self._print(ordered_map(self.printed_at_once, entries, executor), output)

    def _print(self, puzzles: Iterable[Iterable[Printed]], output: Output) -> Exit:
        worst, started, last_was_tall = Exit.ANSWERED, False, False
        for done, printed in enumerate(puzzles):
            if done:
                progress.report("Puzzles", done)
            for out, notes, exit in printed:
                if out is not None:
                    tall = not self.as_json and (self.spaced or "\n" in out)
                    # A blank line keeps grids apart, so that they can be read back.
                    output.print(f"\n{out}" if started and (tall or last_was_tall) else out)
                    started, last_was_tall = True, tall
                for note in notes:
                    output.note(f"lampline: {note}")
                worst = max(worst, exit)
        return worst

    def printed(self, entry: Entry | BadEntry) -> Iterator[Printed]:
        if isinstance(entry, BadEntry):
            yield self._refusal(entry)
            return
        if entry.warnings:
            yield Printed(None, [f"{_place(entry)}warning: {text}" for text in entry.warnings], Exit.ANSWERED)
        try:
            for answer in self.answers(entry):
                yield self._shown(entry, answer)
        except BadInputError as error:
            yield self._refusal(BadEntry(entry.line, str(error), entry.puzzle.id))
        except (LimitError, MemoryError, NoSolutionError, ManySolutionsError) as error:
            yield self._shown(entry, self._unanswered(error))

    def printed_at_once(self, entry: Entry | BadEntry) -> list[Printed]:
        return list(self.printed(entry))

    def _shown(self, entry: Entry, answer: Answer) -> Printed:
        if self.as_json:
            return Printed(to_json(entry.puzzle.record() | answer.fields), (), answer.exit)
        notes = [_place(entry) + answer.note] if answer.note else []
        return Printed(answer.text() if answer.text else None, notes, answer.exit)

    def _unanswered(self, error: Exception) -> Answer:
        fields: dict[str, Any] = dict.fromkeys(self.unknown)
        if isinstance(error, NoSolutionError):
            return Answer(fields | {"status": "none"}, lambda: NO_OUTPUT, exit_for(error), str(error))
        if isinstance(error, ManySolutionsError):
            return Answer(fields | {"status": "multiple"}, None, exit_for(error), str(error))
        return Answer(
            fields | {"status": "unknown", "limit": describe(error)}, None, Exit.LIMIT, describe(error)
        )

    def _refusal(self, entry: BadEntry) -> Printed:
        record = {"line": entry.line, "error": entry.error} | ({} if entry.id is None else {"id": entry.id})
        return Printed(
            to_json(record) if self.as_json else None, [_place(entry) + entry.error], Exit.BAD_INPUT
        )


def _place(entry: Entry | BadEntry) -> str:
    return f"line {entry.line}: " if entry.line > 1 else ""


def lone_entry(entries: Iterable[Entry | BadEntry]) -> tuple[bool, Iterable[Entry | BadEntry]]:
    """Whether an input holds just one puzzle, and that input again."""
    source = iter(entries)
    head = [entry for _, entry in zip(range(2), source, strict=False)]
    return len(head) == 1, chain(head, source)
