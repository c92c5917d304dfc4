"""The verb `list`."""

from collections.abc import Iterator
from itertools import islice

from lampline.formats.entries import Entries, Entry
from lampline.model.errors import NoSolutionError
from lampline.model.options import Positive, option
from lampline.model.puzzle import AnyGrid
from lampline.verbs.answers import Answer, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import FROM_MARKS, Question


class List(Question[AnyGrid]):
    """Print every solution, each as soon as it is found.

    Without --limit, puzzles are taken one at a time whatever --jobs says, since a list may have no end.
    """

    FIELDS = ("solution",)

    limit: Positive | None = option(None, "Stop after N solutions of a puzzle.")
    from_marks: bool = FROM_MARKS

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        return super().replies(entries, job if self.limit else job.serial())

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[AnyGrid]]:
        found, solution = self.genre.solutions(entry.puzzle, from_marks=self.from_marks, **job.limits), None
        for solution in islice(found, self.limit):
            yield Answer(solution, {"solution": solution})
        if solution is None:
            raise NoSolutionError("the puzzle has no solution")

    def as_text(self, entry: Entry, result: AnyGrid, job: Job) -> str:
        return self.genre.formats.write_answer(entry, result)
