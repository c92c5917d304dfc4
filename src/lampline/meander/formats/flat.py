"""Tiles as numbers on one line: N*N of them, unless a width is given."""

from itertools import chain

from lampline.formats import grids
from lampline.formats.brackets import opens_list
from lampline.formats.lines import Lines
from lampline.formats.table import Found, Options
from lampline.meander.formats import matrix
from lampline.meander.puzzle import Grid, Puzzle


def take(first: str, lines: Lines) -> list[str] | None:
    return None if opens_list(first) else [first]


def read(text: list[str], options: Options) -> Found:
    cells = list(chain(*grids.cells(grids.fields(text), matrix.UNKNOWNS)))
    tiles = grids.translated(grids.squared(cells, options.width), matrix.SPELLINGS, matrix.RULE)
    return Found(Puzzle(tiles, doubles=options.doubles))


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    matrix.check_doubles(puzzle, "a flat list")
    return write_answer(puzzle, puzzle.grid)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return " ".join(map(str, chain(*solution)))


def caveat(puzzle: Puzzle) -> str | None:
    return None if puzzle.width == puzzle.height else f"read this list back with --width {puzzle.width}"
