"""Tiles as numbers, one row a line."""

from lampline.formats import grids
from lampline.formats.table import Found, Options
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import ARCS, HOLE, UNKNOWN
from lampline.model.errors import BadInputError

UNKNOWNS = ("0", *"._?\u00b7", "", "None", "null")
SPELLINGS = {
    **{spelling: tile for tile in ARCS for spelling in (f"{tile}", f"{tile}.0")},
    **dict.fromkeys(UNKNOWNS, UNKNOWN),
    **dict.fromkeys("#xX", HOLE),
}
RULE = "a tile is 1 to 8, 0 (unknown) or -1 (hole)"


def read(text: list[str], options: Options) -> Found:
    tiles = grids.translated(grids.cells(grids.fields(text), UNKNOWNS), SPELLINGS, RULE)
    return Found(Puzzle(grids.with_width(tiles, options.width), doubles=options.doubles))


def check_doubles(puzzle: Puzzle, form: str) -> None:
    if not puzzle.doubles:
        raise BadInputError(f"{form} cannot say that this puzzle allows no doubles; json can")


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    check_doubles(puzzle, "a matrix")
    # A bare line would be read back as a flat list.
    return str(puzzle) if puzzle.height > 1 else str([list(puzzle.grid[0])])


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return "\n".join(" ".join(map(str, row)) for row in solution)
