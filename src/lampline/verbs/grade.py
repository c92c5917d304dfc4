"""The verb `grade`."""

from collections.abc import Iterator, Sequence

from lampline.formats.entries import Entry
from lampline.model import steps
from lampline.verbs.answers import Answer
from lampline.verbs.job import Job
from lampline.verbs.verb import Question

SIGNS, MOST_SIGNS = ".mHX!", 100


class Grade(Question[steps.Grade]):
    """Say how hard a puzzle with one solution is.

    Prints the least level that solves it, a finer score, and the techniques used. Last comes the path, with
    the level of each step in turn: . for easy, m for medium, H for hard, X for expert and ! for extreme.
    """

    FIELDS = ("grade", "score", "techniques", "path")

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[steps.Grade]]:
        grade = self.genre.grade(entry.puzzle, **job.limits)
        found = grade.grade, grade.score, dict(grade.techniques), grade.path
        yield Answer(grade, dict(zip(self.FIELDS, found, strict=True)))

    def as_text(self, entry: Entry, result: steps.Grade, job: Job) -> str:
        used = ", ".join(f"{technique} x{count}" for technique, count in reversed(result.techniques))
        text = f"{result.grade} {result.score:.2f}"
        if not used:
            return text
        # In a file or a pipe, each puzzle keeps to one line.
        return ("\n" if job.columns else " ").join([f"{text} ({used})", f"path {_strip(result.path)}"])


def _strip(path: Sequence[steps.Level]) -> str:
    """A sign for each step. On a long path, each stands for the hardest of a few."""
    levels, each = list(map(steps.LEVELS.index, path)), -(-len(path) // MOST_SIGNS)
    signs = "".join(SIGNS[max(levels[start : start + each])] for start in range(0, len(levels), each))
    return signs + f" ({each} steps a sign)" * (each > 1)
