"""Janko text: `-` white, `x` block, `o` bulb. The form that we write is the one that puzzlekit reads."""

from lampline.formats import grids, janko
from lampline.formats.table import Found, Options
from lampline.lightup.formats.answers import with_bulbs_of
from lampline.lightup.formats.text import SPELLINGS
from lampline.lightup.puzzle import Grid, Puzzle

_AS_JANKO = str.maketrans(".+#*", "--xo")

take = janko.take


def read(text: list[str], options: Options) -> Found:
    sheet = janko.read(text, "akari|light.?up|bijutsukan", "Akari")
    puzzle = Puzzle(_grid(sheet.problem), id=sheet.title)
    return Found(puzzle, with_bulbs_of(_grid(sheet.solution), puzzle) if sheet.solution else None)


def _grid(table: grids.Fields) -> Grid:
    rule = "a cell is - (white), x (block), a number from 0 to 4 or o (bulb)"
    return tuple(map("".join, grids.translated(table, SPELLINGS, rule)))


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    return write_answer(puzzle, puzzle.grid)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return janko.write(puzzle.width, puzzle.height, (row.translate(_AS_JANKO) for row in solution))


def caveat(puzzle: Puzzle) -> str | None:
    """Two columns of numbers under a header look like one grid."""
    return (
        "read this back with --from janko" if puzzle.width == 2 and "".join(puzzle.grid).isdigit() else None
    )
