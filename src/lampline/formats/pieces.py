"""Cuts an input into pieces, one for each puzzle.

A piece's first line says how far it reaches. A link is one line, a file with a header ends where its format
says, a list ends with its last bracket, and anything else is a typed grid that ends at a blank line.
After one JSON record, the whole input is taken for JSON, so that a damaged line is never read as a grid.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from lampline.formats.lines import Lines, tidy

if TYPE_CHECKING:
    from lampline.formats.table import Format, Table

MOST_TITLE_LINES = 20


class Piece(NamedTuple):
    line: int
    text: list[str]
    format: Format | None
    """None for a typed grid, whose format shows only in the whole of it."""
    stray: bool = False
    """Words that are neither a puzzle nor the title of one."""
    titled: bool = False


def pieces(lines: Lines, table: Table, forced: Format | None) -> Iterator[Piece]:
    titles: list[Piece] = []
    set_apart = True
    for raw in lines:
        line, number = tidy(raw), lines.number
        if is_blank(line) and "\t" not in line:
            set_apart = set_apart or not titles
            continue
        opened = table.opened_by(line)
        if (forced or opened) is table.json or (line.strip() == "[" and lines.peek().lstrip()[:1] == "{"):
            yield from titles
            lines.put_back(raw)
            yield from _records(lines, table.json)
            return
        if not opened and _is_title(line, lines, forced):
            titles.append(Piece(number, [line], None, stray=True))
            if len(titles) > MOST_TITLE_LINES:
                yield titles.pop(0)
            continue
        format = forced or opened
        text = (format and format.take and format.take(line, lines)) or typed(line, lines, table)
        if any(map(str.strip, text)):
            # Words in the midst of a list of links are more likely a damaged link than a title.
            yield from titles if len(text) == 1 and not set_apart else ()
            yield Piece(number, list(map(tidy, text)), format, titled=bool(titles))
            titles, set_apart = [], False
    yield from titles


def is_blank(line: str) -> bool:
    """Markdown's fences count as blank, since chat programs need them round a grid."""
    return not line or line.isspace() or (line.startswith("```") and "`" not in line[3:])


def typed(first: str, lines: Lines, table: Table) -> list[str]:
    from lampline.formats import brackets

    if brackets.opens_list(first):
        return lines.gather(first, before=is_blank, through=brackets.closing())
    tabs = first.count("\t")

    def ends_grid(line: str) -> bool:
        # A spreadsheet's empty row is tabs alone, as many as in its other rows.
        if is_blank(line) or first.isspace():
            return not tabs or line.count("\t") != tabs
        return table.opens_any(line) or brackets.opens_nested_list(line)

    return lines.gather(first, before=ends_grid)


def _records(lines: Lines, format: Format) -> Iterator[Piece]:
    for line in lines:
        if line[-1:] == "}" and line[0] == "{":
            # Twice as fast as calling Piece.
            yield tuple.__new__(Piece, (lines.number, [line], format, False, False))
        elif not is_blank(line):
            from lampline.formats import brackets

            yield Piece(lines.number, brackets.json_value(line, lines), format)


def _is_title(line: str, lines: Lines, forced: Format | None) -> bool:
    if not re.search(r"[^\W\d_]{2}", line) or (forced and forced.take and len(line.split()) == 1):
        return False
    from lampline.formats.titles import is_title

    return is_title(line, lines)
