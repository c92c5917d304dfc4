"""Penpa+ links. Penpa+ is a drawing tool, so a link is read only if it draws nothing but an Akari.

The data is base64 of deflated text, with abbreviated JSON keys. The id is its title.
Its lines are the grid's settings, its margins, the mode, the setter's layer, the player's layer and
the board's cells. A layer maps a cell's index to its shade, its number or its symbol.
"""

import base64
import html
import json
import re
import zlib
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

from lampline.formats import grids, links
from lampline.formats.codec import Codec, Found, Options, one_line
from lampline.formats.lines import quoted
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, Edit, cell_name

HOME = "https://swaroopg92.github.io/penpa-edit/"
SYMBOLS = {BULB: [3, "sun_moon", 2], NO_BULB: [8, "ox_B", 1]}
MAX_INFLATED = 12_000_000
"""Bytes. A usual 1000x1000 board fits, and the worst JSON of this length still loads in a few hundred MB."""

_KEYS = {
    "S": "surface", "N": "number", "Y": "symbol", "1": "numberS", "L": "line", "E": "lineE", "W": "wall",
    "C": "cage", "F": "freeline", "2": "freelineE", "4": "deletelineE", "T": "thermo", "7": "nobulbthermo",
    "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon", "6": "killercages",
    "R": "command_redo", "U": "command_undo", "8": "command_replay", "_": "__a", "9": "qa", "Q": "pu_q",
    "A": "pu_a", "G": "grid", "M": "edit_mode", "P": "special", "B": "board",
}  # fmt: skip

GREEN, BLOCK_SHADES = 2, (1, 3, 4, 8)
TITLE, RULES = 15, 18
"""Places in the line of settings."""

GENRES = 17
"""The line that holds the genre tags."""

BLACK, WHITE_DIGITS, CELL_PIXELS = 4, 7, 38
SOLVER_MODE = '["1","2","1"]~"combi"~["akari",3]'
EDITOR_MODE = '{"grid":["1","2","1"],"pu_a":{"edit_mode":"combi","combi":["akari",3]}}'

# Penpa+ expects every element of a layer, even an empty one.
MAPS = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")


class Frame(NamedTuple):
    """Where the board lies in Penpa+'s numbering, which counts the margins and two more cells a side."""

    width: int
    height: int
    stride: int
    top: int = 2
    left: int = 2

    def place(self, cell: Cell) -> int:
        return (cell[0] + self.top) * self.stride + cell[1] + self.left

    def indices(self) -> list[int]:
        return [self.place((row, column)) for row in range(self.height) for column in range(self.width)]

    def cell(self, index: str) -> Cell:
        row, column = divmod(int(index) if re.fullmatch("[0-9]{1,18}", index) else 0, self.stride)
        if not (0 <= row - self.top < self.height and 0 <= column - self.left < self.width):
            raise BadInputError("the Penpa+ link draws something outside the cells, so it is no plain Akari")
        return row - self.top, column - self.left


def parameter(line: str, name: str) -> str | None:
    """A parameter's text. A `+` may have become a space, and whatever follows the data is ignored."""
    link = unquote(unquote(links.unwrapped(line.replace("&amp;", "&"))))
    if not (value := re.search(f"(?:^|[#?&]){name}=([A-Za-z0-9+/ ]*+)", link)):
        return None
    digits = value[1].replace(" ", "+")
    inflater = zlib.decompressobj(wbits=-15)
    try:
        data = inflater.decompress(base64.b64decode(digits + "A" * (-len(digits) % 4)), MAX_INFLATED)
    except zlib.error:
        raise BadInputError("the Penpa+ link is damaged: its data does not inflate") from None
    if len(data) == MAX_INFLATED:
        raise BadInputError(f"the Penpa+ link inflates past the limit of {MAX_INFLATED:,} bytes")
    if not inflater.eof:
        raise BadInputError("the Penpa+ link is cut off: copy the whole of it")
    return data.decode(errors="replace")


def packed(text: str) -> str:
    data = text.encode(errors="replace")
    if len(data) >= MAX_INFLATED:
        raise BadInputError(f"the board is too large for a Penpa+ link of {MAX_INFLATED:,} bytes")
    return base64.b64encode(zlib.compress(data, wbits=-15)).decode()


def loaded(line: str, expected: type) -> Any:
    """The JSON on one line of the data."""
    try:
        value = json.loads(_expanded(line))
    except (ValueError, RecursionError):
        value = None
    if type(value) is not expected:
        raise damaged()
    return value


def _expanded(line: str) -> str:
    for code, key in _KEYS.items():
        line = line.replace(f"z{code}", f'"{key}"')
    return line.replace("zO", "null").replace("zZ", "z")


def damaged() -> BadInputError:
    return BadInputError("the Penpa+ link is damaged, or of a layout older than Lampline knows")


def read(text: list[str], options: Options) -> Found:
    if re.search("[#?&]p=http", text[0]):
        raise BadInputError("the Penpa+ link only wraps another: give the address after its p=")
    if (data := parameter(text[0], "p")) is None:
        raise BadInputError("the Penpa+ link holds no board: it has no p=")
    lines = data.split("\n", GENRES + 1)
    settings = lines[0].replace("zZ", "z").split(",", RULES + 1) + [""] * RULES
    if len(lines) < 6 or not settings[0][:1].isalpha():
        raise damaged()
    _check_genre(lines)
    frame = _frame(settings, loaded(lines[1], list), loaded(lines[5], list))
    title = html.unescape(settings[TITLE].removeprefix("Title: ").replace("%2C", ","))
    board = Puzzle.blank(frame.width, frame.height).edited(_clues(loaded(lines[3], dict), frame))
    marks = _marks(loaded(lines[4], dict), frame) if lines[4] else ()
    puzzle = Puzzle(board.edited(m for m in marks if board.grid[m[0]][m[1]] == WHITE).grid, id=title or None)
    return Found(puzzle, _solution(parameter(text[0], "a"), board, frame), _warnings(settings))


def _check_genre(lines: list[str]) -> None:
    tags = re.findall('"([^"]+)"', lines[GENRES].replace("zZ", "z")) if len(lines) > GENRES else []
    if tags and not any(re.search("akari|light.?up|bijutsukan", tag.lower()) for tag in tags):
        raise BadInputError(f"the Penpa+ link is for the puzzle type {quoted(tags[0])}, not Akari")


def _frame(settings: list[str], margins: list[Any], steps: list[Any]) -> Frame:
    if settings[0] != "square":
        raise BadInputError(f"the Penpa+ link has a {quoted(settings[0])} grid, not a square one")
    columns, rows = grids.declared_size(settings[1], settings[2])
    if len(margins) != 4 or any(type(number) is not int for number in margins + steps) or min(margins) < 0:
        raise damaged()
    top, bottom, left, right = margins
    if top + bottom >= rows or left + right >= columns:
        raise damaged()
    frame = Frame(columns - left - right, rows - top - bottom, columns + 4, top + 2, left + 2)
    if len(steps) != frame.width * frame.height or sorted(accumulate(steps)) != frame.indices():
        raise BadInputError("the Penpa+ link's board is not a full rectangle")
    return frame


def _drawn(layer: dict[str, Any], element: str) -> dict[str, Any]:
    if type(drawn := layer.get(element, {})) is not dict:
        raise damaged()
    return drawn


def _clues(layer: dict[str, Any], frame: Frame) -> Iterator[Edit]:
    for element, drawn in layer.items():
        if drawn and element not in ("surface", "number") and not element.startswith("command_"):
            raise BadInputError(f"the Penpa+ link draws a {quoted(element)}, so it is no plain Akari")
    shades = _drawn(layer, "surface")
    for index, shade in shades.items():
        if shade not in BLOCK_SHADES:
            raise BadInputError(f"{cell_name(frame.cell(index))} is coloured, so the link is no plain Akari")
        yield *frame.cell(index), BLOCK
    for index, number in _drawn(layer, "number").items():
        if type(number) is not list or not number:
            raise damaged()
        if (shown := str(number[0]).strip()) and (shown not in (*NUMBERS, "?") or index not in shades):
            rule = "a number is 0 to 4" if index in shades else "it is not a block"
            raise BadInputError(f"{cell_name(frame.cell(index))} holds {quoted(shown)}, but {rule}")
        if shown not in ("", "?"):
            yield *frame.cell(index), shown


def _marks(layer: dict[str, Any], frame: Frame) -> list[Edit]:
    """The player's bulbs and dots. Their other notes mean nothing to us."""
    marks = {index: NO_BULB for index, shade in _drawn(layer, "surface").items() if shade == GREEN}
    symbols = _drawn(layer, "symbol").items()
    for mark, ours in SYMBOLS.items():
        marks |= {index: mark for index, symbol in symbols if type(symbol) is list and symbol[:2] == ours[:2]}
    on_board = set(map(str, frame.indices())) if marks else set()
    return [(*frame.cell(index), mark) for index, mark in marks.items() if index in on_board]


def _solution(answer: str | None, board: Puzzle, frame: Frame) -> Grid | None:
    bulbs = re.findall(r'"([0-9]++),3H"', answer or "")
    return board.edited((*frame.cell(index), BULB) for index in bulbs).grid if bulbs else None


def _warnings(settings: list[str]) -> tuple[str, ...]:
    remarks = {
        "the link has rules text, which may add to the standard rules": settings[RULES],
        "the link shows its board turned or mirrored; it is read as stored": settings[4:7] != ["0", "1", "1"],
    }
    return tuple(remark for remark, applies in remarks.items() if applies)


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


PENPA = Codec(read, write, write_answer, one_line)
