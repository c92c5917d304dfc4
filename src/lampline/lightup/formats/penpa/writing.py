"""Writes Penpa+ links. The id becomes the title, and a solution the answer that Penpa+ checks against."""

import html
import json
from itertools import pairwise
from typing import Any

from lampline.lightup.formats.penpa.link import HOME, SYMBOLS, Frame, packed
from lampline.lightup.puzzle import BLOCK, BULB, NUMBERS, Grid, Puzzle

BLACK, WHITE_DIGITS, CELL_PIXELS = 4, 7, 38
SOLVER_MODE = '["1","2","1"]~"combi"~["akari",3]'
EDITOR_MODE = '{"grid":["1","2","1"],"pu_a":{"edit_mode":"combi","combi":["akari",3]}}'

# Penpa+ expects every element of a layer, even an empty one.
MAPS = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    frame = Frame(puzzle.width, puzzle.height, puzzle.width + 4)
    indices = frame.indices()
    cells = dict(zip(indices, "".join(puzzle.grid), strict=True))
    shades = {index: BLACK for index, cell in cells.items() if cell in BLOCK + NUMBERS}
    numbers = {index: [cell, WHITE_DIGITS, "1"] for index, cell in cells.items() if cell in NUMBERS}
    marks = {index: SYMBOLS[cell] for index, cell in cells.items() if cell in SYMBOLS}
    lines = [
        _settings(puzzle, frame),
        "[0,0,0,0]",
        EDITOR_MODE if marks else SOLVER_MODE,
        _layer(surface=shades, number=numbers),
        _layer(symbol=marks) if marks else "",
        _compact([index - before for before, index in pairwise([0, *indices])]),
    ]
    # Only the editor's links have a player's layer.
    link = f"{HOME}#m={'edit' if marks else 'solve'}&p=" + packed("\n".join(lines).replace("z", "zZ"))
    bulbs = [
        f"{index},3H" for index, cell in zip(indices, "".join(solution or ()), strict=False) if cell == BULB
    ]
    return f"{link}&a={packed(_compact([[], [], [], [], [], sorted(bulbs)]))}" if bulbs else link


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    return write(puzzle.marked(solution), None)


def _settings(puzzle: Puzzle, frame: Frame) -> str:
    width, height = frame.width, frame.height
    # The centre is a cell, a corner or an edge, and Penpa+ numbers each sort after the one before.
    sort = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[width % 2, height % 2]
    centre = frame.place(((height - 1) // 2, (width - 1) // 2)) + sort * (width + 4) * (height + 4)
    canvas = f"{(width + 1) * CELL_PIXELS},{(height + 1) * CELL_PIXELS}"
    name = "" if puzzle.id is None else " ".join(str(puzzle.id).splitlines())
    title = html.escape(name, quote=False).replace(",", "%2C")
    grid = f"square,{width},{height},{CELL_PIXELS},0,1,1,{canvas},{centre},{centre}"
    return f"{grid},0,0,0,0,Title: {title},Author: ,,,OFF,false"


def _layer(**drawn: dict[int, Any]) -> str:
    layer: dict[str, Any] = {"command_redo": {"__a": []}, "command_undo": {"__a": []}}
    layer |= {name: {} for name in MAPS} | {name: [] for name in LISTS}
    return _compact(layer | drawn)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
