"""The formats of Simple Loop, which hold holes, but no tiles and no doubles."""

import re
from itertools import chain

from lampline.formats import grids, janko, links
from lampline.formats.codec import Codec, Found, Options, one_line
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import HOLE, TILES, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_name, split_rows

DIGITS = "0123456789abcdefghijklmnopqrstuv"
BITS = {digit: f"{value:05b}" for value, digit in enumerate(DIGITS)}


def read_link(text: list[str], options: Options) -> Found:
    """A base-32 digit is five cells, with 1 for a hole."""
    width, height, body = links.pzpr_parts(text[0], ("simpleloop",), "Simple Loop")
    body, area = body.removesuffix("."), width * height
    if stranger := re.search("[^0-9a-v]", body):
        raise BadInputError(
            f"character {stranger.end()} of the link's body is {stranger[0]!r}, not 0-9 or a-v"
        )
    bits = "".join([BITS[digit] for digit in body[: area // 5 + 2]])
    if len(bits) >= area + 5 or "1" in bits[area:]:
        raise BadInputError(f"the link holds more cells than a {width}x{height} board")
    rows = split_rows(bits[:area].ljust(area, "0"), width)
    puzzle = Puzzle([[HOLE if bit == "1" else UNKNOWN for bit in row] for row in rows], doubles=False)
    return Found(puzzle, warnings=links.cut_short(area - len(bits), "open") if body else ())


def check_simple_loop(puzzle: Puzzle, form: str) -> None:
    if given := puzzle.cells_with(TILES):
        raise BadInputError(f"{form} cannot hold the tile on {cell_name(given[0])}")
    if puzzle.doubles:
        raise BadInputError(f"{form} allows no double tiles, but this puzzle does: add --no-doubles")


def write_link(puzzle: Puzzle, solution: Grid | None) -> str:
    check_simple_loop(puzzle, "a Simple Loop link")
    bits = "".join(["1" if tile == HOLE else "0" for tile in chain(*puzzle.grid)])
    body = "".join([DIGITS[int(five.ljust(5, "0"), 2)] for five in split_rows(bits, 5)])
    return f"https://puzz.link/p?simpleloop/{puzzle.width}/{puzzle.height}" + f"/{body}" * ("1" in bits)


def read_janko(text: list[str], options: Options) -> Found:
    problem, _, title = janko.read(text, "simple.?loop", "Simple Loop")
    tiles = grids.translated(problem, {"-": UNKNOWN, "x": HOLE, "X": HOLE}, "a cell is - (open) or x (hole)")
    return Found(Puzzle(tiles, doubles=False, id=title))


def write_janko(puzzle: Puzzle, solution: Grid | None) -> str:
    check_simple_loop(puzzle, "Janko text")
    rows = (["x" if tile == HOLE else "-" for tile in row] for row in puzzle.grid)
    return janko.write(puzzle.width, puzzle.height, rows)


PUZZLINK = Codec[Puzzle, Grid](read_link, write_link, take=one_line)
JANKO = Codec[Puzzle, Grid](read_janko, write_janko, take=janko.take)
