"""Simon Tatham's game IDs and save files, and puzzle-light-up.com strings, which are an ID without its size.

An ID is `WxH:` and the cells: `B` is a block, `a` to `z` are 1 to 26 whites. A save file is a list of
`KEY     :LENGTH:VALUE` records, with moves to replay.
"""

import re
from collections.abc import Iterator
from math import isqrt

from lampline.formats import grids, links
from lampline.formats.codec import Codec, Options, one_line
from lampline.formats.entries import Entry
from lampline.formats.lines import Lines, quoted
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import MAX_CELLS, Cell, plural, split_rows

CELLS = {
    "B": BLOCK,
    **{number: number for number in NUMBERS},
    **{code: WHITE * length for length, code in enumerate("abcdefghijklmnopqrstuvwxyz", 1)},
}

DEFAULT_HEIGHT = 7
"""What the game takes where an ID gives only a width."""

_CODES = {cells: code for code, cells in CELLS.items()}

MOVES = ("MOVE", "SOLVE", "RESTART")

_RECORD = re.compile(rb"\s*+([A-Z0-9]{1,8}+) *+:([0-9]{1,9}):")


def count_cells(codes: str) -> int:
    return sum(codes.count(code) * len(cells) for code, cells in CELLS.items())


def decoded(codes: str) -> str:
    links.check_codes(codes, "a-zB0-4")
    if count_cells(codes) > MAX_CELLS:
        raise BadInputError(f"the board is past the limit of {MAX_CELLS:,} cells")
    return codes.translate(str.maketrans(CELLS))


def is_task(line: str, width: int | None) -> bool:
    """For a line such as `b1b1b1`, which as a row of a grid would have no white cell."""
    if not re.fullmatch("(?=.*[a-z])(?=.*[0-4B])(?!.*[a-y][a-z])[a-zB0-4]++", line):
        return False
    cells = count_cells(line)
    return cells % width == 0 if width else isqrt(cells) ** 2 == cells


def read_task(text: list[str], options: Options) -> Entry:
    cells = decoded(text[0].strip().strip("'\""))
    return Entry(Puzzle(["".join(row) for row in grids.folded(cells, options.width)]))


TASK = Codec[Puzzle, Grid](read_task, take=one_line)


def read(text: list[str], options: Options) -> Entry:
    game_id = links.decoded(links.find(text[0], r"^\W*+(?![\d:]++$)\d\w*+[:#%]|\.html")).removesuffix(".")
    if page := re.search(r"(\w++)\.html\??#?", game_id[:1000]):
        if page[1] != "lightup":
            raise BadInputError(f"the link is for Tatham's game {quoted(page[1])}, not Light Up")
        game_id = game_id[page.end() :]
    if not (parts := re.fullmatch(r"(\d\w*+)([:#])(.*)", game_id)):
        raise BadInputError(f"{quoted(game_id)} is not a game ID such as 5x3:f2Bf2")
    if parts[2] == "#":
        raise BadInputError(
            "this ID is a random seed, which holds no board: in the game, copy the ID under Game > Specific"
        )
    return Entry(board(parts[1], parts[3]))


def board(parameters: str, description: str) -> Puzzle:
    if not (size := re.match(r"([0-9]+)(?:[xX]([0-9]+))?", parameters)):
        raise BadInputError(f"{quoted(parameters)} is not a size such as 7x7")
    width, height = grids.declared_size(size[1], size[2] or str(DEFAULT_HEIGHT))
    cells = decoded(description)
    if len(cells) != width * height and (size[2] or len(cells) != width * width):
        raise BadInputError(f"the ID describes {plural(len(cells), 'cell')}, not {width}x{height}")
    return Puzzle(split_rows(cells, width))


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    if min(puzzle.width, puzzle.height) < 2:
        raise BadInputError(f"Tatham's game needs at least 2x2 cells, not {puzzle.width}x{puzzle.height}")
    runs = re.findall(r"\.{1,26}|.", "".join(puzzle.bare().grid))
    return f"{puzzle.width}x{puzzle.height}:" + "".join([_CODES[run] for run in runs])


GAME_ID = Codec[Puzzle, Grid](read, write, take=one_line)


def _take_save(first: str, lines: Lines) -> list[str]:
    return lines.gather(first, before=lambda line: line.startswith(("SAVEFILE:", "```")))


def read_save(text: list[str], options: Options) -> Entry:
    records = list(_records("\n".join(text).rstrip().encode(errors="replace")))
    values = dict(records)
    if missing := [key for key in ("VERSION", "GAME", "CPARAMS", "DESC") if key not in values]:
        raise BadInputError(f"the save file has no {missing[0]} record")
    if values["VERSION"] != "1":
        raise BadInputError(f"the save file is of version {quoted(values['VERSION'])}, and only 1 is known")
    if values["GAME"] != "Light Up":
        raise BadInputError(f"the save file is for the game {quoted(values['GAME'])}, not Light Up")
    puzzle = board(values["CPARAMS"], values["DESC"])
    moves = [(key, value) for key, value in records if key in MOVES]
    return Entry(_played(puzzle, moves[: _moves_in_force(values, len(moves))]))


def _records(data: bytes) -> Iterator[tuple[str, str]]:
    end = 0
    while end < len(data):
        record = _RECORD.match(data, end)
        after = record.end() + int(record[2]) if record else 0
        if not record or after > len(data) or data[after : after + 1].strip():
            line = data.count(b"\n", 0, end) + 1 + (end > 0)
            raise BadInputError(f"the save file is damaged at its line {line}")
        yield record[1].decode(), data[record.end() : after].decode(errors="replace")
        end = after


def _moves_in_force(values: dict[str, str], moves: int) -> int:
    """Those after the saved position were undone."""
    states, position = values.get("NSTATES", ""), values.get("STATEPOS", "")
    if states != str(moves + 1):
        raise BadInputError(f"the save file's NSTATES is {quoted(states)}, but its moves make {moves + 1}")
    if not re.fullmatch("[0-9]{1,9}", position) or not 1 <= int(position) <= moves + 1:
        raise BadInputError(f"the save file's STATEPOS is {quoted(position)}, not 1 to {moves + 1}")
    return int(position) - 1


def _played(puzzle: Puzzle, moves: list[tuple[str, str]]) -> Puzzle:
    marks: dict[Cell, str] = {}
    for key, value in moves:
        if key == "RESTART":
            marks.clear()
            continue
        for toggle in value.split(";"):
            if toggle not in ("S", ""):
                cell, mark = _toggle(puzzle, toggle)
                marks[cell] = WHITE if marks.get(cell) == mark else mark
    return puzzle.edited((*cell, mark) for cell, mark in marks.items())


def _toggle(puzzle: Puzzle, toggle: str) -> tuple[Cell, str]:
    if not (parts := re.fullmatch("([LI])([0-9]{1,9}),([0-9]{1,9})", toggle)):
        raise BadInputError(f"{quoted(toggle)} in the save file is not a move")
    column, row = int(parts[2]), int(parts[3])
    if row >= puzzle.height or column >= puzzle.width or puzzle.grid[row][column] != WHITE:
        raise BadInputError(f"the move {toggle} in the save file is off the board or on a block")
    return (row, column), BULB if parts[1] == "L" else NO_BULB


SAVE_FILE = Codec[Puzzle, Grid](read_save, take=_take_save)
