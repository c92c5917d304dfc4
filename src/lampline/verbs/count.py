"""The verb `count`."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

from lampline.formats.entries import Entries, Entry
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.options import MEANDERS, option
from lampline.model.puzzle import Record
from lampline.verbs.answers import Answer, Outcome, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import FROM_MARKS, Question, board_size

Size = tuple[int, int]
Table = dict[int, Size]
"""A range of sizes, each under the length of the side that varies."""


def size_or_table(text: str) -> Size | Table:
    if ".." not in text:
        return board_size(text)
    from lampline.generate.plan import sizes_of

    sizes = sizes_of(text)
    (width, height), (last_width, last_height) = sizes[0], sizes[-1]
    if width == last_width:
        return {size[1]: size for size in sizes}
    if height == last_height or (width, last_width) == (height, last_height):
        return {size[0]: size for size in sizes}
    raise BadInputError(
        f"a range is of squares, as 2..12, or keeps one side, as 6x2..6x30; {text} is neither"
    )


class Count(Question[str]):
    """Print the exact number of solutions."""

    FIELDS = ("count",)

    size: Size | Table | None = option(  # type: ignore[assignment]
        None,
        "A blank board in place of PUZZLE, or a range of them such as 2..12 or 6x2..6x30.",
        metavar="WxH",
        read=size_or_table,
    )
    distribution: bool = option(False, "Also count by the number of bulbs, or of double tiles.")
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

    def __post_init__(self) -> None:
        for name in ("up_to_symmetry", "checkpoint"):
            if self.distribution and self.is_given(name):
                raise BadInputError(named("distribution", True) + " cannot be used with " + named(name))

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        if isinstance(self.size, dict):
            yield from self._table(self.size, job)
            return
        if not (job.jobs or job.scheduler):
            yield from super().replies(entries, job)
            return
        # Whether a second puzzle follows is not known until it comes, so the first has all the workers.
        with replace(job, jobs=None).executor() as executor:
            first = replace(self, threads=job.jobs, executor=executor)
            yield from first.replies(islice(entries, 1), job.serial())
        for second in entries:
            yield from Question.replies(replace(self, threads=1), chain([second], entries), job)

    def _table(self, table: Table, job: Job) -> Iterator[Reply]:
        """One board at a time, with all the workers. It ends at a limit, since later boards are larger."""
        with replace(job, jobs=None).executor() as executor:
            for n, size in table.items():
                one = replace(self, size=size, threads=job.jobs, executor=executor)
                for reply in one.replies(one.blanks(), job.serial()):
                    if reply.outcome is Outcome.LIMIT:
                        yield reply._replace(
                            notes=tuple(f"{size[0]}x{size[1]}: " + note for note in reply.notes)
                        )
                        return
                    yield reply if job.json else self._rows(n, reply)

    def _rows(self, n: int, reply: Reply) -> Reply:
        """A board's lines in a table. A distribution's need no total."""
        lines = (reply.out or "").splitlines()[self.distribution :]
        return reply._replace(out="\n".join(f"{n} {line}" for line in lines) or None, stands_apart=False)

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[str]]:
        text, fields = self._distribution(entry, job) if self.distribution else self._count(entry, job)
        if self.up_to_symmetry:
            fields["up_to_symmetry"] = True
        if not entry.puzzle.has_marks:
            yield Answer(text, fields)
            return
        note = "this counts the solutions that agree with the marks"
        if not self.from_marks:
            note = "this counts the puzzle's solutions and ignores the marks; " + named("from_marks", True)
            note += " counts the position's"
        yield Answer(text, fields | {"from_marks": self.from_marks}, note=note)

    def _count(self, entry: Entry, job: Job) -> tuple[str, Record]:
        number = self.genre.count(
            entry.puzzle,
            from_marks=self.from_marks,
            checkpoint=self.checkpoint,
            jobs=self.threads,
            executor=self.executor,
            **self.own(self.genre, "up_to_symmetry"),
            **job.limits,
        )
        count = _digits(number)
        return count, {"count": count}

    def _distribution(self, entry: Entry, job: Job) -> tuple[str, Record]:
        found = self.genre.distribution(
            entry.puzzle, from_marks=self.from_marks, jobs=self.threads, **job.limits
        )
        count, rows = _digits(sum(found.values())), [[n, _digits(number)] for n, number in found.items()]
        text = "\n".join([count, *(f"{n} {number}" for n, number in rows)])
        return text, {"count": count, "distribution": rows}


def _digits(number: int) -> str:
    return str(Decimal(number))  # Unlike an int, a Decimal turns into text at any length.
