"""Explaining, hinting and grading meanders."""

from collections.abc import Iterable, Sequence
from itertools import chain

from lampline._kernel.deduce import Deducer
from lampline.explain.explainer import Explainer, Mark
from lampline.meander.cells import ANY_TILE, TILE_BITS, to_cells
from lampline.meander.marks import Turn, checked_links, checked_turns
from lampline.meander.phrases import link_literal
from lampline.meander.puzzle import Puzzle
from lampline.meander.solving import SEARCH
from lampline.meander.tiles import ARCS, EAST, HOLE, SIDES, SOUTH, TILES, UNKNOWN
from lampline.meander.wording import Wording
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


def explain_from_links(puzzle: Puzzle, links: Iterable[Link], budget: Budget) -> Explanation:
    """From the marks, and from links that are drawn or crossed out."""
    return EXPLAINER.explain(puzzle, True, budget, _link_marks(puzzle, links))


def hint(
    puzzle: Puzzle,
    *,
    links: Iterable[Link] = (),
    turns: Iterable[Turn] = (),
    mistakes_only: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Hint:
    """The marks that are wrong, else the steps to the next tile.

    `links` are those drawn or crossed out. `turns` are arcs whose cells may still become doubles.
    """
    check_kind(puzzle, Puzzle.kind)
    tiles = enumerate(chain(*puzzle.marks or ()))
    marks = [Mark(cell, TILE_BITS[tile]) for cell, tile in tiles if tile > UNKNOWN]
    marks += _link_marks(puzzle, links)
    budget = Budget(time_limit, memory_limit)
    # A turn can be a mistake, but no technique starts from one.
    if arcs := [_turn_mark(puzzle, turn) for turn in checked_turns(puzzle, turns)]:
        verdict = EXPLAINER.hint(puzzle, marks + arcs, True, budget)
        if verdict.mistakes or mistakes_only:
            return verdict
    return EXPLAINER.hint(puzzle, marks, mistakes_only, budget)


def grade(puzzle: Puzzle, *, time_limit: float | None = None, memory_limit: int | None = None) -> Grade:
    """The least level that solves a puzzle with one solution, with a finer score."""
    return EXPLAINER.grade(puzzle, Budget(time_limit, memory_limit))


def _link_marks(puzzle: Puzzle, links: Iterable[Link]) -> list[Mark]:
    return [mark for link in checked_links(puzzle, links) if (mark := _link_mark(puzzle, link))]


def _link_mark(puzzle: Puzzle, link: Link) -> Mark | None:
    """None for a link out of a hole that is crossed out, which says nothing."""
    (row, column), (far_row, _), joined = link
    if puzzle.grid[row][column] == HOLE and not joined:
        return None
    touching = sum(TILE_BITS[tile] for tile in TILES if SIDES[tile] & (EAST if far_row == row else SOUTH))
    return Mark(row * puzzle.width + column, touching if joined else ANY_TILE ^ touching, link)


def _turn_mark(puzzle: Puzzle, turn: Turn) -> Mark:
    row, column, arc = turn
    return Mark(row * puzzle.width + column, sum(TILE_BITS[t] for t in TILES if SIDES[arc] in ARCS[t]))
