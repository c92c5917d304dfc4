"""A grid as people type it and spreadsheets save it, taken apart into rows of cells."""

import re
from collections.abc import Collection, Sequence, Sized
from itertools import chain, islice
from math import isqrt

from lampline.formats.codec import Options
from lampline.formats.headers import RULE, Trimmed, size_above, without_labels, without_margins
from lampline.formats.legend import Alphabet, Fields, Value
from lampline.formats.lines import quoted
from lampline.model.errors import AmbiguousInputError, BadInputError
from lampline.model.grid import MAX_CELLS, check_size, plural
from lampline.model.messages import named

_INNERMOST = r"[\[(]([^\[\]()]*+)[\])]"
_QUOTED = r""""([^"]*+)"|'([^']*+)'"""


def read(text: list[str], alphabet: Alphabet[Value], options: Options) -> Trimmed[Value]:
    """The rows of a grid, and warnings."""
    table, warnings = _board(text, alphabet := alphabet.with_legend(options.legend), options)
    rows = alphabet.translate(table)
    if options.width in (None, len(rows[0])):
        return rows, warnings
    if len(rows) > 1 and len(rows[0]) > 1:
        cause = f"the grid's rows have {len(rows[0]):,} cells"
        raise BadInputError(f"{cause}, so it cannot take " + named("width", options.width))
    return folded(list(chain(*rows)), options.width), warnings


def _board(text: Sequence[str], alphabet: Alphabet[Value], options: Options) -> Trimmed[str]:
    """A line of numbers on top is a size, unless it is as long as a row."""
    size, lines = ([], 0) if " " in options.legend else size_above(text)
    table, warnings = cells(text[lines:], alphabet, options.legend)
    if not size:
        return table, warnings
    width, height = len(table[0]), len(table)
    fits = width > 1 and sorted(size) == sorted([width, height])
    first = fields(text[:1])[0] if len(fields(text[lines:][:1])[0]) > 1 else text[0].strip()
    is_row = alphabet.spells(first) and "x" not in text[0].lower()  # As a top row, 3x3 allows no solution.
    if width == 1 or (len(first) == width and (not fits or is_row)):
        table, warnings = cells(text, alphabet, options.legend)
        doubt = f"{quoted(text[0].strip())} is read as the first row; if it is the size, remove it"
        return table, warnings + (doubt,) * fits
    check_declared(table, *((width, height) if fits else size[::-1]))
    return table, warnings


def cells(text: Sequence[str], alphabet: Alphabet[Value], legend: Collection[str] = ()) -> Trimmed[str]:
    """One string for each cell, and warnings."""
    if " " in legend and not re.search("[,;|\t]", text[0]):
        width = max(map(len, text))
        check_size(width, len(text))
        return [row.ljust(width) for row in text], ()
    table = fields(text)
    if len(text) == 1 or text[0].lstrip().startswith(("[", "(")):
        return unpacked(without_margins(table, alphabet.blanks), alphabet.blanks, legend), ()
    inner, warnings = without_labels(table, alphabet, text)
    if inner is table and (inner := without_margins(table, alphabet.blanks)) is not table:
        inner, warnings = without_labels(inner, alphabet, text)
    return unpacked(inner, alphabet.blanks, legend), warnings


def fields(text: Sequence[str]) -> Fields:
    rows = _rows(text)
    separator = next((mark for mark in ";,|\t" if any(mark in row for row in rows)), None)
    if separator is None:
        return words([re.sub("[\"']", "", row) for row in rows])
    _check_count(f"^|[{separator}](?!$)", rows)
    table = [_split(row, separator) for row in rows]
    mixed = any(" " in field or "," in field for field in chain(*(table[1:] or table)))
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
    if any("|" in row for row in text[:2]):
        rows = [row.strip() for row in text if not re.fullmatch(RULE, row)] or [""]
        return [row.removeprefix("|").removesuffix("|") for row in rows] if opener in "|+" else rows
    if len(text) == 1 and "/" in text[0]:
        return text[0].strip().strip("`").removesuffix("/").split("/", MAX_CELLS)
    return text


def _list_rows(text: str) -> list[str]:
    """The text of each row of `[[0, 6], [0, 0]]`, `["..", ".#"]` or `[0, 6] [0, 0]`."""
    if text.lstrip().startswith("["):  # What NumPy adds.
        text = re.sub(r"np\.\w++\(([^()]*+)\)", r"\1", text)
        text = re.sub(r"\](?:,\s*+dtype=[^()\]]*+)?\)[\s;]*+$", "]", text)
    frame = re.sub(r"[\s,;]+", "", re.sub(_INNERMOST, "r", text))
    if not re.fullmatch(r"r++|\[r++\]|\(r++\)", frame):
        raise BadInputError("the brackets do not make a list of rows such as [[a, b], [c, d]]")
    rows = [" ".join(row.split()).removesuffix(",") for row in re.findall(_INNERMOST, text)]
    if frame == "r" and re.match(_QUOTED, rows[0]) and not re.sub(_QUOTED, "", rows[0]).strip(", "):
        return [double or single for double, single in re.findall(_QUOTED, rows[0])]
    return rows


def words(rows: Sequence[str]) -> Fields:
    _check_count(r"\S+", rows)
    return [row.split() for row in rows]


def unpacked(table: Fields, blanks: Collection[str], legend: Collection[str] = ()) -> Fields:
    """A first row of one word is packed, unless it is the one cell of a single column."""
    if len(table[0]) != 1 or table[0][0] in ("-1", *blanks, *legend):
        return table
    codes = sorted({*legend, *(() if "-" in blanks else ("-1",))}, key=len, reverse=True)
    cell, rows = "|".join([*map(re.escape, codes), "."]), list(map("".join, table))
    _check_count(cell, rows)
    return [re.findall(cell, row) for row in rows]


def _check_count(cell: str, rows: Sequence[str]) -> None:
    """Refuse more cells than any board has, before memory is spent on them."""
    found = (match for row in rows for match in re.finditer(cell, row))
    if sum(map(len, rows)) > MAX_CELLS and any(islice(found, MAX_CELLS, None)):
        raise BadInputError(f"the board is past the limit of {MAX_CELLS:,} cells")


def folded(row: Sequence[Value], width: int | None) -> list[Sequence[Value]]:
    """The rows of a form that carries no size: a square, unless `width` is given."""
    if not row:
        raise BadInputError("the list holds no cell")
    side = width or isqrt(len(row))
    if width is None and side * side != len(row):
        raise AmbiguousInputError(f"{plural(len(row), 'cell')} do not make a square: give " + named("width"))
    if len(row) % side:
        raise BadInputError(f"{plural(len(row), 'cell')} cannot fill rows of {side:,}")
    return [row[start : start + side] for start in range(0, len(row), side)]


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
