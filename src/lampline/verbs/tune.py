"""The verb `tune`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lampline.formats.entries import Entry
from lampline.model.errors import BadInputError
from lampline.model.options import Positive, option
from lampline.model.puzzle import Record
from lampline.model.steps import Aim, Tuned, unless_empty
from lampline.verbs.answers import Answer
from lampline.verbs.job import Job
from lampline.verbs.verb import SEED, Question

MOST_EDITS_NAMED = 200


class Tune(Question[Tuned[Any, Any]]):
    """Make a few edits that leave one solution, at a grade.

    It mends a draft, or makes a puzzle harder or easier. The new puzzle is printed, and its edits go to
    standard error. They change numbers, given tiles or holes, and add blocks only where numbers cannot do.
    """

    FIELDS = ("edits",)

    grade: Aim | None = option(
        None, "The grade to reach, or a score that is higher or lower by at least 0.1. By default, any."
    )
    count: Positive = option(1, "How many choices, with the fewest edits first.")
    seed: int | None = SEED

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[Tuned[Any, Any]]]:
        entry.puzzle = old = entry.puzzle.bare()  # The marks belong to the old puzzle.
        choices = self.genre.tune(old, grade=self.grade, count=self.count, seed=self.seed, **job.limits)
        for tuned in choices:
            text = self._in_words(entry, tuned)
            found: Record = {"edits": tuned.edits, "text": text, "solution": tuned.solution}
            found |= {"grade": tuned.grade, "score": tuned.score} | unless_empty(limit=tuned.limit)
            note = f"{tuned.grade} {tuned.score:.2f}: {text}"
            if tuned is choices[-1] and tuned.limit:
                note += f". There may be better choices, but {tuned.limit}"
            elif tuned is choices[-1] and tuned.edits and len(choices) < self.count:
                note += ". No other choice was found"
            yield Answer(tuned, tuned.puzzle.record() | found, note=note)

    def as_text(self, entry: Entry, result: Tuned[Any, Any], job: Job) -> str:
        """In the form that the old puzzle came in, so that the two can be compared. Else as a grid."""
        formats = self.genre.formats
        with suppress(BadInputError):  # That form is not written, or cannot hold this puzzle.
            if self.genre.name == "simpleloop" and entry.format == formats.grid:
                return formats.write(result.puzzle, "box").replace("\u00b7", ".")
            if entry.format != "json":
                return formats.write(result.puzzle, entry.format)
        return str(result.puzzle)

    def stands_apart(self, text: str) -> bool:
        return True

    def _in_words(self, entry: Entry, tuned: Tuned[Any, Any]) -> str:
        if len(tuned.edits) > MOST_EDITS_NAMED:
            return f"make {len(tuned.edits):,} edits"
        return self.genre.fix_in_words(entry.puzzle, tuned.edits) or "no edit is needed"
