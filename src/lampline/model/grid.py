"""Cells, their names, and the size of a board."""

from collections.abc import Callable, Sequence, Sized
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeVar

from lampline.model.errors import BadInputError

Cell = tuple[int, int]
"""Row and column, from 0: `(0, 2)` is r1c3."""

Edit = tuple[int, int, str | int]
"""A cell and what it is to hold: `(0, 2, "*")` in Light Up, `(0, 2, 7)` in a meander."""

MAX_CELLS = 4_000_000

RowT = TypeVar("RowT", str, bytes)


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_names(cells: Sequence[Cell], most: int = 6) -> str:
    """Cells as in a sentence: `r1c1, r1c2 and r2c2`, or `r1c1, r1c2 and 40 more`."""
    names = [cell_name(cell) for cell in cells[:most]]
    if len(cells) > most:
        names.append(f"{len(cells) - most:,} more")
    return listed(names)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def check_size(width: int, height: int) -> None:
    """Refuse a board that is empty or too large. Call it before spending memory on one."""
    if width < 1 or height < 1:
        raise BadInputError(f"a board needs at least one cell, and this one is {width}x{height}")
    if width * height > MAX_CELLS:
        size = f"{width}x{height}" if max(width, height) < 10**18 else "that size"
        raise BadInputError(f"a board of {size} is past the limit of {MAX_CELLS:,} cells")


def check_rectangle(rows: Sequence[Sized]) -> None:
    """Refuse rows that do not make a board."""
    width = len(rows[0]) if rows else 0
    if len(set(map(len, rows))) > 1:
        number, row = next((number, row) for number, row in enumerate(rows, 1) if len(row) != width)
        raise BadInputError(f"row {number} has {plural(len(row), 'cell')}, but row 1 has {width}")
    check_size(width, len(rows))


def beside(cell: int, width: int, size: int) -> list[int]:
    """The neighbours of a cell, where cells are numbered in reading order."""
    column = cell % width
    near = (cell - width, cell - 1 if column else -1, cell + 1 if column < width - 1 else -1, cell + width)
    return [other for other in near if 0 <= other < size]


def split_rows(cells: RowT, width: int) -> tuple[RowT, ...]:
    if width < len(cells) <= 100 * width:
        return _row_getter(len(cells), width)(cells)
    return tuple([cells[start : start + width] for start in range(0, len(cells), width)])


@lru_cache(64)
def _row_getter(size: int, width: int) -> Callable[[Any], tuple[Any, ...]]:
    """A function that splits a board into rows in one call, which large batches of small boards feel."""
    return itemgetter(*[slice(start, start + width) for start in range(0, size, width)])


def plain(value: Any, depth: int = 2) -> Any:
    """NumPy's arrays and numbers, and data frames, as Python's own, with their whole floats as integers."""
    if hasattr(value, "__array__"):
        return _whole(value.__array__().tolist())
    return [plain(item, depth - 1) for item in value] if depth and isinstance(value, list | tuple) else value


def _whole(value: object) -> object:
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
