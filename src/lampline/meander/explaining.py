"""A meander and a player's marks, as the explainer takes them."""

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
from lampline.model.steps import Link
from lampline.runtime.budget import Budget


def _deducer(puzzle: Puzzle, cells: bytes, links: Sequence[Mark], budget: Budget) -> Deducer:
    deducer = Deducer.for_meander(cells, puzzle.width, puzzle.doubles, budget)
    for mark in links:
        if mark.link:
            deducer.give(link_literal(mark.link, puzzle.width))
    return deducer


EXPLAINER = Explainer(SEARCH, to_cells, _deducer, Wording)


def tile_marks(puzzle: Puzzle) -> list[Mark]:
    check_kind(puzzle, Puzzle.kind)
    return [
        Mark(cell, TILE_BITS[tile]) for cell, tile in enumerate(chain(*puzzle.marks or ())) if tile > UNKNOWN
    ]


def link_marks(puzzle: Puzzle, links: Iterable[Link]) -> list[Mark]:
    return [mark for link in checked_links(puzzle, links) if (mark := _link_mark(puzzle, link))]


def _link_mark(puzzle: Puzzle, link: Link) -> Mark | None:
    """None for a link out of a hole that is crossed out, which says nothing."""
    (row, column), (far_row, _), joined = link
    if puzzle.grid[row][column] == HOLE and not joined:
        return None
    touching = sum(TILE_BITS[tile] for tile in TILES if SIDES[tile] & (EAST if far_row == row else SOUTH))
    return Mark(row * puzzle.width + column, touching if joined else ANY_TILE ^ touching, link)


def turn_marks(puzzle: Puzzle, turns: Iterable[Turn]) -> list[Mark]:
    return [
        Mark(row * puzzle.width + column, sum(TILE_BITS[tile] for tile in TILES if SIDES[arc] in ARCS[tile]))
        for row, column, arc in checked_turns(puzzle, turns)
    ]


def example_position(picture: str, doubles: bool) -> tuple[Puzzle, list[Link]]:
    """The position that `ideas.toml` draws. Its cells stand four columns and two rows apart."""
    lines, symbols = picture.split("\n"), {"o": UNKNOWN, "#": HOLE}
    grid = [[symbols[s] if s in symbols else int(s) for s in line[::4]] for line in lines[::2]]
    across = [((r, c), (r, c + 1), s) for r, line in enumerate(lines[::2]) for c, s in enumerate(line[2::4])]
    down = [((r, c), (r + 1, c), s) for r, line in enumerate(lines[1::2]) for c, s in enumerate(line[::4])]
    return Puzzle(grid, doubles=doubles), [(a, b, s != "x") for a, b, s in across + down if s != " "]
