"""What the setter's report needs of a meander. A clue is a given tile, or a mark where marks are read."""

from collections.abc import Iterator
from dataclasses import dataclass

from lampline.meander.cells import to_grid
from lampline.meander.doubles import colour
from lampline.meander.pockets import sites_of_fixes
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.simple_loop import hole_fixes
from lampline.meander.solving import SEARCH
from lampline.meander.symmetric_holes import symmetric_fixes
from lampline.meander.tiles import DOUBLES, HOLE, TILES, UNKNOWN
from lampline.model.grid import plural
from lampline.model.messages import named
from lampline.model.results import Report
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
    """Where no clue is to blame, or the fixes fall short."""
    if report.clash == ():
        yield from _shape(puzzle)
    is_tiled = len(puzzle.cells_with(TILES)) >= MANY_TILES
    if report.status == "multiple" and puzzle.doubles and is_tiled and not puzzle.cells_with(DOUBLES):
        yield "No given tile is a double. If the puzzle allows none, add " + named("doubles", False) + "."
    if report.fixes == ():
        yield "No fix by holes was found."
    if report.fixes and _symmetry(puzzle.edited(report.fixes[0])) < _symmetry(puzzle):
        yield "No fix was found that keeps the board's symmetry."


def _shape(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.cells_with(TILES) or puzzle.doubles:
        yield "The board's shape allows none, whatever its clues."
    else:
        yield "No loop fits this shape. `draw --report` shows where it is too tight."
    cells = puzzle.cells_with((UNKNOWN, *TILES))
    more = sum(colour(row * puzzle.width + column, puzzle.width) for row, column in cells)
    if more and not puzzle.doubles:
        amount = plural(abs(more), "more cell" if more > 0 else "fewer cell")
        yield f"On a chessboard, r1c1's colour has {amount} than the other. A loop needs as many of each."


def _symmetry(puzzle: Puzzle) -> int:
    """How many turns and reflections keep the holes. A board without any has no design to keep."""
    is_hole = [tile == HOLE for row in puzzle.grid for tile in row]
    return len(symmetries(is_hole, puzzle.width)) if any(is_hole) else 0
