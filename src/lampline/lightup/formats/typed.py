"""Grids of characters, as people type them and as Janko does, and the answers that they show."""

import json
import re

from lampline.formats import grids, janko
from lampline.formats.codec import Codec, Found, Options
from lampline.formats.entries import check_same_size
from lampline.formats.legend import MISSING, Alphabet, Fields
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, SYMBOLS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_name, check_rectangle
from lampline.model.messages import named
from lampline.model.puzzle import AnyGrid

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

_DIGITS_ALONE = re.compile(r"[0-9\s,;/\[\]()]++")
_PREFIXED = re.compile(r"\b0(?:x[0-9a-fA-F]++|b[01]++)\b")


def guess(text: list[str], options: Options) -> str:
    if options.legend:
        return "text"
    if _is_janko(text):
        return "janko"
    if len(text) == 1 and text[0].strip().isalnum():
        from lampline.lightup.formats.tatham import is_task

        if is_task(text[0].strip(), options.width):
            return "puzzle-light-up"
    return "masks" if are_masks(text, options.width) else "text"


def _is_janko(text: list[str]) -> bool:
    """Other programs put the width first, and spell their cells otherwise."""
    if not janko.has_header(text) or re.search("[,;|]", text[1]):
        return False
    return text[0].split()[0] == str(len(text) - 1) or bool(
        re.fullmatch(r"(?:\s*+[-xo0-4](?!\S))++\s*+", text[1])
    )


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
    own = text[0].split("/") if len(text) == 1 else text
    if not (options.width or options.legend or "".join(own).strip(SYMBOLS)) and all(
        WHITE in row for row in own
    ):
        return Found(
            Puzzle(own)
        )  # Lampline's own spelling needs no taking apart, which keeps start-up short.
    if len(text) > 2 and re.fullmatch(r"(?:\+-)++\+", text[0].strip()) and text[1].strip().startswith("|"):
        text = _from_tathams_copy([line.strip() for line in text])
    rows, warnings = grids.read(text, ALPHABET, options)
    puzzle = Puzzle(["".join(row) for row in rows])
    return Found(puzzle, None, warnings + (() if '"' in text[0] else _without_whites(puzzle)))


def _from_tathams_copy(text: list[str]) -> list[str]:
    """His game copies a board with a rule round each cell. There `x` is a mark, and `.` a lit cell."""
    if set(text[::2]) != {text[0]} or len(text) % 2 == 0:
        raise BadInputError("the copied grid is cut off or damaged: each row lies between two lines of +-+-+")
    return [row[1::2].replace(" ", WHITE).replace("x", NO_BULB) for row in text[1::2]]


def _without_whites(puzzle: Puzzle) -> tuple[str, ...]:
    """A warning where some other symbol most likely stands for white."""
    cells = "".join(puzzle.grid)
    if puzzle.height == 1 or WHITE in cells or NO_BULB in cells:
        return ()
    if not cells.strip("01"):
        return ("0 and 1 were read as numbered blocks; for binary rows give " + named("format", "masks"),)
    if cells.isdigit() or 2 * cells.count(BULB) > max(len(cells) + 1, 8):
        likely = "0" if cells.isdigit() else "o"
        return (
            "the board has no white cell; say which symbol is white, as in "
            + named("legend", f"white={likely}"),
        )
    return ()


def respelled(grid: object, options: Options) -> AnyGrid:
    """The grid of a record, in the user's own symbols."""
    return read([json.dumps(grid, ensure_ascii=False)], options._replace(width=None)).puzzle.grid


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    # Digits alone would be read back as row masks. Quoted, they are rows.
    return json.dumps(puzzle.grid) if all(map(str.isdigit, puzzle.grid)) else str(puzzle)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return "\n".join(solution)


def read_janko(text: list[str], options: Options) -> Found:
    problem, solution, title = janko.read(text, "akari|light.?up|bijutsukan", "Akari")
    puzzle = Puzzle(_janko_grid(problem, options), id=title)
    return Found(puzzle, with_bulbs_of(_janko_grid(solution, options), puzzle) if solution else None)


def _janko_grid(table: Fields, options: Options) -> Grid:
    rule = "a cell is - (white), x (block), a number from 0 to 4 or o (bulb)"
    return tuple(map("".join, ALPHABET._replace(rule=rule).with_legend(options.legend).translate(table)))


def write_janko(puzzle: Puzzle, solution: Grid | None) -> str:
    return write_janko_answer(puzzle, puzzle.grid)


def write_janko_answer(puzzle: Puzzle, solution: Grid) -> str:
    return janko.write(
        puzzle.width, puzzle.height, (row.translate(str.maketrans(".+#*", "--xo")) for row in solution)
    )


def janko_caveat(puzzle: Puzzle) -> str | None:
    """Two columns of numbers under a header look like one grid."""
    return (
        "read this back with " + named("format", "janko")
        if puzzle.width == 2 and "".join(puzzle.grid).isdigit()
        else None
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
