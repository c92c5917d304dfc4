"""Cuts an input into pieces, one for each puzzle.

A piece's first line says how far it reaches. A link is one line, a file with a header ends where its format
says, a list ends with its last bracket, and anything else is a typed grid that ends at a blank line.
After one JSON record, the whole input is taken for JSON, so that a damaged line is never read as a grid.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from lampline.formats.codec import JSON, Detector, Format
from lampline.formats.lines import Lines, UnreadableError, tidy

NO_DOUBLES = re.compile(r"""(?i)[\s"']*+no[ _-]doubles[\s"',;.:]*+""")
"""The line above a meander that allows none, as people and spreadsheets save it."""

MOST_TITLE_LINES = 20
LONGEST_TITLE = 500

_VALUES = {"none", "null", "nan", "na", "inf", "true", "false"}
"""What programs write into cells."""

_ASSIGNMENT = r"^(?:[\w .]{1,40}+=\s*+)?(?:[\w.]{1,20}+\()?(?=\[)"
"""What stands before a list in a program, as in `grid = np.array([`."""

_REMARK = r"(?<=\S)(?: {2,}+#|\s++//) ?(?!(?i:nan|none|null)\b)[^\W\d_]{3}.*+"
"""Words after a row."""


class Piece(NamedTuple):
    line: int
    text: list[str]
    format: Format | None
    """None for a typed grid, whose format shows only in the whole of it."""
    stray: bool = False
    """Words that are neither a puzzle nor the title of one."""
    titled: bool = False
    no_doubles: bool = False


def pieces(
    lines: Lines, table: Detector, forced: Format | None, legend: Collection[str] = ()
) -> Iterator[Piece]:
    """The pieces before the first JSON record, from which `runs_of_records` goes on."""
    cutter = _Cutter(lines, table, forced, legend)
    titles: list[Piece] = []
    last: Piece | None = None
    set_apart, no_doubles = True, False
    for raw in lines:
        line, number = tidy(raw), lines.number
        if cutter.is_gap(line) and "\t" not in line:
            set_apart = set_apart or not titles
            continue
        if NO_DOUBLES.fullmatch(line):
            no_doubles = True
            continue
        line = re.sub(_ASSIGNMENT, "", line, count=1) if line.find("[") > 0 else line
        opened = cutter.opened_by(line)
        if (forced or opened) is JSON or (line.strip() == "[" and lines.peek().lstrip()[:1] == "{"):
            yield from _uncommented(titles)
            if no_doubles:
                raise UnreadableError('a record says "doubles": false, and takes no line above it')
            lines.put_back(raw)
            return
        if not opened and (cutter.is_title(line, lines.peek) or (titles and line.strip() == "#")):
            titles.append(Piece(number, [line], None, stray=True))
            if len(titles) > MOST_TITLE_LINES:
                yield from _uncommented([titles.pop(0)])
            continue
        text = cutter.take(line, forced or opened)
        if any(map(str.strip, text)):
            # Words in the midst of a list of links are more likely a damaged link than a title.
            yield from _uncommented(titles) if len(text) == 1 and not set_apart else ()
            text = list(map(tidy, text))
            yield (last := Piece(number, text, forced or opened, titled=bool(titles), no_doubles=no_doubles))
            titles, set_apart, no_doubles = [], False, False
    yield from titles if last is None else _uncommented(titles) * (len(last.text) == 1 and not set_apart)


def is_blank(line: str) -> bool:
    """Markdown's fences count as blank, since chat programs need them round a grid."""
    return not line or line.isspace() or (line.startswith("```") and "`" not in line[3:])


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "%", ";"))


def _is_credit(line: str) -> bool:
    """Whether a line cites a web page, whose address has no part that could hold a board."""
    credit = r"(?i)\s*+(?:#|//|%|;|source|from|by |author|copyright|\u00a9).{0,200}?(?:https?:|www\.)[^?#%]*+"
    return (
        ("//" in line or "www." in line)
        and bool(re.fullmatch(credit, line))
        and not re.search(r"/\d++/\d++/", line)
    )


def _uncommented(titles: list[Piece]) -> list[Piece]:
    return [title for title in titles if not _is_comment(title.text[0])]


class _Cutter:
    """Tells rows from other lines. `legend` holds the user's own symbols, which may look like words."""

    def __init__(self, lines: Lines, table: Detector, forced: Format | None, legend: Collection[str]) -> None:
        self._lines, self._table, self._forced, self._legend = lines, table, forced, legend
        self._symbols = "|".join(map(re.escape, sorted(legend, key=len, reverse=True)))

    def is_gap(self, line: str) -> bool:
        return is_blank(line) and not (" " in self._legend and line.startswith(" "))

    def _is_spelled(self, line: str) -> bool:
        return bool(self._symbols) and not re.search(
            r"(?i)[^\W\d_xblo]|[{:]", re.sub(self._symbols, "", line)
        )

    def opened_by(self, line: str) -> Format | None:
        return None if self._is_spelled(line) or _is_credit(line) else self._table.opened_by(line)

    def is_title(self, line: str, neighbour: Callable[[], str]) -> bool:
        """Whether a line has words that no cells could spell, and is not shaped like the row next to it.

        Dropping a mistyped row would change the board in silence.
        """
        line = re.sub(_REMARK, "", line) if " " in line else line
        if len(line.strip(" \t,;")) > LONGEST_TITLE or self._is_spelled(line):
            return False
        if _is_comment(line) and " " in line and _is_plain_comment(line, neighbour):
            return True
        if not any(map(str.isalpha, line)) or not (words := re.findall(r"[^\W\d_]{2,}", line.lower())):
            return False
        if self._forced and self._forced.codec.take and len(line.split()) == 1:
            return False
        if re.search(r"""\[\s*+(?:[\["']|-?\d++,|np\.)|^\s*+(?:\(\(|pzprv3|SAVEFILE:)""", line):
            return False
        letters = set("".join(set(words) - _VALUES)) - set("xblo")
        numbered = re.fullmatch(r"(?i)\W*n[or]\.? ?\d+\W*", line)
        return bool(len(letters) > 1 or numbered) and not _is_row(line, neighbour())

    def take(self, first: str, format: Format | None) -> list[str]:
        if format and format.codec.take and (text := format.codec.take(first, self._lines)):
            return text
        if opens_list(first):
            text = self._lines.gather(first, before=is_blank, through=_closing())
        else:
            text = self._grid(first)
        return [re.sub(_REMARK, "", line) if " " in line else line for line in text]

    def _is_remark(self, line: str) -> bool:
        return _is_comment(line) and self.is_title(line, str)

    def _grid(self, first: str) -> list[str]:
        tabs, above = first.count("\t"), [first]
        while first.replace(" ", "", 1).strip().isdigit() and self._is_remark(self._lines.peek()):
            next(self._lines)  # It stands between a size and its grid.

        def ends_grid(line: str) -> bool:
            # A spreadsheet's empty row is tabs alone, as many as in its other rows.
            if self.is_gap(line) or self.is_gap(first):
                return not tabs or line.count("\t") != tabs
            if NO_DOUBLES.fullmatch(line):
                return True
            is_alike = len(line) == len(first) and line.isalnum()
            if self._table.opens_any(line) and not (is_alike or self._is_spelled(line)):
                return True
            row, above[0] = above[0], line
            return _opens_nested_list(line) or self.is_title(line, lambda: row)

        return self._lines.gather(first, before=ends_grid)


def runs_of_records(lines: Lines) -> Iterator[list[Piece]]:
    """Records that arrived together stay together: it is faster to read many and then answer many."""
    for line in lines:
        if _is_whole_record(line):
            start, run = lines.number, [line, *lines.take_arrived(_is_whole_record)]
            yield [Piece(number, [line], JSON) for number, line in enumerate(run, start)]
        elif not is_blank(line) and not _is_comment(line):
            yield [Piece(lines.number, _json_value(line, lines), JSON)]


def _is_whole_record(line: str) -> bool:
    return line[-1:] == "}" and line[0] == "{"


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


def _is_plain_comment(line: str, neighbour: Callable[[], str]) -> bool:
    """`# ` also starts a row, so it takes more: a sign such as `=`, or a word and another length."""
    if re.match(r"\s*+(?://|%)\s|\s*+#.*[=:]", line):
        return True
    words = set(re.findall(r"\b\w*[^\W\d_]\w+", line.lower())) - _VALUES
    if not (words and re.match(r"\s*+#++ [^,;|\t]*+$", line)) or re.search(r"\d\.\d++e", line):
        return False
    return len(line.split()) != len(neighbour().split()) and len("".join(line.split())) != len(
        neighbour().strip()
    )


def _starts_as_row(line: str, other: str) -> bool:
    """Whether a whole row of cells stands before its words."""
    cells, others = (
        re.sub(r"[\s,;|]|(?:[^\W\d_]{2}|[^-.#*+_~\d\s,;|xblo]).*", "", row[:2000]) for row in (line, other)
    )
    return len(others) > 2 and len(cells) - len(others) in (0, 1) and bool(cells.strip("#*-"))


def _is_row(line: str, below: str) -> bool:
    fields, fields_below = (
        re.findall(r"""[^\s,;|"']+""", row[: 10 * LONGEST_TITLE]) for row in (line, below)
    )
    if _share_symbols(fields, fields_below) or _starts_as_row(line, below):
        return True
    if len(fields) == 1:
        symbols = sum(character in ".#*+-_~0123456789" for character in fields[0])
        return 2 * symbols >= len(fields[0]) or (
            symbols > 0 and [len(fields[0])] == [*map(len, fields_below)]
        )
    short = [field for field in fields if len(field) == 1 or field == "-1"]
    if len(fields) == len(fields_below):
        return 2 * len(short) > len(fields) or (
            2 * len(short) == len(fields) and not "".join(short).isalnum()
        )
    return len(short) > 0.7 * len(fields)


def _share_symbols(row: Sequence[str], other: Sequence[str]) -> bool:
    """Whether a few words or letters recur in both, as in a private spelling of cells."""
    if len(row) == len(other) == 1:
        row, other = row[0], other[0]
    words = {symbol for symbol in row if symbol.isalpha()}
    return len(row) == len(other) and len(words) < min(4, len(row)) and not words.isdisjoint(other)
