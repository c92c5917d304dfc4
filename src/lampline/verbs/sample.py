"""The verb `sample`."""

from collections.abc import Iterator

from lampline.formats.entries import Entry
from lampline.model.messages import named
from lampline.model.options import Natural, option
from lampline.model.puzzle import AnyGrid
from lampline.verbs.answers import Answer
from lampline.verbs.job import Job
from lampline.verbs.verb import FROM_MARKS, SEED, Question


class Sample(Question[AnyGrid]):
    """Print random solutions, each as likely as any other."""

    FIELDS = ("solution",)

    count: Natural = option(1, "How many.")
    seed: int | None = SEED
    fast: bool = option(False, "Give up uniformity, to work at any size.")
    from_marks: bool = FROM_MARKS

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[AnyGrid]]:
        notice = (
            "with " + named("fast", True) + ", solutions are random but not uniform" if self.fast else None
        )
        for solution in self.genre.sample(
            entry.puzzle,
            count=self.count,
            seed=self.seed,
            fast=self.fast,
            from_marks=self.from_marks,
            **job.limits,
        ):
            yield Answer(solution, {"solution": solution, "uniform": not self.fast}, notice=notice)

    def as_text(self, entry: Entry, result: AnyGrid, job: Job) -> str:
        return self.genre.formats.write_answer(entry, result)
