"""The setter's report on a Light Up puzzle. A clue is a number, or a mark where marks are read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from lampline.lightup.cells import (
    BLOCK_BIT,
    BULB_BIT,
    EMPTY_BIT,
    OPEN,
    ZERO_BIT,
    to_cells,
    to_position,
    to_solution,
)
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.lightup.solving import SEARCH
from lampline.model.grid import beside
from lampline.model.results import Report
from lampline.runtime.budget import Budget
from lampline.solve.analysis import analyze_cells
from lampline.solve.search import with_cell

_NUMBERS = [ZERO_BIT << number for number in range(5)]
_CLEARED = bytes(OPEN if symbol <= OPEN else BLOCK_BIT for symbol in range(256))


class _Numbers:
    search = SEARCH
    blocks: Sequence[int] = (BLOCK_BIT, *_NUMBERS)

    def cleared(self, cells: bytes) -> bytes:
        return cells.translate(_CLEARED)

    def value(self, symbol: int) -> str:
        return to_position(bytes([symbol]), 1)[0]

    def sites(self, cells: bytes, width: int, doubtful: Iterable[int]) -> list[int]:
        return sorted(
            {
                near
                for cell in doubtful
                for near in beside(cell, width, len(cells))
                if cells[near] == BLOCK_BIT
            }
        )

    def choices(self, cells: bytes, width: int, site: int) -> list[int]:
        near = [cells[cell] for cell in beside(site, width, len(cells))]
        return _NUMBERS[near.count(BULB_BIT) :][: near.count(OPEN) + 1]

    def clue(self, solution: bytes, width: int, site: int) -> int:
        return _NUMBERS[[solution[cell] for cell in beside(site, width, len(solution))].count(BULB_BIT)]

    def insisting(self, solution: bytes, width: int, differing: list[int]) -> dict[int, int]:
        """A block where a rival has a bulb, and on each cell that it leaves dark."""
        wall = next(cell for cell in differing if solution[cell] == EMPTY_BIT)
        board = with_cell(solution, wall, BLOCK_BIT)
        dark = [
            cell
            for cell in _in_sight(board, width, wall)
            if all(board[source] != BULB_BIT for source in (cell, *_in_sight(board, width, cell)))
        ]
        return dict.fromkeys([wall, *dark], BLOCK_BIT)


def _in_sight(cells: bytes, width: int, cell: int) -> Iterator[int]:
    row_start = cell - cell % width
    for step, end in (-1, row_start - 1), (1, row_start + width), (-width, -1), (width, len(cells)):
        yield from takewhile(lambda seen: cells[seen] <= OPEN, range(cell + step, end, step))


def analyze(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Report[Grid]:
    """Where a puzzle is loose and how to mend it, which clues it can spare, or which of them clash."""
    budget, cells = Budget(time_limit, memory_limit), to_cells(puzzle, from_marks)
    return analyze_cells(_Numbers(), cells, puzzle.width, to_solution, to_position, budget)
