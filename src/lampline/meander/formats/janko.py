"""Janko text for Simple Loop: `-` is an open cell and `x` a hole."""

from lampline.formats import grids, janko
from lampline.formats.table import Found, Options
from lampline.meander.formats.puzzlink import check_simple_loop
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import HOLE, UNKNOWN

SPELLINGS = {"-": UNKNOWN, "x": HOLE, "X": HOLE}

take = janko.take


def read(text: list[str], options: Options) -> Found:
    sheet = janko.read(text, "simple.?loop", "Simple Loop")
    tiles = grids.translated(sheet.problem, SPELLINGS, "a cell is - (open) or x (hole)")
    return Found(Puzzle(tiles, doubles=False, id=sheet.title))


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    check_simple_loop(puzzle, "Janko text")
    rows = (["x" if tile == HOLE else "-" for tile in row] for row in puzzle.grid)
    return janko.write(puzzle.width, puzzle.height, rows)
