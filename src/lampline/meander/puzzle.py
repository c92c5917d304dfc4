"""A meander board, with or without a player's marks."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, Self

from lampline.meander.tiles import ARCS, DOUBLES, HOLE, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, Edit, cell_name, check_rectangle, check_size, plain
from lampline.model.puzzle import PuzzleId, Record, notebook_picture

Grid = tuple[tuple[int, ...], ...]
"""One tuple of tiles a row: `((0, 6), (0, 0))`."""

Rows = Sequence[Sequence[int]]


def checked_grid(rows: Rows) -> Grid:
    """The rows as a grid, or an error that names what is wrong with them."""
    if not (is_whole := _is_whole(rows)):
        is_whole = _is_whole(rows := plain(rows))
    if not is_whole and not _are_rows(rows):
        raise BadInputError("a meander grid is a list of rows, each a list of tiles such as [0, 6]")
    check_rectangle(rows)
    if not is_whole or not set(chain(*rows)) <= ARCS.keys():
        index, tile = next((i, t) for i, t in enumerate(chain(*rows)) if type(t) is not int or t not in ARCS)
        shown = f"{tile!r:.20}" if isinstance(tile, str | float) or tile in range(-999, 1000) else "no tile"
        place = cell_name(divmod(index, len(rows[0])))
        raise BadInputError(f"{place} holds {shown}, but a tile is 1 to 8, 0 (unknown) or -1 (hole)")
    return tuple(map(tuple, rows))


def _are_rows(rows: object) -> bool:
    return isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) for row in rows)


def _is_whole(rows: Rows) -> bool:
    return _are_rows(rows) and set(map(type, chain(*rows))) == {int}


def cells_with(grid: Grid, tiles: Container[int]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid) for c, tile in enumerate(row) if tile in tiles]


@dataclass(frozen=True, slots=True, init=False)
class Puzzle:
    """Tiles are 1 to 8, with 0 for unknown and -1 for a hole. `marks` holds a player's tiles, else 0."""

    kind: ClassVar[str] = "meander"

    grid: Grid
    doubles: bool
    marks: Grid | None
    id: PuzzleId

    def __init__(
        self, grid: Rows, *, doubles: bool = True, marks: Rows | None = None, id: PuzzleId = None
    ) -> None:
        object.__setattr__(self, "grid", checked_grid(grid))
        object.__setattr__(self, "doubles", doubles)
        object.__setattr__(self, "marks", None if marks is None else self._checked_marks(marks))
        object.__setattr__(self, "id", id if id is None or type(id) is str else plain(id))
        if not isinstance(doubles, bool):
            raise BadInputError("doubles must be true or false")
        if all(row.count(HOLE) == len(row) for row in self.grid):
            raise BadInputError("the board is all holes, so there is no cell for a path")
        if not doubles and (given := self.cells_with(DOUBLES)):
            raise BadInputError(f"{cell_name(given[0])} is a double tile, but this puzzle allows none")

    def _checked_marks(self, rows: Rows) -> Grid | None:
        try:
            marks = checked_grid(rows)
        except BadInputError as error:
            raise BadInputError(f"in the marks, {error}") from None
        if (len(marks[0]), len(marks)) != (self.width, self.height):
            size = f"{len(marks[0])}x{len(marks)}"
            raise BadInputError(f"the marks are {size}, but the board is {self.width}x{self.height}")
        return marks if max(map(max, marks)) > UNKNOWN else None

    @classmethod
    def blank(cls, width: int, height: int, *, doubles: bool = True) -> Self:
        width, height = plain((width, height))
        check_size(width, height)
        return cls([(UNKNOWN,) * width] * height, doubles=doubles)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def has_marks(self) -> bool:
        return self.marks is not None

    @property
    def position(self) -> Grid:
        """The grid with the player's marks laid over it."""
        if self.marks is None:
            return self.grid
        pairs = (zip(*rows, strict=True) for rows in zip(self.grid, self.marks, strict=True))
        return tuple(tuple(mark if mark > UNKNOWN else given for given, mark in row) for row in pairs)

    def cells_with(self, tiles: Container[int]) -> list[Cell]:
        return cells_with(self.grid, tiles)

    def bare(self) -> Self:
        """The puzzle without a player's marks."""
        return self if self.marks is None else type(self)(self.grid, doubles=self.doubles, id=self.id)

    def marked(self, position: Rows) -> Self:
        """The puzzle with the tiles of `position` as its marks."""
        return type(self)(self.grid, doubles=self.doubles, marks=position, id=self.id)

    def edited(self, edits: Iterable[Edit]) -> Self:
        """The puzzle with some given tiles changed, as by a fix."""
        rows: list[list[Any]] = [list(row) for row in self.grid]
        for row, column, tile in edits:
            if not (0 <= row < self.height and 0 <= column < self.width):
                raise BadInputError(f"cannot put {tile!r} on {cell_name((row, column))} of this board")
            rows[row][column] = tile
        return type(self)(rows, doubles=self.doubles, marks=self.marks, id=self.id)

    def record(self) -> Record:
        """The native JSON record."""
        fields: Record = {
            "kind": self.kind,
            "id": self.id,
            "grid": self.grid,
            "doubles": self.doubles,
            "marks": self.marks,
        }
        return {name: value for name, value in fields.items() if value is not None}

    def _repr_svg_(self) -> str | None:
        return notebook_picture(self)

    def __str__(self) -> str:
        return with_rule(self, "\n".join(" ".join(map(str, row)) for row in self.grid))


def with_rule(puzzle: Puzzle, typed_tiles: str) -> str:
    """Put the line `no doubles` above a puzzle's tiles, if it allows none."""
    return typed_tiles if puzzle.doubles else f"no doubles\n{typed_tiles}"
