"""Books. A puzzle earns its place in one by having exactly one solution."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from lampline.book.cover import cover
from lampline.book.design import Design
from lampline.book.pages import interior
from lampline.book.plan import Proven, planned
from lampline.book.preflight import board_warnings, warnings
from lampline.book.rules import rules_for
from lampline.book.typesetting import Setter
from lampline.book.worksheet import planned_sheets, sheets
from lampline.genres import genre_of
from lampline.model.errors import LimitError, ManySolutionsError, NoSolutionError
from lampline.model.puzzle import AnyPuzzle
from lampline.model.steps import LEVELS, Generated
from lampline.render.pdf import Typeface, to_pdf
from lampline.runtime.budget import Budget, Limits
from lampline.runtime.child import within


class Made(NamedTuple):
    files: list[bytes]
    """The book, and then its cover if that was asked for."""
    pages: int
    warnings: list[str]


def proven(puzzle: AnyPuzzle, limits: Limits) -> Proven:
    """The puzzle without its marks, with its only solution and its grade."""
    genre, bare = genre_of(puzzle), puzzle.bare()
    with Budget(**limits).shared():
        result = genre.solve(bare, **limits)
        if result.limit:
            raise LimitError(f"{result.limit} before the puzzle was proved unique")
        if result.solution is None:
            raise NoSolutionError("the puzzle has no solution")
        if result.status != "unique":
            advice = f"`{genre.name} analyze` lists fixes"
            if all(set(row) <= {".", "#"} for row in bare.grid):
                advice += ". If it is a Simple Loop, put the line `no doubles` above it"
            raise ManySolutionsError(f"the puzzle has more than one solution; {advice}")
        grade = genre.grade(bare, **limits)
    return Generated(bare, result.solution, grade.grade, grade.score)


def in_order(puzzles: Sequence[Proven]) -> list[Proven]:
    """Each kind by grade, then by size, then by score."""
    kinds = list(dict.fromkeys(rules_for(one.puzzle) for one in puzzles))

    def rank(one: Proven) -> tuple[float, ...]:
        width, height = one.puzzle.width, one.puzzle.height
        return kinds.index(rules_for(one.puzzle)), LEVELS.index(one.grade), width * height, width, one.score

    return sorted(puzzles, key=rank)


def book(
    puzzles: Sequence[Proven], design: Design, face: Typeface, limits: Limits, *, with_cover: bool = False
) -> Made:
    """Pages are set for all the puzzles at once, so their time limits add up."""
    seconds, cells = limits.get("time_limit"), max(one.puzzle.width * one.puzzle.height for one in puzzles)
    budget = Budget(seconds and seconds * len(puzzles), limits.get("memory_limit"))
    return within(budget, cells, partial(_book, puzzles, design, face, with_cover, budget))


def _book(
    puzzles: Sequence[Proven], design: Design, face: Typeface, with_cover: bool, budget: Budget
) -> Made:
    if design.worksheet:
        loose = planned_sheets(design, puzzles, face)
        warned = list(board_warnings(loose))
        return Made([to_pdf(sheets(loose, face, budget), face)], loose.pages, warned)
    plan = planned(design, puzzles)
    warned = list(warnings(plan))  # First, as it refuses boards that have no room.
    pages = to_pdf(interior(Setter(plan, face), budget), face)
    return Made([pages, cover(plan, face)] if with_cover else [pages], plan.pages, warned)
