"""A grid as people type it and spreadsheets save it, taken apart into rows of cells."""

import re
from collections.abc import Collection, Mapping, Sequence, Sized
from itertools import chain
from math import isqrt
from typing import TypeVar

from lampline.formats.lines import quoted
from lampline.model.errors import AmbiguousInputError, BadInputError
from lampline.model.grid import MAX_CELLS, cell_name, check_rectangle, check_size, plural

Value = TypeVar("Value")

Fields = Sequence[Sequence[str]]
"""The text between the separators of each row. An empty spreadsheet cell is an empty string."""

_INNERMOST = re.compile(r"[\[(]([^\[\]()]*+)[\])]")
_QUOTED = re.compile(r""""([^"]*+)"|'([^']*+)'""")
_MARKDOWN_RULE = re.compile(r"\s*+\|(?:\s*+:?-{3,}+:?\s*+\|)++\s*+")


def fields(text: Sequence[str]) -> Fields:
    rows = _rows(text)
    whole = "\n".join(rows)
    if sum(map(whole.count, ",;\t|")) > 2 * MAX_CELLS or len(rows) > MAX_CELLS:
        raise _too_many_cells()
    separator = next((mark for mark in ";,|\t" if mark in whole), None)
    if separator is None:
        return words([re.sub("[\"']", "", row) for row in rows])
    table = [_split(row, separator) for row in rows]
    mixed = any(" " in field or "," in field for field in chain(*table))
    return _regrouped(table) if mixed and not any("" in row[:-1] for row in table) else table


def _split(row: str, separator: str) -> list[str]:
    """A row that is quoted as a whole was pasted into one cell of a sheet."""
    import csv

    try:
        found = next(csv.reader([row], delimiter=separator, skipinitialspace=True)) or [""]
    except csv.Error:
        raise BadInputError(f"{quoted(row)} is no row of cells") from None
    return [field.strip().strip("'") for field in (found[0].split(separator) if len(found) == 1 else found)]


def _regrouped(table: Fields) -> Fields:
    """Where two separators are mixed. On a single line, as in `5 6; 4 3`, the stronger one parts the rows."""
    if len(table) > 1:
        return words([" ".join(row) for row in table])
    groups = words([field.replace(",", " ") for field in table[0] if field])
    return groups if len(set(map(len, groups))) == 1 else [list(chain(*groups))]


def _rows(text: Sequence[str]) -> Sequence[str]:
    opener = text[0].lstrip()[:1]
    if opener in ("[", "("):
        return _list_rows("\n".join(text))
    if opener == "|":
        rows = [row.strip() for row in text if not _MARKDOWN_RULE.fullmatch(row)]
        return [row.removeprefix("|").removesuffix("|") for row in rows or [""]]
    if len(text) == 1 and "/" in text[0]:
        return text[0].strip().strip("`").removesuffix("/").split("/", MAX_CELLS)
    return text


def _list_rows(text: str) -> list[str]:
    """The text of each row of `[[0, 6], [0, 0]]`, `["..", ".#"]` or `[0, 6] [0, 0]`."""
    frame = re.sub(r"[\s,;]+", "", _INNERMOST.sub("r", text))
    if not re.fullmatch(r"r++|\[r++\]|\(r++\)", frame):
        raise BadInputError("the brackets do not make a list of rows such as [[a, b], [c, d]]")
    rows = [" ".join(row.split()).removesuffix(",") for row in _INNERMOST.findall(text)]
    if frame == "r" and _QUOTED.match(rows[0]) and not _QUOTED.sub("", rows[0]).strip(", "):
        return [double or single for double, single in _QUOTED.findall(rows[0])]
    return rows


def words(rows: Sequence[str]) -> Fields:
    """Rows split at spaces, stopping as soon as there are more cells than any board has."""
    table, room = [], MAX_CELLS
    for row in rows:
        table.append(row.split(maxsplit=room))
        room -= len(table[-1])
        if room < 0:
            raise _too_many_cells()
    return table


def cells(table: Fields, blanks: Collection[str]) -> Fields:
    """One string for each cell. `blanks` are the ways to spell what an empty spreadsheet cell stands for."""
    if any("" in row for row in table):
        table = _without_margins(table, blanks)
    # A first row of one word is packed, unless it is the one cell of a single column.
    if len(table[0]) != 1 or table[0][0] in ("-1", *blanks):
        return table
    packed = ["".join(row) for row in table]
    if sum(len(row) - row.count("-1") for row in packed) > MAX_CELLS:
        raise _too_many_cells()
    return [list(row) if "-" in blanks else re.findall("-1|.", row) for row in packed]


def _without_margins(table: Fields, blanks: Collection[str]) -> Fields:
    """Where a sheet spells out its blank cells, the empty rows and columns round it are no part of it."""
    filled = [row for row in table if any(row)]
    if not filled:
        return table
    left = min(next(index for index, field in enumerate(row) if field) for row in filled)
    inner = ["\n".join(row[left:]).rstrip("\n").split("\n") for row in filled]
    packed = all(len(row) == 1 and len(row[0]) > 1 and row[0] != "-1" for row in inner)
    spelled = len(set(map(len, inner))) == 1 and not any("" in row for row in inner)
    if not (packed or (spelled and any(field in blanks for field in chain(*inner)))):
        return table
    used = [number for number, row in enumerate(table) if any(row)]
    if used[-1] - used[0] >= len(used):
        gap = next(number for number in range(used[0], used[-1]) if not any(table[number]))
        raise AmbiguousInputError(
            f"row {gap + 1} is empty while the others spell out every cell: "
            "fill it in, or make it a blank line to part two grids"
        )
    return inner


def translated(table: Fields, spellings: Mapping[str, Value], rule: str) -> list[list[Value]]:
    """Each cell's meaning. `rule` says what a cell may be, for the error."""
    try:
        rows = [[spellings[field] for field in row] for row in table]
    except KeyError as error:
        [stranger] = error.args
        place = next((r, row.index(stranger)) for r, row in enumerate(table) if stranger in row)
        raise BadInputError(f"{cell_name(place)} holds {quoted(stranger)}, but {rule}") from None
    check_rectangle(rows)
    return rows


def folded(row: Sequence[Value], width: int) -> list[Sequence[Value]]:
    """One long row as rows of `width` cells."""
    if len(row) % width:
        raise BadInputError(f"{plural(len(row), 'cell')} cannot fill rows of {width:,}")
    return [row[start : start + width] for start in range(0, len(row), width)]


def with_width(rows: Sequence[Sequence[Value]], width: int | None) -> Sequence[Sequence[Value]]:
    if width is None or width == len(rows[0]):
        return rows
    if len(rows) > 1:
        raise BadInputError(f"the grid's rows have {plural(len(rows[0]), 'cell')}, but --width is {width}")
    return folded(rows[0], width)


def squared(row: Sequence[Value], width: int | None) -> list[Sequence[Value]]:
    """The rows of a form that carries no size: a square, unless `width` is given."""
    if not row:
        raise BadInputError("the list holds no cell")
    side = isqrt(len(row))
    if width is None and side * side != len(row):
        raise AmbiguousInputError(f"{plural(len(row), 'cell')} do not make a square: give the --width")
    return folded(row, width or side)


def declared_size(width: str, height: str) -> tuple[int, int]:
    """The size in a header, refused if too large before any memory is spent on it."""
    for side in width, height:
        if not (side.isascii() and side.isdigit()):
            raise BadInputError(f"the size must be a whole number, not {quoted(side)}")
    sides = int(width.lstrip("0")[:20] or 0), int(height.lstrip("0")[:20] or 0)
    check_size(*sides)
    return sides


def check_declared(rows: Sequence[Sized], width: int, height: int) -> None:
    """Refuse rows that disagree with their header."""
    if len(rows) != height:
        raise BadInputError(f"the header says {plural(height, 'row')}, but the grid has {len(rows):,}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise BadInputError(f"row {number} has {plural(len(row), 'cell')}, but the header says {width:,}")


def _too_many_cells() -> BadInputError:
    return BadInputError(f"the board is past the limit of {MAX_CELLS:,} cells")
