"""An order for new puzzles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lampline import lightup, meander
from lampline.generate.plan import USUAL_SIDE, Size, sizes_of
from lampline.kinds import Limits
from lampline.model.puzzle import AnyGrid, AnyPuzzle, Record
from lampline.model.steps import Generated

if TYPE_CHECKING:
    from concurrent.futures import Executor

Graded = Generated[AnyPuzzle, AnyGrid]


@dataclass(frozen=True)
class Generate:
    kind: str
    size: Size | None = None
    grade: str | None = None
    technique: str | None = None
    count: int = 1
    seed: int | None = None
    blocks: float | None = None
    symmetry: str | None = None
    style: str | None = None
    digits: str | None = None
    pattern: tuple[str, ...] | None = None
    doubles: bool = True
    clues: Literal["tiles", "holes"] = "tiles"

    def largest_size(self) -> tuple[int, int]:
        if self.pattern:
            return len(self.pattern[0]), len(self.pattern)
        return sizes_of(USUAL_SIDE if self.size is None else self.size)[-1]

    def puzzles(self, limits: Limits, executor: "Executor | None" = None) -> Iterator[Graded]:
        if self.kind == "meander":
            return meander.generate(
                size=USUAL_SIDE if self.size is None else self.size,
                grade=self.grade,
                technique=self.technique,
                count=self.count,
                seed=self.seed,
                doubles=self.doubles,
                clues=self.clues,
                executor=executor,
                **limits,
            )
        return lightup.generate(
            size=self.size,
            grade=self.grade,
            technique=self.technique,
            count=self.count,
            seed=self.seed,
            blocks=self.blocks,
            symmetry=self.symmetry,
            style=self.style,
            digits=self.digits,
            pattern=self.pattern,
            executor=executor,
            **limits,
        )


def generated_record(made: Graded) -> Record:
    return made.puzzle.record() | {"solution": made.solution, "grade": made.grade, "score": made.score}
