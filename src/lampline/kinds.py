"""What both puzzles offer, as one type. The packages `lightup` and `meander` each are a `Kind`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, TypedDict, Unpack

from lampline import lightup, meander
from lampline.model.puzzle import AnyGrid, AnyPuzzle, GridT, PuzzleT

if TYPE_CHECKING:
    from pathlib import Path

    from lampline.formats.table import Formats
    from lampline.model.grid import Cell
    from lampline.model.results import Goal, Report, Result, Verdict
    from lampline.model.steps import Explanation, Grade, Hint, Step
    from lampline.render.drawing import Drawing


class Limits(TypedDict, total=False):
    time_limit: float | None
    memory_limit: int | None


class Scope(Limits, total=False):
    from_marks: bool


class Kind(Protocol[PuzzleT, GridT]):
    """For an option that only one puzzle has, call that puzzle's package."""

    @property
    def FORMATS(self) -> Formats[PuzzleT]: ...  # noqa: N802

    def solve(
        self, puzzle: PuzzleT, *, goal: Goal = ..., uniqueness: bool = ..., **scope: Unpack[Scope]
    ) -> Result[GridT]: ...
    def check(self, puzzle: PuzzleT, answer: GridT | None = ...) -> Verdict: ...
    def analyze(self, puzzle: PuzzleT, **scope: Unpack[Scope]) -> Report[GridT]: ...
    def count(self, puzzle: PuzzleT, *, checkpoint: Path | None = ..., **scope: Unpack[Scope]) -> int: ...
    def solutions(self, puzzle: PuzzleT, **scope: Unpack[Scope]) -> Iterator[GridT]: ...
    def sample(
        self,
        puzzle: PuzzleT,
        *,
        count: int = ...,
        seed: int | None = ...,
        fast: bool = ...,
        **scope: Unpack[Scope],
    ) -> Iterator[GridT]: ...
    def explain(self, puzzle: PuzzleT, **scope: Unpack[Scope]) -> Explanation: ...
    def hint(self, puzzle: PuzzleT, *, mistakes_only: bool = ..., **limits: Unpack[Limits]) -> Hint: ...
    def grade(self, puzzle: PuzzleT, **limits: Unpack[Limits]) -> Grade: ...
    def draw(
        self,
        puzzle: PuzzleT,
        *,
        solution: GridT | None = ...,
        report: Report[GridT] | None = ...,
        step: Step | None = ...,
        earlier: Iterable[Step] = ...,
        blamed: Iterable[Cell] = ...,
    ) -> Drawing: ...


LIGHTUP: Kind[lightup.Puzzle, tuple[str, ...]] = lightup
MEANDER: Kind[meander.Puzzle, tuple[tuple[int, ...], ...]] = meander

# No type can say that each puzzle goes to its own kind, so the functions check that as they run.
_BY_NAME: dict[str, Kind[Any, Any]] = {"lightup": LIGHTUP, "meander": MEANDER}
KINDS: dict[str, Kind[AnyPuzzle, AnyGrid]] = _BY_NAME
