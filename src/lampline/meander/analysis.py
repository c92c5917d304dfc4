"""The setter's report on a meander. A clue is a given tile, or a mark where marks are read."""

from collections.abc import Iterable, Sequence

from lampline.meander.cells import ANY_SINGLE, ANY_TILE, TILE_BITS, to_cells, to_grid
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.solving import SEARCH
from lampline.model.results import Report
from lampline.runtime.budget import Budget
from lampline.solve.analysis import analyze_cells


class _Tiles:
    search = SEARCH
    blocks: Sequence[int] = ()  # A given tile always tells two solutions apart.

    def __init__(self, doubles: bool) -> None:
        self._unknown = ANY_TILE if doubles else ANY_SINGLE

    def cleared(self, cells: bytes) -> bytes:
        return bytes(tiles and self._unknown for tiles in cells)

    def value(self, symbol: int) -> int:
        return symbol.bit_length()

    def sites(self, cells: bytes, width: int, doubtful: Iterable[int]) -> list[int]:
        return list(doubtful)

    def choices(self, cells: bytes, width: int, site: int) -> list[int]:
        return [tile for tile in TILE_BITS.values() if tile & cells[site]]

    def clue(self, solution: bytes, width: int, site: int) -> int:
        return solution[site]

    def insisting(self, solution: bytes, width: int, differing: list[int]) -> dict[int, int]:
        return {differing[0]: solution[differing[0]]}


def analyze(
    puzzle: Puzzle,
    *,
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Report[Grid]:
    """Where a puzzle is loose and how to mend it, which clues it can spare, or which of them clash."""
    budget, cells = Budget(time_limit, memory_limit), to_cells(puzzle, from_marks)
    return analyze_cells(_Tiles(puzzle.doubles), cells, puzzle.width, to_grid, to_grid, budget)
