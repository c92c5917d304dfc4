"""The setter's report on a Light Up puzzle. A clue is a number, or a mark where marks are read."""

from collections.abc import Iterable, Sequence

from lampline.core.analysis import analyze_cells
from lampline.core.budget import Budget
from lampline.core.grid import beside
from lampline.core.results import Report
from lampline.lightup.cells import BLOCK_BIT, BULB_BIT, OPEN, ZERO_BIT, to_cells, to_position
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.lightup.search import SEARCH

_NUMBERS = [ZERO_BIT << number for number in range(5)]
_CLEARED = bytes(OPEN if symbol <= OPEN else BLOCK_BIT for symbol in range(256))


class _Numbers:
    search = SEARCH
    blocks: Sequence[int] = (BLOCK_BIT, *_NUMBERS)
    to_position = staticmethod(to_position)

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


def analyze(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Report[Grid]:
    """Where a puzzle is loose and how to mend it, which clues it can spare, or which of them clash."""
    return analyze_cells(
        _Numbers(), to_cells(puzzle, from_marks), puzzle.width, Budget(time_limit, memory_limit)
    )
