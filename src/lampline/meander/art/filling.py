"""Fills a shape with a line that looks random, or each of its pieces with one."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from lampline.meander.art.growth import pieces
from lampline.meander.cells import to_cells, to_grid
from lampline.meander.counting import FRONTIER
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import HOLE, SIDES, SOUTH, TILES, UNKNOWN
from lampline.model.grid import Cell
from lampline.runtime.budget import Budget
from lampline.runtime.child import within
from lampline.runtime.seeds import derived

FILLED_TRIES = 24


class Island(NamedTuple):
    """Cells that touch, as a board of their own whose corner lies at `top`, `left`."""

    puzzle: Puzzle
    top: int
    left: int


def pieces_of(puzzle: Puzzle, cells: Iterable[Cell]) -> list[Island]:
    stride = puzzle.width + 1
    groups = pieces((row * stride + column for row, column in cells), (1, -1, stride, -stride))
    return [_cropped(puzzle, {divmod(cell, stride) for cell in group}) for group in groups]


def _cropped(puzzle: Puzzle, cells: set[Cell]) -> Island:
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*cells, strict=True))
    grid = [[puzzle.grid[r][c] if (r, c) in cells else HOLE for c in columns] for r in rows]
    return Island(Puzzle(grid, doubles=puzzle.doubles), rows.start, columns.start)


def filled(puzzle: Puzzle, budget: Budget, *, seed: int, each_piece: bool, keep_openings: bool) -> Grid:
    """With `keep_openings`, a line is chosen that has few holes inside it."""
    if each_piece:
        work = partial(_each_filled, puzzle, budget, seed, keep_openings)
        return within(budget, puzzle.width * puzzle.height, work)
    tries = FILLED_TRIES if keep_openings else 1
    found = FRONTIER.sample(to_cells(puzzle), puzzle.width, tries, seed, True, budget)
    return most_open(to_grid(solution, puzzle.width) for solution in found)


def _each_filled(puzzle: Puzzle, budget: Budget, seed: int, keep_openings: bool) -> Grid:
    tiles = [[HOLE] * puzzle.width for _ in puzzle.grid]
    for number, (piece, top, left) in enumerate(pieces_of(puzzle, puzzle.cells_with([UNKNOWN, *TILES]))):
        budget.check()
        line = filled(
            piece, budget, seed=derived(seed, number), each_piece=False, keep_openings=keep_openings
        )
        for row, column in piece.cells_with([UNKNOWN, *TILES]):
            tiles[top + row][left + column] = line[row][column]
    return tuple(map(tuple, tiles))


def most_open(solutions: Iterable[Grid]) -> Grid:
    """The one whose loop encloses the fewest holes, so that a filled O keeps its opening."""
    by_holes: dict[int, Grid] = {}
    for solution in solutions:
        by_holes.setdefault(sum(map(_enclosed_holes, solution)), solution)
        if 0 in by_holes:
            break
    return by_holes[min(by_holes)]


def _enclosed_holes(row: Sequence[int]) -> int:
    """A hole is inside if an odd number of lines run south from the cells on its left."""
    crossed = accumulate(bool(SIDES[tile] & SOUTH) for tile in row)
    return sum(lines % 2 for tile, lines in zip(row, crossed, strict=True) if tile == HOLE)
