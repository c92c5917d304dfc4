"""A grid of characters, in Lampline's own spelling or as people type it."""

import json

from lampline.formats import grids
from lampline.formats.table import Found, Options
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
