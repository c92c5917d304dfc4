"""Light Up input that has no header to name its format: a typed puzzle, or an answer."""

import re

from lampline.core.entries import Entry
from lampline.core.errors import BadInputError
from lampline.core.formats import Options
from lampline.core.grid import cell_name
from lampline.core.reading import grids
from lampline.core.reading.lines import Lines, tidy
from lampline.core.reading.records import check_same_size
from lampline.lightup.formats import FORMATS, masks
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, WHITE, Grid, Puzzle

_INTEGERS = re.compile(r"(?:0[xX][0-9a-fA-F]{2,}+|0b[01]{2,}+|[0-9\s,;/\[\]()]++)++")


def guess(text: list[str], options: Options) -> str:
    return "masks" if _are_masks(text, options.width) else "text"


def _are_masks(text: list[str], width: int | None) -> bool:
    """Digits alone are binary rows if they make a square, else masks if they make one line or one column."""
    whole = "\n".join(text)
    if not _INTEGERS.fullmatch(whole) or (
        "x" in whole.lower() and len(whole.split()) == 1 and "," not in whole
    ):
        return False
    table = grids.fields(text)
    if any("" in row for row in table):
        return len(table) == 1 and table[0].count("") == 1 and not table[0][-1] and len(table[0]) > 2
    if len(table) == 1 or all(len(row) == 1 for row in table):
        return True
    return all(len(row) == (width or len(table)) and set(row) <= {"0", "1"} for row in table)


def read_answer(entry: Entry, text: str | bytes) -> Grid:
    """The board with the answer's bulbs. The answer may leave out the blocks, but not show others."""
    puzzle: Puzzle = entry.puzzle
    answer = _answer_grid(puzzle, text)
    check_same_size(puzzle, len(answer[0]), len(answer))
    return tuple(
        "".join(_answered(given, shown, (r, c)) for c, (given, shown) in enumerate(zip(*rows, strict=True)))
        for r, rows in enumerate(zip(puzzle.bare().grid, answer, strict=True))
    )


def _answer_grid(puzzle: Puzzle, text: str | bytes) -> Grid:
    lines = [tidy(line) for line in Lines(text) if line.strip()]
    if tuple(lines) == puzzle.grid:
        return puzzle.grid
    if lines and (_are_masks(lines, puzzle.width) or FORMATS.opened_by(lines[0]) is FORMATS["masks"]):
        return tuple(
            row.replace("0", WHITE).replace("1", BULB) for row in masks.read_bits(lines, puzzle.width)
        )
    answer = FORMATS.read_one(text)
    return answer.solution if answer.solution and not answer.puzzle.has_marks else answer.puzzle.grid  # type: ignore[no-any-return]


def _answered(given: str, shown: str, cell: tuple[int, int]) -> str:
    if shown == BULB:
        return BULB
    if shown in (given, WHITE, NO_BULB) or (shown == BLOCK and given != WHITE):
        return given
    raise BadInputError(f"{cell_name(cell)} holds {shown!r}, but the puzzle has {given!r} there")
