"""What a player can mark short of a whole tile: links, and turns."""

from collections.abc import Iterable
from operator import index

from lampline.meander.puzzle import Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell
from lampline.model.steps import Link

Turn = tuple[int, int, int]
"""A row, a column and a tile from 3 to 6. The cell holds that arc, alone or as half of a double."""

TURNS = range(3, 7)


def checked_links(puzzle: Puzzle, links: Iterable[Link]) -> list[Link]:
    """Each with its cells in reading order."""
    return [_checked_link(puzzle, link) for link in links]


def checked_turns(puzzle: Puzzle, turns: Iterable[Turn]) -> list[Turn]:
    return [_checked_turn(puzzle, turn) for turn in turns]


def _checked_link(puzzle: Puzzle, link: Link) -> Link:
    try:
        near, far = sorted([_cell(puzzle, *link[0]), _cell(puzzle, *link[1])])
        if (far[0] - near[0], far[1] - near[1]) in ((0, 1), (1, 0)):
            return near, far, bool(link[2])
    except (TypeError, LookupError):
        pass
    raise BadInputError(f"a link is two neighbouring cells of the board and true or false, not {link!r:.60}")


def _checked_turn(puzzle: Puzzle, turn: Turn) -> Turn:
    try:
        row, column, tile = turn
        if index(tile) in TURNS:
            return *_cell(puzzle, row, column), index(tile)
    except (TypeError, ValueError, LookupError):
        pass
    raise BadInputError(f"a turn is a row and a column of the board and a tile from 3 to 6, not {turn!r:.60}")


def _cell(puzzle: Puzzle, row: int, column: int) -> Cell:
    if not (0 <= index(row) < puzzle.height and 0 <= index(column) < puzzle.width):
        raise IndexError
    return index(row), index(column)
