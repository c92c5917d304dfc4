"""A Light Up board, with or without a player's marks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from lampline.model.errors import BadInputError
from lampline.model.grid import (
    MAX_CELLS,
    Cell,
    Edit,
    cell_name,
    check_rectangle,
    check_size,
    plain,
    split_rows,
)
from lampline.model.puzzle import PuzzleId, Record, notebook_picture

Grid = tuple[str, ...]
"""One string a row: `("*.#", "+1.")`."""

WHITE, BLOCK, BULB, NO_BULB = ".", "#", "*", "+"
NUMBERS = "01234"
SYMBOLS = WHITE + BULB + NO_BULB + BLOCK + NUMBERS

_AS_BLANK = bytes.maketrans(SYMBOLS.encode(), WHITE.encode() * len(SYMBOLS))
_STRANGER = re.compile(f"[^{SYMBOLS}]")


def checked_grid(rows: Sequence[str]) -> Grid:
    """The rows as a grid, or an error that names what is wrong with them."""
    try:  # Large batches feel each step. With its symbols blanked, a right grid is just the blank board.
        if type(rows) in (list, tuple) and type(rows[0]) is str and 0 < len(rows[0]) * len(rows) <= MAX_CELLS:
            blanked = "/".join(rows).encode().translate(_AS_BLANK)
            if blanked + b"/" == (b"." * len(rows[0]) + b"/") * len(rows):
                return tuple(rows)
    except (TypeError, IndexError, UnicodeError):
        pass
    rows = _as_strings(plain(rows))
    cells = "".join(rows)
    check_rectangle(rows)
    if stranger := _STRANGER.search(cells):
        place = cell_name(divmod(stranger.start(), len(rows[0])))
        rule = "a number is 0 to 4" if stranger[0].isdigit() else "a cell is one of . # 0-4 * +"
        raise BadInputError(f"{place} holds {stranger[0]!r}, but {rule}")
    return tuple(rows)


def _as_strings(rows: object) -> list[str]:
    """A row may also be a list of one-character strings."""
    if not isinstance(rows, list) or not all(
        isinstance(row, str) or (isinstance(row, list) and all(type(c) is str and len(c) == 1 for c in row))
        for row in rows
    ):
        raise BadInputError(
            'a Light Up grid is a list of rows, each a string such as "..#1"; codes need a legend'
        )
    return ["".join(row) for row in rows]


@dataclass(frozen=True, slots=True, init=False)
class Puzzle:
    """`.` is white, `#` a block, `0` to `4` a numbered block; `*` (bulb) and `+` (no bulb) are marks."""

    kind: ClassVar[str] = "lightup"

    grid: Grid
    id: PuzzleId

    def __init__(self, grid: Sequence[str], *, id: PuzzleId = None) -> None:
        object.__setattr__(self, "grid", checked_grid(grid))
        object.__setattr__(self, "id", id if id is None or type(id) is str else plain(id))

    @classmethod
    def blank(cls, width: int, height: int) -> Self:
        width, height = plain((width, height))
        check_size(width, height)
        return cls([WHITE * width] * height)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def has_marks(self) -> bool:
        return any(BULB in row or NO_BULB in row for row in self.grid)

    @property
    def position(self) -> Grid:
        """The grid with the player's marks, which a Light Up keeps in the grid itself."""
        return self.grid

    def cells_with(self, symbols: str) -> list[Cell]:
        found = re.finditer(f"[{re.escape(symbols)}]", "".join(self.grid))
        width = self.width
        return [divmod(match.start(), width) for match in found]

    def bare(self) -> Self:
        """The puzzle without a player's marks."""
        return type(self)([row.replace(BULB, WHITE).replace(NO_BULB, WHITE) for row in self.grid], id=self.id)

    def marked(self, position: Sequence[str]) -> Self:
        """The puzzle with the marks of `position`, a grid of this same board."""
        marked = type(self)(position, id=self.id)
        if marked.bare().grid != self.bare().grid:
            raise BadInputError("the marks belong to another board: its size, blocks or numbers differ")
        return marked

    def edited(self, edits: Iterable[Edit]) -> Self:
        """The puzzle with some cells changed, as by a fix or a step."""
        cells = list("".join(self.grid))
        for row, column, value in edits:
            if not (0 <= row < self.height and 0 <= column < self.width) or len(str(value)) != 1:
                raise BadInputError(f"cannot put {value!r} on {cell_name((row, column))} of this board")
            cells[row * self.width + column] = str(value)
        return type(self)(split_rows("".join(cells), self.width), id=self.id)

    def record(self) -> Record:
        """The native JSON record."""
        if self.id is None:
            return {"kind": self.kind, "grid": self.grid}
        return {"kind": self.kind, "id": self.id, "grid": self.grid}

    def _repr_svg_(self) -> str | None:
        return notebook_picture(self)

    def __str__(self) -> str:
        return "\n".join(self.grid)
