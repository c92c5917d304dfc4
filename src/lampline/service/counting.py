"""Questions about all of a puzzle's solutions: how many, each in turn, and random ones."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from pathlib import Path

from lampline import meander
from lampline.formats.entries import Entry
from lampline.kinds import KINDS, Limits, Scope
from lampline.model.errors import LimitError, NoSolutionError
from lampline.model.puzzle import AnyGrid, AnyPuzzle, Record
from lampline.service.answers import Answer, Question

UNIFORM_SHARE = 0.05
"""How much of the time limit a random solution may take before equal chances are given up for speed."""


@dataclass(frozen=True)
class Count(Question[str]):
    FIELDS = ("count",)

    from_marks: bool = False
    checkpoint: Path | None = None
    up_to_symmetry: bool = False
    jobs: int | None = None
    executor: Executor | None = None

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[str]]:
        # Unlike an int, a Decimal turns into text at any length.
        count = str(Decimal(self._count(entry.puzzle, {**limits, "from_marks": self.from_marks})))
        fields: Record = {"count": count}
        if self.up_to_symmetry:
            fields["up_to_symmetry"] = True
        if not entry.puzzle.has_marks:
            yield Answer(count, fields)
            return
        note = "this counts the puzzle's solutions and ignores the marks; --from-marks counts the position's"
        if self.from_marks:
            note = "this counts the solutions that agree with the marks"
        yield Answer(count, fields | {"from_marks": self.from_marks}, note=note)

    def _count(self, puzzle: AnyPuzzle, scope: Scope) -> int:
        if not isinstance(puzzle, meander.Puzzle):
            return KINDS[puzzle.kind].count(puzzle, checkpoint=self.checkpoint, **scope)
        return meander.count(
            puzzle,
            up_to_symmetry=self.up_to_symmetry,
            checkpoint=self.checkpoint,
            jobs=self.jobs,
            executor=self.executor,
            **scope,
        )


@dataclass(frozen=True)
class List(Question[AnyGrid]):
    FIELDS = ("solution",)

    most: int | None = None
    from_marks: bool = False

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[AnyGrid]]:
        found = KINDS[entry.puzzle.kind].solutions(entry.puzzle, from_marks=self.from_marks, **limits)
        solution = None
        for solution in islice(found, self.most):
            yield Answer(solution, {"solution": solution})
        if solution is None:
            raise NoSolutionError("the puzzle has no solution")


@dataclass(frozen=True)
class Sample(Question[AnyGrid]):
    FIELDS = ("solution",)

    count: int = 1
    seed: int | None = None
    fast: bool = False
    from_marks: bool = False

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[AnyGrid]]:
        note = "with --fast, solutions are random but not uniform" if self.fast else None
        for solution in KINDS[entry.puzzle.kind].sample(
            entry.puzzle,
            count=self.count,
            seed=self.seed,
            fast=self.fast,
            from_marks=self.from_marks,
            **limits,
        ):
            yield Answer(solution, {"solution": solution, "uniform": not self.fast}, note=note)
            note = None


class PromptSample(Sample):
    """Uniform if a small share of the time limit allows it, and else fast."""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[AnyGrid]]:
        seconds = limits.get("time_limit")
        try:
            return iter(
                list(super().answers(entry, {**limits, "time_limit": seconds and seconds * UNIFORM_SHARE}))
            )
        except LimitError:
            return Sample.answers(replace(self, fast=True), entry, limits)
