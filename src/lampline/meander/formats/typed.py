"""Tiles as people type them: a matrix, a flat list, or box-drawing characters that show the path itself."""

import re
from collections.abc import Sequence
from itertools import chain

from lampline.formats import grids, janko
from lampline.formats.codec import Codec, Found, Options
from lampline.formats.lines import Lines
from lampline.formats.pieces import opens_list
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import ARCS, HOLE, TILES, UNKNOWN
from lampline.model.errors import BadInputError

UNKNOWNS = ("0", *"._?\u00b7", "", "None", "null")
SPELLINGS = {
    **{spelling: tile for tile in ARCS for spelling in (f"{tile}", f"{tile}.0")},
    **dict.fromkeys(UNKNOWNS, UNKNOWN),
    **dict.fromkeys("#xX", HOLE),
}
RULE = "a tile is 1 to 8, 0 (unknown) or -1 (hole)"

DRAWN = "\u2500\u2502\u2518\u2514\u250c\u2510\u2571\u2572"
ROUNDED = "\u256f\u2570\u256d\u256e"
GLYPHS = {HOLE: "#", UNKNOWN: "\u00b7", **dict(zip(TILES, DRAWN, strict=True))}
BOX_SPELLINGS = {
    **{glyph: tile for tile, glyph in (*GLYPHS.items(), *enumerate(ROUNDED, 3))},
    **dict.fromkeys((".", ""), UNKNOWN),
    **dict.fromkeys("xX", HOLE),
}

_BOX_DRAWING = re.compile("[\u2500-\u257f]")
_LIGHT_UP = re.compile(r"pzprv3|SAVEFILE:|\d++x\d\w*+:")


def guess(text: list[str], options: Options) -> str:
    whole = "\n".join(text).strip()
    if _BOX_DRAWING.search(whole) or ("\u00b7" in whole and not re.search(r"\d", whole)):
        return "box"
    if janko.has_header(text) and re.search(r"-(?!\d)", whole):
        return "janko"
    if _LIGHT_UP.match(whole):
        raise BadInputError("pzprv3 files and Tatham's IDs and save files are read only as Light Up")
    return "flat" if _is_one_list(text) else "matrix"


def _is_one_list(text: list[str]) -> bool:
    whole = "\n".join(text).strip()
    if whole.startswith(("[", "(")):
        if whole.count("[") + whole.count("(") > 1 or re.search("""["']""", whole):
            return False
    elif len(text) > 1:
        return False
    return not re.search("[/;,|\t]", whole) or len(grids.fields(text)) == 1


def read_matrix(text: list[str], options: Options) -> Found:
    return _found(grids.translated(_cells(text), SPELLINGS, RULE), options)


def read_flat(text: list[str], options: Options) -> Found:
    rows = grids.squared(list(chain(*_cells(text))), options.width)
    return _found(grids.translated(rows, SPELLINGS, RULE), options)


def read_box(text: list[str], options: Options) -> Found:
    rule = f"a cell is one of {DRAWN}, \u00b7 (unknown) or # (hole)"
    return _found(grids.translated(_cells(text), BOX_SPELLINGS, rule), options)


def _cells(text: list[str]) -> grids.Fields:
    return grids.cells(grids.fields(text), UNKNOWNS)


def _found(tiles: Sequence[Sequence[int]], options: Options) -> Found:
    return Found(Puzzle(grids.with_width(tiles, options.width), doubles=not options.variant))


def _take_flat(first: str, lines: Lines) -> list[str] | None:
    return None if opens_list(first) else [first]


def _givens(puzzle: Puzzle, form: str) -> Grid:
    if not puzzle.doubles:
        raise BadInputError(f"{form} cannot say that this puzzle allows no doubles; json can")
    return puzzle.grid


def write_matrix(puzzle: Puzzle, solution: Grid | None) -> str:
    grid = _givens(puzzle, "a matrix")
    # A bare line would be read back as a flat list.
    return _as_matrix(puzzle, grid) if puzzle.height > 1 else str([list(grid[0])])


def write_flat(puzzle: Puzzle, solution: Grid | None) -> str:
    return _as_flat(puzzle, _givens(puzzle, "a flat list"))


def write_box(puzzle: Puzzle, solution: Grid | None) -> str:
    return _as_box(puzzle, _givens(puzzle, "the box form"))


def _as_matrix(puzzle: Puzzle, tiles: Grid) -> str:
    return "\n".join(" ".join(map(str, row)) for row in tiles)


def _as_flat(puzzle: Puzzle, tiles: Grid) -> str:
    return " ".join(map(str, chain(*tiles)))


def _as_box(puzzle: Puzzle, tiles: Grid) -> str:
    return "\n".join("".join([GLYPHS[tile] for tile in row]) for row in tiles)


def _flat_caveat(puzzle: Puzzle) -> str | None:
    return None if puzzle.width == puzzle.height else f"read this list back with --width {puzzle.width}"


MATRIX = Codec(read_matrix, write_matrix, _as_matrix)
FLAT = Codec(read_flat, write_flat, _as_flat, _take_flat, _flat_caveat)
BOX = Codec(read_box, write_box, _as_box)
