"""The verb `check`."""

from collections.abc import Iterator

from lampline.formats.entries import Entry
from lampline.model.options import option
from lampline.model.results import Verdict
from lampline.verbs.answers import Answer, Outcome
from lampline.verbs.job import Job
from lampline.verbs.verb import Question


class Check(Question[Verdict]):
    """Judge an answer, and name every rule that it breaks.

    The answer is ANSWER (text, a file, or - for standard input), else the record's solution, else the marks.
    It may be a grid in any format, or a Light Up's bulbs: "r1c4 r2c2", or "[[0, 3], [1, 1]]" from 0.
    """

    FIELDS = ("ok", "faults")

    answer: bytes | None = option(None, "", "ANSWER")

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[Verdict]]:
        answer = entry.solution
        if self.answer is not None:
            answer = self.genre.formats.read_answer(entry.puzzle, self.answer, self.legend)
        verdict = self.genre.check(entry.puzzle, answer)
        outcome = Outcome.ANSWERED if verdict.ok else Outcome.NO_SOLUTION
        yield Answer(verdict, {"ok": verdict.ok, "faults": verdict.faults}, outcome)

    def as_text(self, entry: Entry, result: Verdict, job: Job) -> str:
        return "\n".join(f"{fault.rule}: {fault.text}" for fault in result.faults) or "Correct."
