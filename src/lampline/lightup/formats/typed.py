"""Grids of characters, as people type them and as Janko does, and the answers that they show."""

import json
import re

from lampline.formats import grids, janko
from lampline.formats.codec import Codec, Found, Options
from lampline.formats.entries import check_same_size
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_name, check_rectangle

WHITES = (*".-_~\u00b7", "", "None", "null")
SPELLINGS = {
    **dict.fromkeys(WHITES, WHITE),
    **dict.fromkeys("#xXbB\u2588\u25a0", BLOCK),
    **dict.fromkeys("*lLoO", BULB),
    NO_BULB: NO_BULB,
    **{spelling: number for number in NUMBERS for spelling in (number, f"{number}.0")},
}
RULE = "a cell is . (white), # (block), a number from 0 to 4, * (bulb) or + (no bulb)"

_DIGITS_ALONE = re.compile(r"[0-9\s,;/\[\]()]++")
_PREFIXED = re.compile(r"\b0(?:x[0-9a-fA-F]++|b[01]++)\b")


def guess(text: list[str], options: Options) -> str:
    if janko.has_header(text):
        return "janko"
    if len(text) == 1 and text[0].strip().isalnum():
        from lampline.lightup.formats.tatham import is_task

        if is_task(text[0].strip(), options.width):
            return "puzzle-light-up"
    return "masks" if are_masks(text, options.width) else "text"


def are_masks(text: list[str], width: int | None) -> bool:
    """Digits alone are binary rows if they make a square, else masks if they make one line or one column."""
    whole = "\n".join(text)
    # Outside a list, 0x1 is a row of three cells.
    if not _DIGITS_ALONE.fullmatch(_PREFIXED.sub("0", whole) if "," in whole or "[" in whole else whole):
        return False
    table = grids.fields(text)
    if any("" in row for row in table):
        return len(table) == 1 and table[0].count("") == 1 and not table[0][-1] and len(table[0]) > 2
    if len(table) == 1 or all(len(row) == 1 for row in table):
        return True
    return all(len(row) == (width or len(table)) and set(row) <= {"0", "1"} for row in table)


def read(text: list[str], options: Options) -> Found:
    rows = grids.translated(grids.cells(grids.fields(text), WHITES), SPELLINGS, RULE)
    puzzle = Puzzle(["".join(row) for row in grids.with_width(rows, options.width)])
    if (
        puzzle.height not in (1, puzzle.width)
        and not any(row.strip("01") for row in puzzle.grid)
        and '"' not in text[0]
    ):
        return Found(
            puzzle, warnings=("0 and 1 were read as numbered blocks; for binary rows give --from masks",)
        )
    return Found(puzzle)


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    # Digits alone would be read back as row masks. Quoted, they are rows.
    return json.dumps(puzzle.grid) if all(map(str.isdigit, puzzle.grid)) else str(puzzle)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return "\n".join(solution)


def read_janko(text: list[str], options: Options) -> Found:
    problem, solution, title = janko.read(text, "akari|light.?up|bijutsukan", "Akari")
    puzzle = Puzzle(_janko_grid(problem), id=title)
    return Found(puzzle, with_bulbs_of(_janko_grid(solution), puzzle) if solution else None)


def _janko_grid(table: grids.Fields) -> Grid:
    rule = "a cell is - (white), x (block), a number from 0 to 4 or o (bulb)"
    return tuple(map("".join, grids.translated(table, SPELLINGS, rule)))


def write_janko(puzzle: Puzzle, solution: Grid | None) -> str:
    return write_janko_answer(puzzle, puzzle.grid)


def write_janko_answer(puzzle: Puzzle, solution: Grid) -> str:
    return janko.write(
        puzzle.width, puzzle.height, (row.translate(str.maketrans(".+#*", "--xo")) for row in solution)
    )


def janko_caveat(puzzle: Puzzle) -> str | None:
    """Two columns of numbers under a header look like one grid."""
    return (
        "read this back with --from janko" if puzzle.width == 2 and "".join(puzzle.grid).isdigit() else None
    )


def with_bulbs_of(answer: Grid, puzzle: Puzzle) -> Grid:
    """The board with the answer's bulbs. The answer may leave out the blocks, but not show others."""
    check_rectangle(answer)
    check_same_size(puzzle, answer)
    return tuple(
        "".join(_answered(given, shown, (r, c)) for c, (given, shown) in enumerate(zip(*rows, strict=True)))
        for r, rows in enumerate(zip(puzzle.bare().grid, answer, strict=True))
    )


def _answered(given: str, shown: str, cell: tuple[int, int]) -> str:
    if shown == BULB:
        return BULB
    if shown in (given, WHITE, NO_BULB) or (shown == BLOCK and given != WHITE):
        return given
    raise BadInputError(f"{cell_name(cell)} holds {shown!r}, but the puzzle has {given!r} there")


TEXT = Codec(read, write, write_answer)
JANKO = Codec(read_janko, write_janko, write_janko_answer, janko.take, janko_caveat)
