"""Reads Penpa+ links. Penpa+ is a drawing tool, so a link is read only if it draws nothing but an Akari.

The data's lines are the grid's settings, its margins, the mode, the setter's layer, the player's layer and
the board's cells. A layer maps a cell's index to its shade, its number or its symbol.
"""

import html
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from lampline.formats import grids
from lampline.formats.codec import Found, Options
from lampline.formats.lines import quoted
from lampline.lightup.formats.penpa.link import SYMBOLS, Frame, damaged, loaded, parameter
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import Edit, cell_name

GREEN, BLOCK_SHADES = 2, (1, 3, 4, 8)
TITLE, RULES = 15, 18
"""Places in the line of settings."""

GENRES = 17
"""The line that holds the genre tags."""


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
