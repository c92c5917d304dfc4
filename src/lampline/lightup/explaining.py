"""Explaining, hinting and grading Light Up."""

from lampline._kernel.deduce import Deducer
from lampline.explain.explainer import Explainer, Mark
from lampline.lightup.cells import OPEN, to_cells
from lampline.lightup.puzzle import Puzzle
from lampline.lightup.solving import SEARCH
from lampline.lightup.wording import Wording
from lampline.model.steps import Explanation, Grade, Hint
from lampline.runtime.budget import Budget

EXPLAINER = Explainer(
    SEARCH,
    to_cells,
    deducer=lambda puzzle, cells, _links, budget: Deducer.for_lightup(cells, puzzle.width, budget),
    narrator=lambda puzzle, _cells: Wording(puzzle),
)


def explain(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Explanation:
    """A solving path, always by the easiest step there is, that ends where nothing more is forced."""
    return EXPLAINER.explain(puzzle, from_marks, Budget(time_limit, memory_limit))


def hint(
    puzzle: Puzzle,
    *,
    mistakes_only: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Hint:
    """The marks that are wrong, else the steps to the next bulb. Lit cells count as marked."""
    marks = [Mark(cell, symbols) for cell, symbols in enumerate(to_cells(puzzle, True)) if symbols < OPEN]
    return EXPLAINER.hint(puzzle, marks, mistakes_only, Budget(time_limit, memory_limit))


def grade(puzzle: Puzzle, *, time_limit: float | None = None, memory_limit: int | None = None) -> Grade:
    """The least level that solves a puzzle with one solution, with a finer score."""
    return EXPLAINER.grade(puzzle, Budget(time_limit, memory_limit))
