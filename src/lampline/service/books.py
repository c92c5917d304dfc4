"""Books. A puzzle earns its place in one by having exactly one solution."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from lampline.book.cover import cover
from lampline.book.design import Design
from lampline.book.pages import interior
from lampline.book.plan import Proven, planned
from lampline.book.preflight import warnings
from lampline.book.rules import rules_for
from lampline.kinds import KINDS, Limits
from lampline.model.errors import LimitError, ManySolutionsError
from lampline.model.puzzle import AnyPuzzle
from lampline.model.steps import LEVELS, Generated
from lampline.render.pdf import Typeface
from lampline.runtime.budget import Budget
from lampline.runtime.child import within
from lampline.service.solving import solved


class Book(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[str]
    cover: bytes | None


def proven(puzzle: AnyPuzzle, limits: Limits) -> Proven:
    with Budget(**limits).shared():
        solution, result = solved(bare := puzzle.bare(), limits)
        if result.limit:
            raise LimitError(f"{result.limit} before the puzzle was proved unique")
        if result.status != "unique":
            advice = f"`{rules_for(bare).key} analyze` lists fixes"
            if all(set(row) <= {".", "#"} for row in bare.grid):
                advice += ". If it is a Simple Loop, give it as `simpleloop convert --json` writes it"
            raise ManySolutionsError(f"the puzzle has more than one solution; {advice}")
        grade = KINDS[bare.kind].grade(bare, **limits)
    return Generated(bare, solution, grade.grade, grade.score)


def in_order(puzzles: Sequence[Proven]) -> list[Proven]:
    """Each kind by grade, then by size, then by score."""
    kinds = list(dict.fromkeys(rules_for(one.puzzle) for one in puzzles))

    def rank(one: Proven) -> tuple[float, ...]:
        width, height = one.puzzle.width, one.puzzle.height
        return kinds.index(rules_for(one.puzzle)), LEVELS.index(one.grade), width * height, width, one.score

    return sorted(puzzles, key=rank)


def book(
    puzzles: Sequence[Proven],
    design: Design,
    face: Typeface,
    limits: Limits,
    *,
    sort: bool,
    with_cover: bool = False,
) -> Book:
    """Pages are set for all the puzzles at once, so their time limits add up."""
    puzzles = in_order(puzzles) if sort else puzzles
    seconds, cells = limits.get("time_limit"), max(one.puzzle.width * one.puzzle.height for one in puzzles)
    budget = Budget(seconds and seconds * len(puzzles), limits.get("memory_limit"))
    return within(budget, cells, partial(_book, puzzles, design, face, with_cover, budget))


def _book(
    puzzles: Sequence[Proven], design: Design, face: Typeface, with_cover: bool, budget: Budget
) -> Book:
    plan = planned(design, puzzles)
    warned = list(warnings(plan))  # First, as it refuses boards that have no room.
    return Book(interior(plan, face, budget), plan.pages, warned, cover(plan, face) if with_cover else None)
