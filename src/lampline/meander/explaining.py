"""Explaining, hinting and grading meanders."""

from collections.abc import Iterable, Sequence
from itertools import chain

from lampline._kernel.deduce import Deducer
from lampline.explain.explainer import Explainer, Mark
from lampline.meander.cells import ANY_TILE, TILE_BITS, to_cells
from lampline.meander.puzzle import Puzzle
from lampline.meander.solving import SEARCH
from lampline.meander.tiles import EAST, HOLE, SIDES, SOUTH, TILES, UNKNOWN
from lampline.meander.wording import Wording, link_literal
from lampline.model.errors import BadInputError
from lampline.model.puzzle import check_kind
from lampline.model.steps import Explanation, Grade, Hint, Link
from lampline.runtime.budget import Budget


def _deducer(puzzle: Puzzle, cells: bytes, links: Sequence[Mark], budget: Budget) -> Deducer:
    deducer = Deducer.for_meander(cells, puzzle.width, puzzle.doubles, budget)
    for mark in links:
        if mark.link:
            deducer.give(link_literal(mark.link, puzzle.width))
    return deducer


EXPLAINER = Explainer(SEARCH, to_cells, _deducer, Wording)


def explain(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Explanation:
    """A solving path, always by the easiest step there is, that ends where no more tiles are forced."""
    return EXPLAINER.explain(puzzle, from_marks, Budget(time_limit, memory_limit))


def hint(
    puzzle: Puzzle,
    *,
    links: Iterable[Link] = (),
    mistakes_only: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Hint:
    """The marks that are wrong, else the easiest next step. `links` are those drawn or crossed out."""
    check_kind(puzzle, Puzzle.kind)
    tiles = enumerate(chain(*puzzle.marks or ()))
    marks = [Mark(cell, TILE_BITS[tile]) for cell, tile in tiles if tile > UNKNOWN]
    marks += filter(None, (_link_mark(puzzle, link) for link in links))
    return EXPLAINER.hint(puzzle, marks, mistakes_only, Budget(time_limit, memory_limit))


def grade(puzzle: Puzzle, *, time_limit: float | None = None, memory_limit: int | None = None) -> Grade:
    """The least level that solves a puzzle with one solution, with a finer score."""
    return EXPLAINER.grade(puzzle, Budget(time_limit, memory_limit))


def _link_mark(puzzle: Puzzle, link: Link) -> Mark | None:
    """None for a link out of a hole that is crossed out, which says nothing."""
    try:
        (row, column), (far_row, far_column) = sorted([tuple(link[0]), tuple(link[1])])
        side, joined = {(0, 1): EAST, (1, 0): SOUTH}[far_row - row, far_column - column], bool(link[2])
        is_hole = puzzle.grid[row][column] == HOLE
        on_board = min(row, column) >= 0 and far_row < puzzle.height and far_column < puzzle.width
    except (TypeError, ValueError, LookupError):
        on_board = False
    if not on_board:
        raise BadInputError(
            f"a link is two neighbouring cells of the board and true or false, not {link!r:.60}"
        )
    if is_hole and not joined:
        return None
    touching = sum(TILE_BITS[tile] for tile in TILES if SIDES[tile] & side)
    symbols = touching if joined else ANY_TILE ^ touching
    return Mark(row * puzzle.width + column, symbols, ((row, column), (far_row, far_column), joined))
