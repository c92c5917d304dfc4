"""Tiles as box-drawing characters, which show the path itself."""

from lampline.formats import grids
from lampline.formats.table import Found, Options
from lampline.meander.formats import matrix
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import HOLE, TILES, UNKNOWN

DRAWN = "\u2500\u2502\u2518\u2514\u250c\u2510\u2571\u2572"
ROUNDED = "\u256f\u2570\u256d\u256e"
GLYPHS = {HOLE: "#", UNKNOWN: "\u00b7", **dict(zip(TILES, DRAWN, strict=True))}
SPELLINGS = {
    **{glyph: tile for tile, glyph in (*GLYPHS.items(), *enumerate(ROUNDED, 3))},
    **dict.fromkeys((".", ""), UNKNOWN),
    **dict.fromkeys("xX", HOLE),
}
RULE = f"a cell is one of {DRAWN}, \u00b7 (unknown) or # (hole)"


def read(text: list[str], options: Options) -> Found:
    tiles = grids.translated(grids.cells(grids.fields(text), matrix.UNKNOWNS), SPELLINGS, RULE)
    return Found(Puzzle(grids.with_width(tiles, options.width), doubles=options.doubles))


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    matrix.check_doubles(puzzle, "the box form")
    return write_answer(puzzle, puzzle.grid)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return "\n".join("".join([GLYPHS[tile] for tile in row]) for row in solution)
