"""Puts one question to every puzzle of an input, in order, and prints the answers."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from lampline.cli.inputs import entries_of
from lampline.cli.options import Call
from lampline.cli.output import Output, open_output, saving
from lampline.formats.entries import BadEntry, Entry
from lampline.model.errors import BadInputError, NoSolutionError
from lampline.runtime import progress
from lampline.service.answers import UNANSWERABLE, Answer, Outcome, Question, ResultT, error_record, to_json

NO_OUTPUT = "No Output."

ShownT = TypeVar("ShownT")


class Printed(NamedTuple):
    """What one answer comes to. It is made by a worker, and shown or saved where the command was typed."""

    out: str | None
    notes: Sequence[str] = ()
    outcome: Outcome = Outcome.ANSWERED
    notice: str | None = None
    file: tuple[Path, bytes] | None = None


@dataclass(frozen=True)
class Batch(Generic[ResultT]):
    call: Call
    question: Question[ResultT]
    text: Callable[[Entry, ResultT], str | None]
    """A result without `--json`. It is sent to other processes, so it cannot be a lambda."""
    spaced: bool = False
    """Whether answers of one line are grids too, and so need a blank line between them."""

    def run(self, entries: Iterator[Entry | BadEntry | str] | None = None) -> Outcome:
        """A string among the entries is an answer that is ready to print."""
        entries = entries or entries_of(self.call)
        outcomes = {Outcome.ANSWERED}
        # A reader that closes the pipe has all that it wants, but the status still says what was found.
        with suppress(BrokenPipeError), open_output() as output:
            if not self.call.is_parallel:
                self._print(map(self._printed, entries), output, outcomes)
            else:
                from lampline.runtime.executors import open_executor, ordered_map

                with open_executor(self.call.jobs, self.call.scheduler) as executor:
                    self._print(ordered_map(self._printed_at_once, entries, executor), output, outcomes)
        return max(outcomes)

    def _print(self, puzzles: Iterable[Iterable[Printed]], output: Output, outcomes: set[Outcome]) -> None:
        started, last_was_tall, noticed = False, False, set()
        shows_progress = sys.stderr.isatty()
        for done, printed in enumerate(puzzles):
            if done and shows_progress:
                progress.report("Puzzles", done)
            for out, notes, outcome, notice, file in printed:
                outcomes.add(outcome)
                if file:
                    with saving(file[0]) as stream:
                        stream.write(file[1])
                if out is not None:
                    tall = not self.call.as_json and (self.spaced or "\n" in out)
                    # A blank line keeps grids apart, so that they can be read back.
                    output.print(f"\n{out}" if started and (tall or last_was_tall) else out)
                    started, last_was_tall = True, tall
                for note in notes:
                    output.note(note)
                if notice and notice not in noticed:
                    noticed.add(notice)
                    output.note(notice)

    def _printed(self, entry: Entry | BadEntry | str) -> Iterator[Printed]:
        if isinstance(entry, str):
            yield Printed(entry)
            return
        if isinstance(entry, BadEntry):
            yield self._refusal(entry)
            return
        if entry.warnings:
            yield Printed(None, [f"{_place(entry)}warning: {text}" for text in entry.warnings])
        try:
            for answer in self.question.answers(entry, self.call.limits):
                yield self._shown(entry, answer, self.text)
        except BadInputError as error:
            yield self._refusal(BadEntry(entry.line, str(error), entry.puzzle.id, kept=entry.kept))
        except UNANSWERABLE as error:
            text = NO_OUTPUT if isinstance(error, NoSolutionError) else None
            yield self._shown(entry, self.question.unanswered(error), lambda *_: text)

    def _printed_at_once(self, entry: Entry | BadEntry | str) -> list[Printed]:
        return list(self._printed(entry))

    def _shown(
        self, entry: Entry, answer: Answer[ShownT], text: Callable[[Entry, ShownT], str | None]
    ) -> Printed:
        if self.call.as_json:
            return Printed(to_json(answer.record(entry)), (), answer.outcome, file=answer.file)
        notes = [_place(entry) + answer.note] if answer.note else ()
        return Printed(text(entry, answer.result), notes, answer.outcome, answer.notice, answer.file)

    def _refusal(self, entry: BadEntry) -> Printed:
        out = to_json(error_record(entry)) if self.call.as_json else None
        return Printed(out, [_place(entry) + entry.error], Outcome.BAD_INPUT)


def as_it_is(entry: Entry, text: str) -> str:
    return text


def _place(entry: Entry | BadEntry) -> str:
    return f"line {entry.line}: " if entry.line > 1 else ""
