"""Books. A puzzle earns its place in one by having exactly one solution."""

from collections.abc import Sequence
from typing import NamedTuple

from lampline.book.cautions import cautions
from lampline.book.design import Design
from lampline.book.plan import planned
from lampline.book.primers import primer_for
from lampline.kinds import KINDS, Limits
from lampline.model.errors import LimitError, ManySolutionsError
from lampline.model.puzzle import AnyGrid, AnyPuzzle
from lampline.model.steps import Generated
from lampline.render.fonts import Typeface
from lampline.service.solving import solved

Proven = Generated[AnyPuzzle, AnyGrid]


class Book(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[str]


def proven(puzzle: AnyPuzzle, limits: Limits) -> Proven:
    solution, result = solved(bare := puzzle.bare(), limits)
    if result.limit:
        raise LimitError(f"{result.limit} before the puzzle was proved unique")
    if result.status != "unique":
        raise ManySolutionsError(f"the puzzle has more than one solution; `{bare.kind} analyze` lists fixes")
    grade = KINDS[bare.kind].grade(bare, **limits)
    return Generated(bare, solution, grade.grade, grade.score)


def book(puzzles: Sequence[Proven], design: Design, face: Typeface, *, sort: bool) -> Book:
    from lampline.book.binding import bound  # It needs the extra, which `face` has vouched for.

    if sort:
        primers = list(dict.fromkeys(primer_for(one.puzzle) for one in puzzles))
        puzzles = sorted(puzzles, key=lambda one: (primers.index(primer_for(one.puzzle)), one.score))
    plan = planned(design, puzzles)
    return Book(bound(plan, face), plan.pages, list(cautions(plan)))
