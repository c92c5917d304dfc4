"""Grids of characters, as people type them and as Janko does, and the answers that they show."""

import json
import re

from lampline.formats import grids, janko
from lampline.formats.codec import Codec, Options, as_marks
from lampline.formats.entries import Entry, check_same_size
from lampline.formats.legend import MISSING, Alphabet, Fields
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_name, check_rectangle
from lampline.model.messages import named

_NUMBERS = {number: number for number in NUMBERS}
ALPHABET = Alphabet(
    {
        **dict.fromkeys((*".-_~\u00b7", *MISSING), WHITE),
        **dict.fromkeys("#xXbB\u2588\u25a0", BLOCK),
        **dict.fromkeys("*lLoO", BULB),
        NO_BULB: NO_BULB,
        **_NUMBERS,
    },
    "a cell is . (white), # (block), a number from 0 to 4, * (bulb) or + (no bulb)",
    {"white": WHITE, "block": BLOCK, "bulb": BULB, "mark": NO_BULB, **_NUMBERS},
)


def guess(text: list[str], options: Options) -> str:
    if options.legend:
        return "text"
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
    if "," in whole or "[" in whole:  # Outside a list, 0x1 is a row of three cells.
        whole = re.sub(r"\b0(?:x[0-9a-fA-F]++|b[01]++)\b", "0", whole)
    if whole.strip("0123456789,;/[]() \t\n"):
        return False
    table = grids.fields(text)
    if any("" in row for row in table):
        return len(table) == 1 and table[0].count("") == 1 and not table[0][-1] and len(table[0]) > 2
    if len(table) == 1 or all(len(row) == 1 for row in table):
        return True
    return all(len(row) == (width or len(table)) and set(row) <= {"0", "1"} for row in table)


def read(text: list[str], options: Options) -> Entry:
    if len(text) > 2 and re.fullmatch(r"(?:\+-)++\+", text[0].strip()) and text[1].strip().startswith("|"):
        text = _from_tathams_copy([line.strip() for line in text])
    rows, warnings = grids.read(text, ALPHABET, options)
    puzzle = Puzzle(["".join(row) for row in rows])
    return Entry(puzzle, None, warnings + (() if options.legend else _doubt(puzzle, text)))


def _from_tathams_copy(text: list[str]) -> list[str]:
    """His game copies a board with a rule round each cell. There `x` is a mark, and `.` a lit cell."""
    if set(text[::2]) != {text[0]} or len(text) % 2 == 0:
        raise BadInputError("the copied grid is cut off or damaged: each row lies between two lines of +-+-+")
    return [row[1::2].replace(" ", WHITE).replace("x", NO_BULB) for row in text[1::2]]


def _doubt(puzzle: Puzzle, text: list[str]) -> tuple[str, ...]:
    """A warning where the symbols most likely mean something else."""
    cells = "".join(puzzle.grid)
    whites = cells.count(WHITE) + cells.count(NO_BULB)
    if len(text) == puzzle.height + 2 and (text[0] + text[1]).isdigit() and re.search("[*+]", "".join(text)):
        legend = named("legend", "bulb=+ mark=* block=5")
        return ("* is read as a bulb and + as no bulb; for PencilBox, which swaps them, give " + legend,)
    if puzzle.height == 1 or '"' in text[0]:
        return ()
    if not cells.strip("01"):
        return ("0 and 1 were read as numbered blocks; for binary rows give " + named("format", "masks"),)
    is_crowded = cells.count(BULB) > max(whites, 4) and any(2 * BULB in row for row in puzzle.grid)
    symbols = set("".join(text))
    is_foreign = WHITE in cells and symbols.isdisjoint(WHITE + NO_BULB)
    if is_foreign and BULB in symbols and BLOCK not in cells and not is_crowded:
        return ("* is read as a bulb; if it is a block, give " + named("legend", "block=*"),)
    if not is_crowded and (whites or BULB in cells or not (len(cells) > 4 or cells.isdigit())):
        return ()
    fault = "is read with bulbs nearly everywhere" if is_crowded else "has no white cell"
    legend = named("legend", f"white={max('0o*OxX#bBlL1234', key=''.join(text).count)}")
    return (f"the board {fault}; say which symbol is white, as in " + legend,)


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    # Digits alone would be read back as row masks. Quoted, they are rows.
    return json.dumps(puzzle.grid) if all(map(str.isdigit, puzzle.grid)) else str(puzzle)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return "\n".join(solution)


def read_janko(text: list[str], options: Options) -> Entry:
    problem, solution, title = janko.read(text, "akari|light.?up|bijutsukan", "Light Up")
    puzzle = Puzzle(_janko_grid(problem, options), id=title)
    return Entry(puzzle, with_bulbs_of(_janko_grid(solution, options), puzzle) if solution else None)


def _janko_grid(table: Fields, options: Options) -> Grid:
    rule = "a cell is - (white), x (block), a number from 0 to 4 or o (bulb)"
    return tuple(map("".join, ALPHABET._replace(rule=rule).with_legend(options.legend).translate(table)))


def write_janko(puzzle: Puzzle, solution: Grid | None) -> str:
    rows = (row.translate(str.maketrans(".+#*", "--xo")) for row in puzzle.grid)
    return janko.write(puzzle.width, puzzle.height, rows)


def janko_caveat(puzzle: Puzzle) -> str | None:
    """Two columns of numbers under a header look like one grid."""
    is_unclear = puzzle.width == 2 and "".join(puzzle.grid).isdigit()
    return "read this back with " + named("format", "janko") if is_unclear else None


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
JANKO = Codec[Puzzle, Grid](read_janko, write_janko, as_marks(write_janko), janko.take, janko_caveat)
