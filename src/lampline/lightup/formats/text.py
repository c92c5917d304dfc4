"""A grid of characters, in Lampline's own spelling or as people type it."""

import json

from lampline.core.formats import Found, Options
from lampline.core.reading import grids
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle

WHITES = (*".-_~\u00b7", "", "None", "null")
SPELLINGS = {
    **dict.fromkeys(WHITES, WHITE),
    **dict.fromkeys("#xXbB\u2588\u25a0", BLOCK),
    **dict.fromkeys("*lLoO", BULB),
    NO_BULB: NO_BULB,
    **{spelling: number for number in NUMBERS for spelling in (number, f"{number}.0")},
}
RULE = "a cell is . (white), # (block), a number from 0 to 4, * (bulb) or + (no bulb)"


def read_grid(text: list[str], width: int | None = None) -> list[str]:
    rows = grids.translated(grids.cells(grids.fields(text), WHITES), SPELLINGS, RULE)
    return ["".join(row) for row in grids.with_width(rows, width)]


def read(text: list[str], options: Options) -> Found:
    return Found(Puzzle(read_grid(text, options.width)))


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    # Digits alone would be read back as row masks. Quoted, they are rows.
    return json.dumps(puzzle.grid) if all(map(str.isdigit, puzzle.grid)) else str(puzzle)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return "\n".join(solution)
