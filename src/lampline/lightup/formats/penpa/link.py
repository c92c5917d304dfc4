"""How Penpa+ numbers cells and packs a link: base64 of deflated text, with abbreviated JSON keys."""

import base64
import json
import re
import zlib
from typing import Any, NamedTuple
from urllib.parse import unquote

from lampline.formats import links
from lampline.lightup.puzzle import BULB, NO_BULB
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell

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
