"""The XML of LEGUP. Its first board is read, and its proof is not."""

from xml.parsers import expat

from lampline.formats import grids
from lampline.formats.codec import Codec, Options
from lampline.formats.entries import Entry
from lampline.formats.lines import Lines, quoted
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import split_rows

VALUES = {"-4": BULB, "-3": NO_BULB, "-2": WHITE, "-1": BLOCK, **{number: number for number in NUMBERS}}
DEEPEST = 1000


class _Board:
    """Filled as the elements come, so that no tree of them is ever held."""

    def __init__(self) -> None:
        self.path: list[str] = []
        self.cells: list[str] = []
        self.width = self.height = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.path.append(tag.lower())
        if self.path[0] != "legup":
            raise BadInputError(f"the XML is not LEGUP's: it starts with {quoted(tag)}")
        if len(self.path) > DEEPEST:
            raise BadInputError("the XML is nested too deeply")
        if self.path[1:] == ["puzzle"] and (name := attributes.get("name", "")).lower() != "lightup":
            raise BadInputError(f"the file is for the puzzle type {quoted(name)}, not LightUp")
        if self.path[1:] == ["puzzle", "board"]:
            self._size(attributes)
        elif self.path[1:] == ["puzzle", "board", "cells", "cell"]:
            self._put(*(attributes.get(name, "").strip() for name in ("x", "y", "value")))

    def _size(self, attributes: dict[str, str]) -> None:
        if self.cells:
            raise BadInputError("the file holds a second board")
        sides = (attributes.get("size") or attributes.get(name, "") for name in ("width", "height"))
        self.width, self.height = grids.declared_size(*sides)
        self.cells = [WHITE] * (self.width * self.height)

    def _put(self, x: str, y: str, value: str) -> None:
        cell = f"the cell at x={quoted(x)}, y={quoted(y)}"
        is_place = x.isdecimal() and y.isdecimal() and len(x + y) < 20
        if not is_place or int(x) >= self.width or int(y) >= self.height:
            raise BadInputError(f"{cell} is off the {self.width}x{self.height} board")
        if value not in VALUES:
            raise BadInputError(f"{cell} holds {quoted(value)}, but a value is -4 to 4")
        index = int(y) * self.width + int(x)
        if self.cells[index] not in (WHITE, VALUES[value]):
            raise BadInputError(f"{cell} is given two values")
        self.cells[index] = VALUES[value]


def read(text: list[str], options: Options) -> Entry:
    if any("<!DOCTYPE" in line for line in text):
        raise BadInputError("the XML has a DOCTYPE, and entities are not read")
    board, parser = _Board(), expat.ParserCreate()
    parser.StartElementHandler = board.start
    parser.EndElementHandler = lambda tag: board.path.pop()
    try:
        parser.Parse("\n".join(text).strip(), True)
    except (expat.ExpatError, UnicodeError) as error:
        raise BadInputError(f"the XML is damaged: {error}") from None
    if not board.cells:
        raise BadInputError("the file holds no board")
    return Entry(Puzzle(split_rows("".join(board.cells), board.width)))


def _take(first: str, lines: Lines) -> list[str]:
    return lines.gather(first, before=lambda line: False, through="(?i)</legup>")


LEGUP = Codec[Puzzle, Grid](read, take=_take)
