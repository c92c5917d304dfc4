"""Tiles as people type them: a matrix, a flat list, or box-drawing characters that show the path itself."""

import re
from collections.abc import Sequence
from itertools import chain

from lampline.formats import grids, janko
from lampline.formats.codec import Codec, Options, needs_width
from lampline.formats.entries import Entry
from lampline.formats.legend import MISSING, Alphabet
from lampline.formats.lines import Lines
from lampline.formats.pieces import opens_list
from lampline.meander.puzzle import Grid, Puzzle, with_rule
from lampline.meander.tiles import ARCS, HOLE, TILES, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.messages import named

_NAMES = {"unknown": UNKNOWN, "hole": HOLE} | {str(tile): tile for tile in TILES}
_NAMES |= {"white": UNKNOWN, "block": HOLE}
_COMMON = {**dict.fromkeys((*".\u00b7", *MISSING), UNKNOWN), **dict.fromkeys("#xX", HOLE)}
NUMBERS = Alphabet(
    {**_COMMON, "_": UNKNOWN, "?": UNKNOWN, **{str(tile): tile for tile in ARCS}},
    "a tile is 1 to 8, 0 (unknown) or -1 (hole)",
    _NAMES,
)

DRAWN = "\u2500\u2502\u2518\u2514\u250c\u2510\u2571\u2572"
ROUNDED = "\u256f\u2570\u256d\u256e"
GLYPHS = {HOLE: "#", UNKNOWN: "\u00b7", **dict(zip(TILES, DRAWN, strict=True))}
BOXES = Alphabet(
    {**_COMMON, **{glyph: tile for tile, glyph in (*enumerate(DRAWN, 1), *enumerate(ROUNDED, 3))}},
    f"a cell is one of {DRAWN}, \u00b7 (unknown) or # (hole)",
    _NAMES,
)

_BOX_DRAWING = re.compile("[\u2500-\u257f]")
_LIGHT_UP = re.compile(r"SAVEFILE:|\d++x\d\w*+:")


def guess(text: list[str], options: Options) -> str:
    whole = "\n".join(text).strip()
    if _BOX_DRAWING.search(whole) or ("\u00b7" in whole and not re.search(r"\d", whole)):
        return "box"
    if not options.legend and janko.has_header(text) and re.search(r"-(?!\d)", whole):
        return "janko"
    if _LIGHT_UP.match(whole):
        raise BadInputError("Tatham's IDs and save files are read only as Light Up")
    is_list = re.fullmatch(r"""[\[(][^\[("']*+""", whole) if whole[:1] in "[(" else len(text) == 1
    is_flat = is_list and (not re.search("[/;,|\t]", whole) or len(grids.fields(text)) == 1)
    return "flat" if is_flat else "matrix"


def read_matrix(text: list[str], options: Options) -> Entry:
    return _found(*grids.read(text, NUMBERS, options), options)


def read_flat(text: list[str], options: Options) -> Entry:
    alphabet = NUMBERS.with_legend(options.legend)
    table, warnings = grids.cells(text, alphabet, options.legend)
    return _found(alphabet.translate(grids.folded(list(chain(*table)), options.width)), warnings, options)


def read_box(text: list[str], options: Options) -> Entry:
    return _found(*grids.read(text, BOXES, options), options)


def _found(tiles: Sequence[Sequence[int]], warnings: tuple[str, ...], options: Options) -> Entry:
    if options.one_is_hole and not options.legend and set(chain(*tiles)) == {0, 1}:
        tiles = [[HOLE if tile else UNKNOWN for tile in row] for row in tiles]
        if 2 * sum(row.count(HOLE) for row in tiles) > len(tiles) * len(tiles[0]):
            warnings += (
                "most cells are read as holes; if 1 is an open cell, give "
                + named("legend", "hole=0 unknown=1"),
            )
    return Entry(Puzzle(tiles, doubles=options.doubles), None, warnings)


def _take_flat(first: str, lines: Lines) -> list[str] | None:
    return None if opens_list(first) else [first]


def write_matrix(puzzle: Puzzle, solution: Grid | None) -> str:
    text = _as_matrix(puzzle, puzzle.grid)
    # A bare line would be read back as a flat list, and some first rows and columns as a size or as labels.
    is_plain = puzzle.height > 1 and not grids.read(text.split("\n"), NUMBERS, Options())[1]
    return with_rule(puzzle, text if is_plain else str([list(row) for row in puzzle.grid]))


def write_flat(puzzle: Puzzle, solution: Grid | None) -> str:
    return with_rule(puzzle, _as_flat(puzzle, puzzle.grid))


def write_box(puzzle: Puzzle, solution: Grid | None) -> str:
    return with_rule(puzzle, _as_box(puzzle, puzzle.grid))


def _as_matrix(puzzle: Puzzle, tiles: Grid) -> str:
    return "\n".join(" ".join(map(str, row)) for row in tiles)


def _as_flat(puzzle: Puzzle, tiles: Grid) -> str:
    return " ".join(map(str, chain(*tiles)))


def _as_box(puzzle: Puzzle, tiles: Grid) -> str:
    return "\n".join("".join([GLYPHS[tile] for tile in row]) for row in tiles)


MATRIX = Codec(read_matrix, write_matrix, _as_matrix)
FLAT = Codec(read_flat, write_flat, _as_flat, _take_flat, needs_width)
BOX = Codec(read_box, write_box, _as_box)
