"""The verb `grade`."""

from collections.abc import Iterator

from lampline.formats.entries import Entry
from lampline.model import steps
from lampline.verbs.answers import Answer
from lampline.verbs.job import Job
from lampline.verbs.verb import Question


class Grade(Question[steps.Grade]):
    """Say how hard a puzzle with one solution is.

    Prints the least level that solves it, a finer score, and the techniques used.
    """

    FIELDS = ("grade", "score", "techniques")

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[steps.Grade]]:
        grade = self.genre.grade(entry.puzzle, **job.limits)
        yield Answer(
            grade, {"grade": grade.grade, "score": grade.score, "techniques": dict(grade.techniques)}
        )

    def as_text(self, entry: Entry, result: steps.Grade, job: Job) -> str:
        used = ", ".join(f"{technique} x{count}" for technique, count in reversed(result.techniques))
        return f"{result.grade} {result.score:.2f}" + (f" ({used})" if used else "")
