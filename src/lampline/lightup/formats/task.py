"""puzzle-light-up.com strings, as in Tatham's game IDs: `B` is a block, `a` to `z` are 1 to 26 whites."""

import re
from math import isqrt

from lampline.formats import grids
from lampline.formats.codec import Codec, Found, Options, one_line
from lampline.lightup.puzzle import BLOCK, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import MAX_CELLS

CELLS = {
    "B": BLOCK,
    **{number: number for number in NUMBERS},
    **{code: WHITE * length for length, code in enumerate("abcdefghijklmnopqrstuvwxyz", 1)},
}


def count_cells(codes: str) -> int:
    return sum(codes.count(code) * len(cells) for code, cells in CELLS.items())


def decoded(codes: str) -> str:
    if stranger := re.search("[^a-zB0-4]", codes):
        raise BadInputError(f"character {stranger.end()} of the board is {stranger[0]!r}, not a-z, B or 0-4")
    if count_cells(codes) > MAX_CELLS:
        raise BadInputError(f"the board is past the limit of {MAX_CELLS:,} cells")
    return codes.translate(str.maketrans(CELLS))


def is_likely(line: str, width: int | None) -> bool:
    """For a line such as `b1b1b1`, which as a row of a grid would have no white cell."""
    if not re.fullmatch("(?=.*[a-z])(?=.*[0-4B])(?!.*[a-y][a-z])[a-zB0-4]++", line):
        return False
    cells = count_cells(line)
    return cells % width == 0 if width else isqrt(cells) ** 2 == cells


def read(text: list[str], options: Options) -> Found:
    cells = decoded(text[0].strip().strip("'\""))
    return Found(Puzzle(["".join(row) for row in grids.squared(cells, options.width)]))


TASK = Codec[Puzzle, Grid](read, take=one_line)
