"""What stands round the cells of a table: a line with its size, a header row, an index column, margins."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from itertools import chain, islice

from lampline.formats.legend import MISSING, Alphabet, Fields, Value
from lampline.model.errors import AmbiguousInputError, BadInputError
from lampline.model.grid import MAX_CELLS

Row = Sequence[str]
Trimmed = tuple[Fields, tuple[str, ...]]
"""The cells of a table, and warnings."""

RULE = r"(?=.*[|+])(?=.*(?:--|==|:-|-:))[-=:|+\s]++"
_AS_CSV = "give it as CSV, which pandas writes with to_csv()"


def size_above(text: Sequence[str]) -> tuple[list[int], int]:
    """The two sides that the first lines may state, as `4 5`, `4x5` or `5`, and how many lines that takes."""
    one = r"\s*+([0-9]{1,9})[\s,;]*+"
    if len(text) > 1 and (both := re.fullmatch(r"\s*+([0-9]{1,9})(?:\s*[xX,;]|\s)" + one, text[0])):
        return [int(both[1]), int(both[2])], 1
    sides = [re.fullmatch(one, line) for line in text[:2]]
    if len(text) < 3 or not sides[0]:
        return [], 0
    return ([int(sides[0][1]), int(sides[1][1])], 2) if sides[1] else ([int(sides[0][1])] * 2, 1)


def under_labels(text: Sequence[str], blanks: Collection[str]) -> Fields | None:
    """The cells of a data frame as pandas prints it, where an empty one is a gap under its label."""
    labels = text[0].split()
    if len(text) < 2 or len(labels) < 2 or len(labels) * len(text) > MAX_CELLS:
        return None
    index = [word for line in text[1:] for word in line.split(maxsplit=1)[:1]]
    if len(index) < len(text) - 1:
        return None
    if _is_abridged(labels) or (_are_labels(labels) and _is_abridged(index)):
        raise BadInputError(f"the table has dots in place of some rows or columns: {_AS_CSV}")
    if not (_are_labels(labels) and _are_labels(index)):
        return None
    rows = [
        {word.end(): word[0] for word in islice(re.finditer(r"\S+", line), 1, len(labels) + 2)}
        for line in text[1:]
    ]
    # Where open cells are spelled out, a gap is a typing mistake.
    spelled = {word for row in rows for word in row.values() if word in blanks}.difference(MISSING)
    if spelled or all(len(row) >= len(labels) for row in rows):
        return None
    ends = [label.end() for label in re.finditer(r"\S+", text[0])]
    is_indented = all(line[: text[0].index(labels[0])].strip() for line in text[1:])
    if is_indented and set(ends).issuperset(chain(*rows)):
        return [[row.get(end, "") for end in ends] for row in rows]
    if len(set(map(len, rows))) > 1:
        cause = "some rows are short, and their cells are not under the labels, so the gaps could be anywhere"
        raise AmbiguousInputError(f"{cause}: {_AS_CSV}")
    return None


def _is_abridged(labels: list[str]) -> bool:
    return labels[:2] == ["0", "1"] and not {"..", "..."}.isdisjoint(labels) and labels[-1].isdigit()


def without_labels(table: Fields, alphabet: Alphabet[Value], text: Sequence[str]) -> Trimmed:
    if len(table) < 2:
        return table, ()
    head, body, warnings = table[0], table[1:], list[str]()
    width, index = len(body[0]), [row[0] for row in body if row]
    is_dropped = partial(_is_dropped, alphabet, bool(re.search("[,;|\t]", text[0])), warnings)
    names = " ".join(head).split()  # numpy.savetxt puts a # before them.
    if names[:1] == ["#"] and len(names) == width + 1 and _are_labels(names[1:]):
        return body, ()
    is_corner = len(head) == width > 0 and not (head[0] and alphabet.spells(head[:1]))
    top = head[1:] if is_corner else head
    if len(top) == width - 1 > 1 and _are_labels(top) and _are_labels(index):
        return [row[1:] for row in body], ()
    is_ruled = "|" in text[0] and re.fullmatch(RULE, text[1])
    if is_ruled and not any(head):
        table = body
        warnings += ["the empty header is not read as a row of the board"] * any("" in row for row in body)
    elif len(head) == width and (width > 1 and _are_labels(head) if is_ruled else is_dropped("row", head)):
        table = body
    if width > 1 and is_dropped("column", [row[0] for row in table if row]):
        table = [row[1:] for row in table]
    return table, tuple(warnings)


def _is_dropped(alphabet: Alphabet[Value], is_sheet: bool, notes: list[str], line: str, cells: Row) -> bool:
    """Whether the first row or column holds labels. Three rising clues along an edge allow no solution."""
    if not (are_labels := len(cells) > 1 and _are_labels(cells)) or not alphabet.spells(cells):
        return are_labels
    shown = f"the first {line}, {' '.join(cells)}, is read as"
    if is_rising := len(cells) > 2 and cells[0] < cells[1]:
        notes.append(f"{shown} labels; if it is part of the board, give the rows in brackets")
    elif is_sheet:
        notes.append(f"{shown} part of the board; if it holds labels, remove it")
    return is_rising


def _are_labels(fields: Row) -> bool:
    """`0 1 2`, `1 2 3`, `3 2 1`, `V1 V2 V3` or `A B C`."""
    prefix = fields[0].rstrip("0123456789")
    if prefix == fields[0]:
        return all(field.upper() == _column_name(number) for number, field in enumerate(fields))
    count = len(fields)
    orders = range(count), range(1, count + 1), range(count, 0, -1), range(count - 1, -1, -1)
    return not re.search(r"[^\w :]", prefix) and any(
        all(field == f"{prefix}{number}" for field, number in zip(fields, order, strict=True))
        for order in orders
    )


def _column_name(number: int) -> str:
    return (_column_name(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def without_margins(table: Fields, blanks: Collection[str]) -> Fields:
    """Where a sheet spells out its blank cells, the empty rows and columns round it are no part of it."""
    filled = [row for row in table if any(row)]
    if not filled or not any("" in row for row in table):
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
