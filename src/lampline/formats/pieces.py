"""Cuts an input into pieces, one for each puzzle.

A piece's first line says how far it reaches. A link is one line, a file with a header ends where its format
says, a list ends with its last bracket, and anything else is a typed grid that ends at a blank line.
After one JSON record, the whole input is taken for JSON, so that a damaged line is never read as a grid.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lampline.formats.codec import JSON, Detector, Format
from lampline.formats.lines import Lines, tidy

MOST_TITLE_LINES = 20
LONGEST_TITLE = 500


class Piece(NamedTuple):
    line: int
    text: list[str]
    format: Format | None
    """None for a typed grid, whose format shows only in the whole of it."""
    stray: bool = False
    """Words that are neither a puzzle nor the title of one."""
    titled: bool = False


def pieces(lines: Lines, table: Detector, forced: Format | None) -> Iterator[Piece]:
    titles: list[Piece] = []
    set_apart = True
    for raw in lines:
        line, number = tidy(raw), lines.number
        if is_blank(line) and "\t" not in line:
            set_apart = set_apart or not titles
            continue
        opened = table.opened_by(line)
        if (forced or opened) is JSON or (line.strip() == "[" and lines.peek().lstrip()[:1] == "{"):
            yield from titles
            lines.put_back(raw)
            yield from _records(lines)
            return
        if not opened and _is_title(line, lines, forced):
            titles.append(Piece(number, [line], None, stray=True))
            if len(titles) > MOST_TITLE_LINES:
                yield titles.pop(0)
            continue
        format = forced or opened
        text = (format and format.codec.take and format.codec.take(line, lines)) or _typed(line, lines, table)
        if any(map(str.strip, text)):
            # Words in the midst of a list of links are more likely a damaged link than a title.
            yield from titles if len(text) == 1 and not set_apart else ()
            yield Piece(number, list(map(tidy, text)), format, titled=bool(titles))
            titles, set_apart = [], False
    yield from titles


def is_blank(line: str) -> bool:
    """Markdown's fences count as blank, since chat programs need them round a grid."""
    return not line or line.isspace() or (line.startswith("```") and "`" not in line[3:])


def _typed(first: str, lines: Lines, table: Detector) -> list[str]:
    if opens_list(first):
        return lines.gather(first, before=is_blank, through=_closing())
    tabs = first.count("\t")

    def ends_grid(line: str) -> bool:
        # A spreadsheet's empty row is tabs alone, as many as in its other rows.
        if is_blank(line) or first.isspace():
            return not tabs or line.count("\t") != tabs
        return table.opens_any(line) or _opens_nested_list(line)

    return lines.gather(first, before=ends_grid)


def _records(lines: Lines) -> Iterator[Piece]:
    for line in lines:
        if line[-1:] == "}" and line[0] == "{":
            # Twice as fast as calling Piece.
            yield tuple.__new__(Piece, (lines.number, [line], JSON, False, False))
        elif not is_blank(line):
            yield Piece(lines.number, _json_value(line, lines), JSON)


def _json_value(first: str, lines: Lines) -> list[str]:
    """The lines of one JSON value. A record that was cut short does not swallow the next."""
    opener = first.lstrip()[0]
    if opener not in "[{":
        return [first]
    indented = first[: first.index(opener)] + "{"
    return lines.gather(
        first, before=lambda line: opener == "{" and line.startswith(indented), through=_closing()
    )


def opens_list(line: str) -> bool:
    """Whether a line starts a whole grid in brackets, and is not just one row of a grid."""
    return _opens_nested_list(line) or (line.lstrip().startswith(("[", "(")) and _depth(line) > 0)


def _opens_nested_list(line: str) -> bool:
    row_of_cells = r"""\s*+[\[(](?:\s*+["'].["']\s*+,?){2,}+[\])],?\s*+"""
    return bool(re.match(r"""\s*+[\[(]\s*+[\[("']""", line) and not re.fullmatch(row_of_cells, line))


def _depth(line: str) -> int:
    # The closing quote is optional, or a line of open quotes would take quadratic time.
    bare = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", line)
    return sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))


def _closing() -> Callable[[str], bool]:
    """A test that is fed line after line, and holds once every bracket is closed."""
    depth = 0

    def closes(line: str) -> bool:
        nonlocal depth
        depth += _depth(line)
        return depth <= 0

    return closes


def _is_title(line: str, lines: Lines, forced: Format | None) -> bool:
    """Whether a line has words that no cells could spell, and is not shaped like the row below it.

    Dropping a mistyped row would change the board in silence.
    """
    if len(line.strip(" \t,;")) > LONGEST_TITLE or not (words := re.findall(r"[^\W\d_]{2,}", line.lower())):
        return False
    if forced and forced.codec.take and len(line.split()) == 1:
        return False
    if re.search(r"""\[\s*+(?:[\["']|-?\d++,)|^\s*+(?:\(\(|pzprv3|SAVEFILE:)""", line):
        return False
    letters = set("".join(set(words) - {"none", "null", "nan", "na", "inf", "true", "false"})) - set("xblo")
    numbered = re.fullmatch(r"(?i)\W*n[or]\.? ?\d+\W*", line)
    return bool(len(letters) > 1 or numbered) and not _is_row(line, lines.peek())


def _is_row(line: str, below: str) -> bool:
    fields, fields_below = (
        re.findall(r"""[^\s,;|"']+""", row[: 10 * LONGEST_TITLE]) for row in (line, below)
    )
    if len(fields) == 1:
        symbols = sum(character in ".#*+-_~0123456789" for character in fields[0])
        return 2 * symbols >= len(fields[0]) or (
            symbols > 0 and [len(fields[0])] == [*map(len, fields_below)]
        )
    cells = [field for field in fields if len(field) == 1 or field == "-1"]
    if len(fields) == len(fields_below):
        return 2 * len(cells) > len(fields) or (
            2 * len(cells) == len(fields) and not "".join(cells).isalnum()
        )
    return len(cells) > 0.7 * len(fields)
