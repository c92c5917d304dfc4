"""Books. A puzzle earns its place in one by having exactly one solution."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from lampline.book.design import Design
from lampline.book.pages import interior
from lampline.book.plan import Proven, planned, warnings
from lampline.book.rules import rules_for
from lampline.kinds import KINDS, Limits
from lampline.model.errors import LimitError, ManySolutionsError
from lampline.model.puzzle import AnyPuzzle
from lampline.model.steps import Generated
from lampline.render.pdf import Typeface
from lampline.runtime.budget import Budget
from lampline.runtime.child import within
from lampline.service.solving import solved


class Book(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[str]


def proven(puzzle: AnyPuzzle, limits: Limits) -> Proven:
    with Budget(**limits).shared():
        solution, result = solved(bare := puzzle.bare(), limits)
        if result.limit:
            raise LimitError(f"{result.limit} before the puzzle was proved unique")
        if result.status != "unique":
            raise ManySolutionsError(
                f"the puzzle has more than one solution; `{bare.kind} analyze` lists fixes"
            )
        grade = KINDS[bare.kind].grade(bare, **limits)
    return Generated(bare, solution, grade.grade, grade.score)


def book(puzzles: Sequence[Proven], design: Design, face: Typeface, limits: Limits, *, sort: bool) -> Book:
    """Pages are set for all the puzzles at once, so their time limits add up."""
    if sort:
        kinds = list(dict.fromkeys(rules_for(one.puzzle) for one in puzzles))
        puzzles = sorted(puzzles, key=lambda one: (kinds.index(rules_for(one.puzzle)), one.score))
    seconds, cells = limits.get("time_limit"), max(one.puzzle.width * one.puzzle.height for one in puzzles)
    budget = Budget(seconds and seconds * len(puzzles), limits.get("memory_limit"))
    return within(budget, cells, partial(_book, puzzles, design, face, budget))


def _book(puzzles: Sequence[Proven], design: Design, face: Typeface, budget: Budget) -> Book:
    plan = planned(design, puzzles)
    warned = list(warnings(plan))  # First, as it refuses boards that have no room.
    return Book(interior(plan, face, budget), plan.pages, warned)
