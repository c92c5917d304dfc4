"""Save files of Simon Tatham's Light Up: `KEY     :LENGTH:VALUE` records, with moves to replay."""

import re
from collections.abc import Iterator

from lampline.formats.codec import Codec, Found, Options
from lampline.formats.lines import Lines, quoted
from lampline.lightup.formats import tatham
from lampline.lightup.puzzle import BULB, NO_BULB, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell

MOVES = ("MOVE", "SOLVE", "RESTART")

_RECORD = re.compile(rb"\s*+([A-Z0-9]{1,8}+) *+:([0-9]{1,9}):")


def take(first: str, lines: Lines) -> list[str]:
    return lines.gather(first, before=lambda line: line.startswith(("SAVEFILE:", "```")))


def read(text: list[str], options: Options) -> Found:
    records = list(_records("\n".join(text).rstrip().encode(errors="replace")))
    values = dict(records)
    if missing := [key for key in ("VERSION", "GAME", "CPARAMS", "DESC") if key not in values]:
        raise BadInputError(f"the save file has no {missing[0]} record")
    if values["VERSION"] != "1":
        raise BadInputError(f"the save file is of version {quoted(values['VERSION'])}, and only 1 is known")
    if values["GAME"] != "Light Up":
        raise BadInputError(f"the save file is for the game {quoted(values['GAME'])}, not Light Up")
    puzzle = tatham.board(values["CPARAMS"], values["DESC"])
    moves = [(key, value) for key, value in records if key in MOVES]
    return Found(_played(puzzle, moves[: _moves_in_force(values, len(moves))]))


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


SAVE_FILE = Codec[Puzzle, Grid](read, take=take)
