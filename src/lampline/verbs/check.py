"""The verb `check`."""

import re
from collections.abc import Iterator

from lampline.formats.entries import BadEntry, Entries, Entry
from lampline.formats.lines import quoted
from lampline.model.options import option
from lampline.model.results import Verdict
from lampline.verbs import WRITTEN
from lampline.verbs.answers import Answer, Outcome, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import Question

_ANSWER_KEY = "(?i)answer|solution|solved|bulbs|response"


class Check(Question[Verdict]):
    """Judge an answer, and name every rule that it breaks.

    The answer is ANSWER (text, a file, or - for standard input), else the record's solution, else the marks.
    It may be a grid in any format, or a Light Up's bulbs: "r1c4 r2c2", or "[[0, 3], [1, 1]]" from 0.
    """

    FIELDS = ("ok", "faults")

    answer: bytes | None = option(None, "", "ANSWER")

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        return super().replies(map(self._warned, entries) if self.answer is None else entries, job)

    def _warned(self, entry: Entry | BadEntry) -> Entry | BadEntry:
        """The entry, with a warning if it has no answer. A board without an open cell is its own answer."""
        if isinstance(entry, BadEntry) or entry.solution is not None or entry.puzzle.has_marks:
            return entry
        open_cell = self.genre.blank(1, 1, True).grid[0][0]
        if any(open_cell in row for row in entry.puzzle.grid):
            keys = [key for key in entry.record or () if key not in WRITTEN and re.search(_ANSWER_KEY, key)]
            advice = f"; to judge the key {quoted(keys[0])}, rename it to 'solution'" if keys else ""
            entry.warnings += ("no answer was found, so the board is judged as it stands" + advice,)
        return entry

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[Verdict]]:
        answer = entry.solution
        if self.answer is not None:
            answer = self.genre.formats.read_answer(entry.puzzle, self.answer, self.legend)
        verdict = self.genre.check(entry.puzzle, answer)
        outcome = Outcome.ANSWERED if verdict.ok else Outcome.NO_SOLUTION
        yield Answer(verdict, {"ok": verdict.ok, "faults": verdict.faults}, outcome)

    def as_text(self, entry: Entry, result: Verdict, job: Job) -> str:
        return "\n".join(f"{fault.rule}: {fault.text}" for fault in result.faults) or "Correct."
