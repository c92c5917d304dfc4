"""The verb `count`."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

from lampline.formats.entries import Entries, Entry
from lampline.model.messages import named
from lampline.model.options import MEANDERS, option
from lampline.model.puzzle import Record
from lampline.verbs.answers import Answer, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import FROM_MARKS, Question


class Count(Question[str]):
    """Print the exact number of solutions."""

    FIELDS = ("count",)

    up_to_symmetry: bool = option(False, "Count turned and mirrored copies as one.", genres=MEANDERS)
    checkpoint: Path | None = option(
        None,
        "Save the work here as it goes, and resume from here.",
        metavar="DIR",
        read=lambda name: Path(name).absolute(),  # A cluster's workers are in other folders.
    )
    from_marks: bool = FROM_MARKS

    threads: int | None = None
    executor: Executor | None = None

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        if not (job.jobs or job.scheduler):
            yield from super().replies(entries, job)
            return
        # Whether a second puzzle follows is not known until it comes, so the first has all the workers.
        with replace(job, jobs=None).executor() as executor:
            first = replace(self, threads=job.jobs, executor=executor)
            yield from first.replies(islice(entries, 1), job.serial())
        for second in entries:
            yield from Question.replies(replace(self, threads=1), chain([second], entries), job)

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[str]]:
        number = self.genre.count(
            entry.puzzle,
            from_marks=self.from_marks,
            checkpoint=self.checkpoint,
            jobs=self.threads,
            executor=self.executor,
            **self.own(self.genre, "up_to_symmetry"),
            **job.limits,
        )
        count = str(Decimal(number))  # Unlike an int, a Decimal turns into text at any length.
        fields: Record = {"count": count}
        if self.up_to_symmetry:
            fields["up_to_symmetry"] = True
        if not entry.puzzle.has_marks:
            yield Answer(count, fields)
            return
        note = "this counts the solutions that agree with the marks"
        if not self.from_marks:
            note = "this counts the puzzle's solutions and ignores the marks; " + named("from_marks", True)
            note += " counts the position's"
        yield Answer(count, fields | {"from_marks": self.from_marks}, note=note)
