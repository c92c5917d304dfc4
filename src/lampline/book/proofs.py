"""A puzzle earns its place in a book by having exactly one solution."""

from dataclasses import dataclass
from typing import Any

from lampline.model.errors import LimitError, ManySolutionsError, NoSolutionError
from lampline.model.steps import Level
from lampline.service.kinds import KINDS


@dataclass(frozen=True, slots=True)
class Proven:
    puzzle: Any
    solution: Any
    grade: Level
    score: float


def prove(puzzle: Any, **limits: Any) -> Proven:
    kind, bare = KINDS[puzzle.kind], puzzle.bare()
    result = kind.solve(bare, **limits)
    if result.limit:
        raise LimitError(f"{result.limit} before the puzzle was proved unique")
    if result.status == "none":
        raise NoSolutionError("the puzzle has no solution")
    if result.status != "unique":
        raise ManySolutionsError(f"the puzzle has more than one solution; `{bare.kind} analyze` lists fixes")
    grade = kind.grade(bare, **limits)
    return Proven(bare, result.solution, grade.grade, grade.score)
