"""What the setter's report needs of a meander. A clue is a given tile, or a mark where marks are read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from lampline.meander.cells import DOUBLE_BITS, to_grid
from lampline.meander.doubles import colour
from lampline.meander.pockets import sites_of_fixes
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.simple_loop import hole_fixes
from lampline.meander.solving import SEARCH
from lampline.meander.symmetric_holes import symmetric_fixes
from lampline.meander.tiles import DOUBLES, HOLE, TILES
from lampline.model.grid import plural
from lampline.model.messages import named
from lampline.model.report import Report
from lampline.model.symmetry import symmetries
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

MANY_TILES = 20


@dataclass(frozen=True)
class Tiles(Clues):
    search = SEARCH
    unknown: int

    def cleared(self) -> bytes:
        return self.cells.translate(bytes([0, *[self.unknown] * 255]))

    def sites(self) -> list[int]:
        return [cell for cell, tiles in enumerate(self.cells) if tiles]

    def opened(self, board: bytes, sites: list[int]) -> bytes:
        return board

    def clues_at(self, sites: list[int], solution: bytes) -> bytes:
        return bytes([solution[site] for site in sites])

    def value(self, symbol: int) -> int:
        return to_grid(bytes([symbol]), 1)[0][0]

    def fault_of_shape(self) -> str:
        colours = Counter(colour(cell, self.width) for cell in self.sites())
        if self.unknown & DOUBLE_BITS or colours[1] == colours[-1]:
            return super().fault_of_shape()
        fewer, more = sorted((colours[1], colours[-1]))
        return (
            f"parity forbids a loop: coloured like a chessboard, the board has {plural(more, 'cell')} of one "
            f"colour and {fewer:,} of the other, but a loop without doubles needs as many of each"
        )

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


class Holes(Tiles):
    """By parity, no hole can go by itself. So only the fixes differ."""

    def fixes(self, forced: bytes, found: list[bytes]) -> Iterator[Changes]:
        return self.corrections([])

    def corrections(self, clash: list[int]) -> Iterator[Changes]:
        board = self.cells, self.width, self.budget
        return first_to_give(shortest(symmetric_fixes(*board)), shortest(hole_fixes(*board)))


def advice(puzzle: Puzzle, report: Report[Grid]) -> Iterator[str]:
    """Where the fixes fall short."""
    is_tiled = len(puzzle.cells_with(TILES)) >= MANY_TILES
    if report.status == "multiple" and puzzle.doubles and is_tiled and not puzzle.cells_with(DOUBLES):
        yield "No given tile is a double. If the puzzle allows none, add " + named("doubles", False) + "."
    if report.fixes == ():
        yield "No fix by holes was found."
    if report.fixes and _symmetry(puzzle.edited(report.fixes[0])) < _symmetry(puzzle):
        yield "No fix was found that keeps the board's symmetry."


def _symmetry(puzzle: Puzzle) -> int:
    """How many turns and reflections keep the holes. A board without any has no design to keep."""
    is_hole = [tile == HOLE for row in puzzle.grid for tile in row]
    return len(symmetries(is_hole, puzzle.width)) if any(is_hole) else 0
