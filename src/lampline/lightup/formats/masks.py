"""Row masks: one integer a row, with the leftmost cell in the highest bit and 1 for a block."""

import re

from lampline.formats.codec import Codec, Options, needs_width
from lampline.formats.entries import Entry
from lampline.formats.lines import Lines, quoted
from lampline.lightup.puzzle import BLOCK, BULB, NUMBERS, SYMBOLS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import MAX_CELLS, cell_name, check_size, plural, split_rows
from lampline.model.messages import named

MOST_DIGITS = 4000
"""Python refuses to convert longer decimal numbers, since that takes quadratic time."""

WIDEST = 13_000
"""The most columns whose masks stay within those digits."""

_AS_SPACES = str.maketrans(dict.fromkeys('[](),;"', " "))


def take(first: str, lines: Lines) -> list[str] | None:
    """A list on one line is a whole puzzle, unless it could be one of several binary rows."""
    line = first.strip()
    bracketed = line[:1] in ("[", "(") and line[-1] in "])"
    return [first] if bracketed or (len(_numbers(line)) > 1 and re.search(r"\d\d|[2-9]", line)) else None


def _numbers(line: str) -> list[str]:
    return line.translate(_AS_SPACES).split(maxsplit=MAX_CELLS)


def read_bits(text: list[str], width: int | None) -> list[str]:
    """Each row as a string of 0 and 1."""
    whole = "\n".join(text)
    rows = [numbers for row in re.split(r"[\n/\])]", whole, maxsplit=MAX_CELLS) if (numbers := _numbers(row))]
    numbers = [number for row in rows for number in row]
    if len(rows) > 1 and set(numbers) <= {"0", "1"} and len(numbers) > len(rows):
        return ["".join(row) for row in rows]
    if width and len(numbers) == 1 and len(numbers[0]) >= 2 * width and not numbers[0].strip("01"):
        return list(split_rows(numbers[0], width))
    if _are_binary(numbers, width):
        return numbers
    width = width or len(numbers)
    check_size(width, len(numbers))
    return [f"{_mask(number, row, width):0{width}b}" for row, number in enumerate(numbers, 1)]


def _are_binary(numbers: list[str], width: int | None) -> bool:
    """As many digits as columns would be too large as a decimal number, so the readings never overlap."""
    if len(set(map(len, numbers))) != 1 or "".join(numbers).strip("01"):
        return False
    digits = len(numbers[0])
    padded = digits > 1 and width is None and any(number[0] == "0" for number in numbers)
    return padded or digits == (width or len(numbers))


def _mask(number: str, row: int, width: int) -> int:
    if not re.fullmatch(rf"[0-9]{{1,{MOST_DIGITS}}}|0[bB][01]+|0[xX][0-9a-fA-F]+", number):
        rule = "is a whole number, 0 or more" + f", of at most {MOST_DIGITS:,} digits" * number.isdigit()
        raise BadInputError(f"row {row} is {quoted(number)}, but a mask {rule}")
    mask = int(number, 10 if number.isdigit() else 0)
    if mask.bit_length() > width:
        raise BadInputError(
            f"row {row} is {quoted(number)}, which is too wide a mask for {plural(width, 'column')}: "
            "give " + named("width") + ", or " + named("format", "text") + " for a grid of numbers"
        )
    return mask


def read(text: list[str], options: Options) -> Entry:
    as_cells = str.maketrans("01", WHITE + BLOCK)
    return Entry(Puzzle([row.translate(as_cells) for row in read_bits(text, options.width)]))


def _masks(grid: Grid, symbol: str) -> str:
    if len(grid[0]) > WIDEST:
        raise BadInputError(f"row masks hold at most {WIDEST:,} columns")
    as_bits = {ord(other): str(int(other == symbol)) for other in SYMBOLS}
    return str([int(row.translate(as_bits), 2) for row in grid])


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    if numbered := puzzle.cells_with(NUMBERS):
        raise BadInputError(f"row masks cannot hold the number on {cell_name(numbered[0])}")
    return _masks(puzzle.grid, BLOCK)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return _masks(solution, BULB)


MASKS = Codec(read, write, write_answer, take, needs_width)
