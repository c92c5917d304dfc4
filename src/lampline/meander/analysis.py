"""The setter's report on a meander. A clue is a given tile, or a mark where marks are read."""

from collections.abc import Iterator
from dataclasses import dataclass

from lampline.meander.cells import ANY_SINGLE, ANY_TILE, to_cells, to_grid
from lampline.meander.pockets import sites_of_fixes
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.simple_loop import ClueKind, hole_fixes, is_simple_loop
from lampline.meander.solving import SEARCH
from lampline.meander.symmetric_holes import symmetric_fixes
from lampline.model.errors import BadInputError
from lampline.model.results import Report
from lampline.runtime.budget import Budget
from lampline.solve.analysis import Analysis
from lampline.solve.clues import Changes, Clues
from lampline.solve.fixes import (
    changed_clues,
    first_to_give,
    greedy_clues,
    pinning_clues,
    shortest,
    single_clues,
    targets,
)
from lampline.solve.search import open_cells


@dataclass(frozen=True)
class _Tiles(Clues):
    search = SEARCH
    unknown: int

    def cleared(self) -> bytes:
        return self.cells.translate(bytes([0, *[self.unknown] * 255]))

    def opened(self, board: bytes, sites: list[int]) -> bytes:
        return board

    def clues_at(self, sites: list[int], solution: bytes) -> bytes:
        return bytes([solution[site] for site in sites])

    def value(self, symbol: int) -> int:
        return to_grid(bytes([symbol]), 1)[0][0]

    def corrections(self, clash: list[int]) -> Iterator[Changes]:
        return changed_clues(self, clash)

    def fixes(self, forced: bytes, found: list[bytes]) -> Iterator[Changes]:
        return first_to_give(
            single_clues(self, forced, sites_of_fixes(forced, self.width, self.budget), found[0]),
            shortest(
                (pinning_clues(self, forced, *target) for target in targets(self, forced, found)),
                greedy_clues(self, forced, open_cells(forced), found[0]),
            ),
        )


class _Holes(_Tiles):
    """By parity, no hole can go by itself. So only the fixes differ."""

    def fixes(self, forced: bytes, found: list[bytes]) -> Iterator[Changes]:
        return self.corrections([])

    def corrections(self, clash: list[int]) -> Iterator[Changes]:
        board = self.cells, self.width, self.budget
        return first_to_give(shortest(symmetric_fixes(*board)), shortest(hole_fixes(*board)))


def analyze(
    puzzle: Puzzle,
    *,
    clues: ClueKind = "tiles",
    from_marks: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Report[Grid]:
    """Where a puzzle is loose and how to mend it, which clues it can spare, or which of them clash.

    With `clues="holes"`, a board of holes alone is mended by making and filling holes.
    """
    budget, cells = Budget(time_limit, memory_limit), to_cells(puzzle, from_marks)
    if is_simple_loop(clues) and puzzle.doubles:
        raise BadInputError("a Simple Loop has no double tiles, so its puzzle needs doubles=False")
    kind = _Holes if clues == "holes" and set(cells) <= {0, ANY_SINGLE} else _Tiles
    return Analysis(
        kind(cells, puzzle.width, budget, ANY_TILE if puzzle.doubles else ANY_SINGLE), to_grid, to_grid
    ).report()
