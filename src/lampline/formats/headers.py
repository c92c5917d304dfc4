"""What stands round the cells of a table: a line with its size, a header row, an index column, margins."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from itertools import chain

from lampline.formats.legend import MISSING, Alphabet, Fields, Value
from lampline.formats.pieces import SIZE
from lampline.model.errors import AmbiguousInputError, BadInputError
from lampline.model.grid import check_size

Row = Sequence[str]
Trimmed = tuple[Sequence[Sequence[Value]], tuple[str, ...]]
"""The cells of a table, and warnings."""

RULE = r"(?=.*[|+])(?=.*(?:--|==|:-|-:))[-=:|+\s]++"
_AS_CSV = "give it as CSV, which pandas writes with to_csv()"


def size_above(text: Sequence[str]) -> tuple[list[int], int]:
    """The two sides that the first lines may state, as `4 5`, `4x5` or `5`, and how many lines that takes."""
    for count in 2, 1:
        if len(text) > count and (sides := re.fullmatch(SIZE, "\n".join(text[:count]))):
            return [int(sides[1]), int(sides[2] or sides[1])], count
    return [], 0


def without_labels(table: Fields, alphabet: Alphabet[Value], text: Sequence[str]) -> Trimmed[str]:
    """The table without its header row and its index column, and warnings."""
    head, body, warnings = table[0], table[1:] or [[]], list[str]()
    width, index = max(map(len, body)), [row[0] for row in body if row]
    is_sheet = bool(re.search("[,;|\t]", text[0]))
    is_dropped = partial(_is_dropped, alphabet, is_sheet, warnings)
    names = " ".join(head).split()  # numpy.savetxt puts a # before them.
    if names[:1] == ["#"] and len(names) == width + 1 > 1 and _are_labels(names[1:]):
        return body, ()
    if names[:2] == ["0", "1"] and not {"..", "..."}.isdisjoint([*head, *index]):
        raise BadInputError(f"the table has dots in place of some rows or columns: {_AS_CSV}")
    is_corner = head and not (head[0] and alphabet.spells(head[:1])) and not _are_labels(head)
    top = head[1:] if is_corner else head
    if len(top) > 1 and index and _are_labels(top) and _are_labels(index):
        if not is_sheet and "|" not in text[1] and (frame := _with_gaps(text, alphabet.blanks)):
            return frame, ()
        if len(top) == width - 1:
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


def _with_gaps(text: Sequence[str], blanks: Collection[str]) -> Fields | None:
    """The cells of a data frame as pandas prints it, if some are empty, and so are gaps under a label."""
    labels, *rows = ({word.end(): word[0] for word in re.finditer(r"\S+", line)} for line in text)
    is_spelled = any(word in blanks and word not in MISSING for row in rows for word in [*row.values()][1:])
    if is_spelled or all(len(row) > len(labels) for row in rows):
        return None  # Where open cells are spelled out, a gap is a typing mistake.
    if all(row.keys() - labels.keys() == {min(row)} for row in rows):
        check_size(len(labels), len(rows))
        return [[row.get(end, "") for end in labels] for row in rows]
    if len(set(map(len, rows))) > 1:
        cause = "some rows are short, and their cells are not under the labels, so the gaps could be anywhere"
        raise AmbiguousInputError(f"{cause}: {_AS_CSV}")
    return None


def _is_dropped(alphabet: Alphabet[Value], is_sheet: bool, notes: list[str], line: str, cells: Row) -> bool:
    """Whether the first row or column holds labels. Three rising clues along an edge allow no solution."""
    if not (are_labels := len(cells) > 1 and _are_labels(cells)) or not alphabet.spells(cells):
        return are_labels
    shown = f"the first {line}, {' '.join(cells)}, is read as"
    if is_rising := len(cells) > 2 and cells[0] < cells[1]:
        notes.append(f"{shown} labels; if it is part of the board, give the rows in brackets")
    elif is_sheet or len(cells) > 3:
        notes.append(f"{shown} part of the board; if it holds labels, remove it")
    return is_rising


def _are_labels(fields: Row) -> bool:
    """`0 1 2`, `1 2 3`, `3 2 1`, `V1 V2 V3` or `A B C`."""
    prefix = fields[0].rstrip("0123456789")
    if prefix == fields[0]:
        return all(field.upper() == _column_name(number) for number, field in enumerate(fields))
    count = len(fields)
    orders = range(count), range(1, count + 1), range(count, 0, -1), range(count - 1, -1, -1)
    labels = ([f"{prefix}{number}" for number in order] for order in orders)
    return not re.search(r"[^\w :]", prefix) and list(fields) in labels


def _column_name(number: int) -> str:
    return (_column_name(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def without_margins(table: Fields, blanks: Collection[str]) -> Fields:
    """Where a sheet spells out its blank cells, the empty rows and columns round it are no part of it."""
    used = [number for number, row in enumerate(table) if any(row)]
    if not used or not any("" in row for row in table):
        return table
    left = min(next(index for index, field in enumerate(table[number]) if field) for number in used)
    inner = ["\n".join(table[number][left:]).rstrip("\n").split("\n") for number in used]
    packed = all(len(row) == 1 and len(row[0]) > 1 and row[0] != "-1" for row in inner)
    spelled = len(set(map(len, inner))) == 1 and not any("" in row for row in inner)
    if not (packed or (spelled and any(field in blanks for field in chain(*inner)))):
        return table
    if gaps := set(range(used[0], used[-1])).difference(used):
        cause = f"row {min(gaps) + 1} is empty while the others spell out every cell"
        raise AmbiguousInputError(f"{cause}: fill it in, or make it a blank line to part two grids")
    return inner
