"""The frame of a Penpa+ link, which is base64 of deflated text with abbreviated JSON keys.

The text's lines are the grid's settings, its margins, the mode, the setter's layer, the player's layer and
the board's cells. A layer maps a cell's index to its shade, its number or its symbol. Penpa+ is a drawing
tool, so a link is read only if it draws nothing but the puzzle that was asked for.
"""

import base64
import html
import json
import re
import zlib
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

from lampline.formats import grids, links
from lampline.formats.lines import quoted
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, cell_name
from lampline.model.puzzle import AnyPuzzle

HOME = "https://swaroopg92.github.io/penpa-edit/"
LONGEST_SIDE = 100
MAX_INFLATED = 12_000_000
"""Bytes. The worst JSON of this length still loads in a few hundred MB."""

BLACK, DARK_SHADES, CELL_PIXELS = 4, (1, 3, 4, 8), 38

# Places in the line of settings, and lines of the text.
TITLE, RULES, HAS_CHOICE = 15, 18, 20
CHOICES, GENRES = 16, 17

Layer = dict[str, Any]

_OFF_PAGE = "the link holds clues beyond the edge of its board, which are left out"
_KEYS = {
    "S": "surface", "N": "number", "Y": "symbol", "1": "numberS", "L": "line", "E": "lineE", "W": "wall",
    "C": "cage", "F": "freeline", "2": "freelineE", "4": "deletelineE", "T": "thermo", "7": "nobulbthermo",
    "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon", "6": "killercages",
    "R": "command_redo", "U": "command_undo", "8": "command_replay", "_": "__a", "9": "qa", "Q": "pu_q",
    "A": "pu_a", "G": "grid", "M": "edit_mode", "P": "special", "B": "board",
}  # fmt: skip

# Penpa+ expects every element of a layer, even an empty one.
MAPS = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")


class Genre(NamedTuple):
    tag: str
    title: str
    aliases: str
    """A pattern for the tags that are read."""
    elements: tuple[str, ...]
    """What the setter may draw."""
    mode: str
    """The player's tool."""
    check: tuple[int, str]
    """Which list of an answer is ours, and its name where the setter gives a choice of answers."""


class Frame(NamedTuple):
    """Where the board lies in Penpa+'s numbering, which counts the margins and two more cells a side."""

    width: int
    height: int
    margins: tuple[int, ...] = (0, 0, 0, 0)
    """Top, bottom, left and right."""

    @property
    def stride(self) -> int:
        return self.width + sum(self.margins[2:]) + 4

    @property
    def points(self) -> int:
        return self.stride * (self.height + sum(self.margins[:2]) + 4)

    def place(self, cell: Cell) -> int:
        return (cell[0] + self.margins[0] + 2) * self.stride + cell[1] + self.margins[2] + 2

    def cells(self) -> dict[str, Cell]:
        """By their indices, in reading order."""
        return {str(self.place((r, c))): (r, c) for r in range(self.height) for c in range(self.width)}

    def is_off_page(self, index: str) -> bool:
        """Shrinking a board leaves there what its last rows and columns held."""
        if not re.fullmatch("[0-9]{1,18}", index) or int(index) >= self.points:
            return False
        row, column = divmod(int(index), self.stride)
        return not (2 <= row < self.points // self.stride - 2 and 2 <= column < self.stride - 2)


class Link:
    """A link that is being read. `warnings` grows as its clues are."""

    def __init__(self, line: str, genre: Genre) -> None:
        if re.search("[#?&]p=http", line):
            raise BadInputError("the Penpa+ link only wraps another: give the address after its p=")
        if (data := parameter(line, "p")) is None:
            raise BadInputError("the Penpa+ link holds no board: it has no p=")
        self._line, self._genre = line, genre
        self._lines = lines = data.split("\n", GENRES + 1) + [""] * GENRES
        self._settings = settings = lines[0].replace("zZ", "z").split(",", HAS_CHOICE + 1) + [""] * HAS_CHOICE
        if not settings[0][:1].isalpha():
            raise damaged()
        self._check_genre()
        self.frame = _frame(settings, _loaded(lines[1], list), _loaded(lines[5], list))
        self.cells = self.frame.cells()
        self.title = html.unescape(settings[TITLE].removeprefix("Title: ").replace("%2C", ",")) or None
        self._setter, self._player = _loaded(lines[3], dict), _loaded(lines[4] or "{}", dict)
        for element, drawn in self._setter.items():
            if drawn and element not in genre.elements and not element.startswith("command_"):
                raise self._not_plain(f"the Penpa+ link draws a {quoted(element)}")
        self.warnings: tuple[str, ...] = ()
        if settings[RULES]:
            self.warnings += ("the link has rules text, which may add to the standard rules",)
        if settings[4:7] != ["0", "1", "1"]:
            self.warnings += ("the link shows its board turned or mirrored; it is read as stored",)

    def _check_genre(self) -> None:
        tags = re.findall('"([^"]+)"', self._lines[GENRES].replace("zZ", "z"))
        tags = tags or re.findall(r'\["(akari)",', self._lines[2])
        if tags and not any(re.search(self._genre.aliases, tag.lower()) for tag in tags):
            raise BadInputError(
                f"the Penpa+ link is for the puzzle type {quoted(tags[0])}, not {self._genre.title}"
            )

    def _not_plain(self, cause: str) -> BadInputError:
        return BadInputError(f"{cause}, so it is no plain {self._genre.title}")

    def clues(self, element: str) -> dict[Cell, Any]:
        drawn = _drawn(self._setter, element)
        if outside := drawn.keys() - self.cells.keys():
            if not all(map(self.frame.is_off_page, outside)):
                raise self._not_plain("the Penpa+ link draws something outside the cells")
            self.warnings += (_OFF_PAGE,) * (_OFF_PAGE not in self.warnings)
        return {self.cells[index]: value for index, value in drawn.items() if index in self.cells}

    def shaded(self) -> set[Cell]:
        shades = self.clues("surface")
        if coloured := [cell for cell, shade in shades.items() if shade not in DARK_SHADES]:
            raise self._not_plain(f"{cell_name(coloured[0])} is coloured")
        return set(shades)

    def notes(self, element: str) -> Layer:
        """What the player drew."""
        return _drawn(self._player, element)

    def answer(self) -> list[str]:
        """What the answer check expects."""
        if not (data := parameter(self._line, "a")):
            return []
        number, name = self._genre.check
        lists = dict(enumerate(_loaded(data, list)))
        if self._settings[HAS_CHOICE] == "true":
            chosen = re.findall(r'"sol_or_(\w+)":true', self._lines[CHOICES])
            number = chosen.index(name) if name in chosen else -1
        return list(map(str, found)) if type(found := lists.get(number)) is list else []


def _frame(settings: list[str], margins: list[Any], steps: list[Any]) -> Frame:
    if settings[0] != "square":
        raise BadInputError(f"the Penpa+ link has a {quoted(settings[0])} grid, not a square one")
    columns, rows = grids.declared_size(settings[1], settings[2])
    if len(margins) != 4 or any(type(number) is not int for number in margins + steps) or min(margins) < 0:
        raise damaged()
    frame = Frame(columns - sum(margins[2:]), rows - sum(margins[:2]), tuple(margins))
    if min(frame.width, frame.height) < 1:
        raise damaged()
    if len(steps) != frame.width * frame.height or set(map(str, accumulate(steps))) != frame.cells().keys():
        raise BadInputError("the Penpa+ link's board is not a full rectangle")
    return frame


def _drawn(layer: Layer, element: str) -> Layer:
    if type(drawn := layer.get(element, {})) is not dict:
        raise damaged()
    return drawn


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
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), wbits=-15)).decode()


def _loaded(line: str, expected: type) -> Any:
    """The JSON on one line of the data."""
    for code, key in _KEYS.items():
        line = line.replace(f"z{code}", f'"{key}"')
    with suppress(ValueError, RecursionError):
        if type(value := json.loads(line.replace("zO", "null").replace("zZ", "z"))) is expected:
            return value
    raise damaged()


def damaged() -> BadInputError:
    return BadInputError("the Penpa+ link is damaged, or of a layout older than Lampline knows")


def frame_for(puzzle: AnyPuzzle) -> Frame:
    if max(puzzle.width, puzzle.height) > LONGEST_SIDE:
        raise BadInputError(
            f"Penpa+ takes at most {LONGEST_SIDE} cells a side, not {puzzle.width}x{puzzle.height}"
        )
    return Frame(puzzle.width, puzzle.height)


def write(
    puzzle: AnyPuzzle, genre: Genre, setter: Layer, player: Layer, answer: list[str], author: str
) -> str:
    """The id becomes the title. Only a copy of a solve in progress has a player's layer."""
    frame, is_started = frame_for(puzzle), any(player.values())
    tool = [genre.mode, 3]
    modes = {"grid": ["1", "2", "1"], "pu_a": {"edit_mode": "combi", "combi": tool}}
    lines = [
        _settings(frame, "" if puzzle.id is None else str(puzzle.id), author),
        "[0,0,0,0]",
        _compact(modes) if is_started else f'["1","2","1"]~"combi"~{_compact(tool)}',
        _layer(setter),
        _layer(player) if is_started else "",
        _compact([index - before for before, index in pairwise([0, *map(int, frame.cells())])]),
    ]
    lines += [""] * (GENRES - len(lines)) + [_compact([genre.tag])]
    link = f"{HOME}#m={'edit' if is_started else 'solve'}&p=" + packed("\n".join(lines).replace("z", "zZ"))
    if answer:
        link += "&a=" + packed(_compact([sorted(answer) if n == genre.check[0] else [] for n in range(6)]))
    return link + "&l=solvedup" * is_started


def _settings(frame: Frame, *credits: str) -> str:
    width, height = frame.width, frame.height
    # The centre is a cell, a corner or an edge, and Penpa+ numbers each sort after the one before.
    sort = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[width % 2, height % 2]
    centre = frame.place(((height - 1) // 2, (width - 1) // 2)) + sort * frame.points
    canvas = f"{(width + 1) * CELL_PIXELS},{(height + 1) * CELL_PIXELS}"
    title, author = (html.escape(" ".join(text.splitlines()), False).replace(",", "%2C") for text in credits)
    grid = f"square,{width},{height},{CELL_PIXELS},0,1,1,{canvas},{centre},{centre}"
    return f"{grid},0,0,0,0,Title: {title},Author: {author},,,OFF,false"


def _layer(drawn: Layer) -> str:
    layer: Layer = {"command_redo": {"__a": []}, "command_undo": {"__a": []}}
    layer |= {name: {} for name in MAPS} | {name: [] for name in LISTS}
    return _compact(layer | drawn)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
