"""Cuts an input into pieces, one for each puzzle.

Each line is classed once, by itself. Then the lines are grouped: rows that follow each other are one grid,
and a line of another class joins them only if it is shaped like the row beside it, so that a typing mistake
drops no row. After one JSON record, the rest is taken for JSON, so that a damaged line is never a grid.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import Literal, NamedTuple

from lampline.formats.codec import JSON, Detector, Format, Options
from lampline.formats.columns import column_records
from lampline.formats.lines import Lines, UnreadableError, tidy

Class = Literal["blank", "comment", "title", "rule", "size", "row", "puzzle"]
"""A rule is the line `no doubles`. A puzzle says itself where it ends, as a link or a list does."""

MOST_LINES_ABOVE = 1000
LONGEST_TITLE = 500
SHORTEST_FLAT_BOARD = 12
MOST_OPEN_BRACKETS = 20
"""Bounds how far records that were all cut short are taken for one."""

SIZE = r"\s*+([1-9]\d{0,8})(?:(?: *[xX,;] *|[ \t,;]*\n[ \t]*|[ \t]+)([1-9]\d{0,8}))?[ \t,;]*+"
"""One side or two, on one line or two."""

_SYMBOLS = ".#*+-_~0123456789"
_COMMENT_MARKS = ("#", "//", "%", ";")

_WORD = r"(?i)(?<![a-z])(?!(?:[xblo]+|none|null|nan?|inf|true|false)(?![a-z]))[^\W\d_]{2,}"
"""Letters that are neither cells nor what programs write into cells."""

_FILLER = r"\s*+(?:-{2,}+|[=*_]{3,}+)?\s*+"  # Tabs alone, or what parts the sections of a note.
_NO_DOUBLES = r"""(?i)[\s"']*+no[ _-]doubles[\s"',;.:]*+"""
_ASSIGNMENT = r"^(?:[\w .]{1,40}+=\s*+)?(?:[\w.]{1,20}+\()?(?=\[)"  # As in `grid = np.array([`.
_CODE = r"""\[\s*+(?:[\["']|-?\d++,|np\.)|^\s*+(?:\(\(|pzprv3|SAVEFILE:)"""
_LIST_OF_ROWS = r"""\s*+.(?!(?:\s*+["'].["']\s*+,?){2,}+[\])],?\s*+$)\s*+[\[("']"""  # Not `['.', '#']`.
_REMARK = r"(?<=\S)(?: {2,}+#|\s++//) ?(?!(?i:nan|none|null)\b)[^\W\d_]{3}.*+"  # Words after a row.
_COMMENTED_OUT = r"""\s*+#++ ++(?!-1|\d\.0*+\s*+$|(?i:nan?|none|null)\b)[^\s,;|"']{2,}+\s*+$"""
_SURE_COMMENT = r"\s*+(?:(?://|%)\s|#.*[=:]|(?:##++ \w|# (?:[5-9]|\d\d++) x \d++)\s*+$)"
_HEADING = r"[\s#]*+(?:\d++x\d++\b|\d++\.\s|([*=-]{2,}+).*[^\W\d_]{3}.*\1\s*+$)|.*\b(?:19|20)\d\d\b"
"""As in `10x10 hard`, `1. Easy`, `--- Easy ---` or a date."""

_CREDIT = r"(?i)(?!.*/\d++/\d++/)\s*+(?:[#%;\u00a9]|//|source|from|by |author|copyright)[^?#%]*+"
"""A line that cites a web page, whose address has no part that could hold a board."""


class Piece(NamedTuple):
    line: int
    text: list[str]
    format: Format | None = None
    """None for a typed grid, whose format shows only in the whole of it."""
    kind: Class = "puzzle"
    """Once the lines are grouped, any other class means words that belong to no puzzle."""
    above: Sequence["Piece"] = ()
    """The pieces between it and the last puzzle."""
    below: Class = "blank"
    no_doubles: bool = False


def pieces(lines: Lines, table: Detector, options: Options) -> Iterator[Piece]:
    """The puzzles of an input, and the words that are neither a puzzle nor the title of one."""
    for number, record in column_records(lines, table, options.field):
        yield Piece(number, [record], JSON)
    if options.format != JSON.name and not options.field:
        yield from _with_titles(_grouped(_classed(lines, table, options)), lines)
    for line in lines:
        if is_whole_record(line):  # It is faster to read all that have arrived, and then to answer them.
            yield Piece(lines.number, [line, *lines.take_arrived(is_whole_record)], JSON)
        elif not is_blank(line) and not line.lstrip().startswith(_COMMENT_MARKS):
            yield Piece(lines.number, _bracketed(line, lines, is_json=True), JSON)


def _classed(lines: Lines, table: Detector, options: Options) -> Iterator[Piece]:
    """Each line with its class, up to the first JSON record."""
    forced = table[options.format] if options.format else None
    kind: Class = "blank"
    symbols = "|".join(map(re.escape, sorted(options.legend, key=len, reverse=True)))
    for raw in lines:
        number, line = lines.number, tidy(raw)
        line = re.sub(_ASSIGNMENT, "", line, count=1) if line.find("[") > 0 else line
        # The user's own symbols may look like words, so the line is classed with dots in their place.
        plain = re.sub(symbols, ".", line) if symbols else line
        is_spelled = bool(symbols) and not re.search(r"(?i)[^\W\d_xblo]|[{:]", plain)
        opened = None if is_spelled else _opened_by(line, table)
        if not forced and (opened is JSON or (line.strip() == "[" and lines.peek().lstrip()[:1] == "{")):
            lines.put_back(raw)
            return
        if opened or (forced and forced.codec.take and len(line.split()) == 1 and not is_blank(line)):
            kind = "row"
        else:
            kind = _class_of(_without_remark(plain if is_spelled else line), kind == "comment")
        format = forced or opened
        if kind not in ("row", "size"):
            yield Piece(number, [line], None, kind)
        elif format and format.codec.take and (text := format.codec.take(line, lines)):
            yield Piece(number, list(map(tidy, text)), format)
        elif opens_list(line):
            yield Piece(number, [_without_remark(tidy(row)) for row in _bracketed(line, lines)], format)
        else:
            is_flat = options.width and _length(_without_remark(plain)) >= 2 * options.width
            yield Piece(number, [_without_remark(line)], format, "puzzle" if is_flat else kind)


def _opened_by(line: str, table: Detector) -> Format | None:
    is_credit = ("//" in line or "www." in line) and re.fullmatch(_CREDIT, line)
    return None if is_credit or not line.strip(_SYMBOLS + " \t,;|/") else table.opened_by(line)


def _class_of(line: str, follows_comment: bool) -> Class:
    if is_blank(line):
        return "row" if "\t" in line else "blank"  # A spreadsheet's empty row is tabs alone.
    is_marked = line.lstrip().startswith(_COMMENT_MARKS)
    is_spacer = follows_comment and line.strip() == "#"
    if is_spacer or (is_marked and re.match(f"{_SURE_COMMENT}|{_COMMENTED_OUT}", line)):
        return "comment"
    if not any(map(str.isalpha, line)) or not _is_prose(line):
        return "size" if re.fullmatch(SIZE, line) else "row"
    return "rule" if re.fullmatch(_NO_DOUBLES, line) else "comment" if is_marked else "title"


def _is_prose(line: str) -> bool:
    """Whether a line has words that no cells could spell, and is not mostly cells."""
    if len(line.strip(" \t,;")) > LONGEST_TITLE or re.search(_CODE, line) or not re.search(_WORD, line):
        return False
    is_packed = len(_fields(line)) == 1
    names = [cell for cell in _cells(line) if cell.isalpha()]
    if len(set(names)) < min(len(names), 3 if is_packed else 4):
        return False  # A few that recur are a private spelling of cells.
    usual = [cell in _SYMBOLS if is_packed else len(cell) == 1 for cell in _cells(line)]
    return sum(usual) / len(usual) < (0.5 if is_packed else 0.71) or bool(re.match(_HEADING, line))


def _grouped(classed: Iterator[Piece]) -> Iterator[Piece]:
    """The rows of each grid as one puzzle, and every other line as it came."""
    group = None
    for line in chain(classed, [Piece(0, [""], None, "blank")]):
        if group and group.kind == "size" and line.kind == "comment":
            continue
        if group and _belongs(line, group):
            group.text.append(line.text[0])
            is_size = len(group.text) == 2 and re.fullmatch(SIZE, "\n".join(group.text))
            group = Piece(group.line, group.text, line.format, "size" if is_size else "row")
            continue
        if group:
            heads_list = group.kind == "size" and line.kind == "puzzle" and not line.format
            is_filler = re.fullmatch(_FILLER if group.line > 1 else r"\s*+", "\n".join(group.text))
            is_grid = group.kind in ("row", "size") and not heads_list and not is_filler
            yield group._replace(kind="puzzle", below=line.kind) if is_grid else group
        if not (group := None if line.kind == "puzzle" else line):
            yield line


def _belongs(line: Piece, group: Piece) -> bool:
    """Whether a line goes on with the group above it."""
    text, first, above = line.text[0], group.text[0], group.text[-1]
    if {line.kind, group.kind} & {"blank", "rule"}:
        return False
    if group.kind in ("title", "comment"):
        return line.kind == "row" and _is_mistyped(above, text)
    if line.kind == "puzzle":
        return text.isalnum() and len(text) == len(above) and len(line.text) == 1
    if group.kind == "row" and (text.isspace() or above.isspace()):
        return text.count("\t") == above.count("\t")
    if line.kind == "size" and re.fullmatch(SIZE, first) and _length(above) > 1:
        return _length(above) in (_length(text), _length(first))
    return line.kind in ("row", "size") or _is_mistyped(text, above)


def _is_mistyped(line: str, row: str) -> bool:
    """Whether a line with words has the shape of the row beside it, or holds such a row."""
    if re.match(f"{_SURE_COMMENT}|{_HEADING}", line):
        return False
    fields, others = _fields(re.sub(r"^\s*+# ++(?=\S++\s*+$)", "#", line)), _fields(row)
    if len(fields) == len(others) == 1 and len(fields[0]) == len(others[0]):
        return any(symbol in ".#*+-_~" for symbol in fields[0].lstrip("#"))
    rest = fields[1:] if fields[:1] == ["#"] else fields
    short = [field for field in rest if len(field) == 1]
    if len(fields) == len(others) > 1 and 2 * len(short) + (not any(map(str.isalnum, short))) > len(rest):
        return True
    parts, blanks = re.split(rf"{_WORD}|[^-.#*+~\w\s,;|]", line), set(row) & set(".-_~0")
    runs = [part for part in parts if sum(map(part.count, blanks)) > 1]
    runs += [parts[0], "".join(parts)] if parts[0].strip("# ") else []
    shapes = [list(map(len, _fields(run))) for run in runs]
    return len("".join(others)) > 1 and list(map(len, others)) in shapes


def _with_titles(groups: Iterator[Piece], lines: Lines) -> Iterator[Piece]:
    """The puzzles, each told what stands above it. Words amid one-line puzzles are most likely a bad one."""
    above: list[Piece] = []
    last_lines = 0
    for group in groups:
        if group.kind == "puzzle":
            yield from _titles(above, until="blank") if last_lines == len(group.text) == 1 else ()
            rule = next((piece for piece in above if piece.kind == "rule"), None)
            yield group._replace(line=(rule or group).line, above=above, no_doubles=bool(rule))
            above, last_lines = [], len(group.text)
        else:
            above.append(group)
            if len(above) > MOST_LINES_ABOVE and (oldest := above.pop(0)).kind in ("title", "rule"):
                yield oldest
    has_records = bool(lines.peek())
    if has_records or last_lines < 2:
        yield from _titles(above, until=None if has_records or not last_lines else "blank")
    if has_records and any(piece.kind == "rule" for piece in above):
        raise UnreadableError('a record says "doubles": false, and takes no line above it')


def _titles(words: list[Piece], until: Class | None = None) -> Iterator[Piece]:
    return (piece for piece in takewhile(lambda piece: piece.kind != until, words) if piece.kind == "title")


def _without_remark(line: str) -> str:
    return re.sub(_REMARK, "", line) if " #" in line or "//" in line else line


def _fields(line: str) -> list[str]:
    """Split at any separator. A meander's -1 becomes one character, like any other cell."""
    return re.findall(r"""[^\s,;|"'\[\]]++""", line if re.search("-[^1]", line) else line.replace("-1", "#"))


def _cells(row: str) -> Sequence[str]:
    fields = _fields(row.replace("+-", " -"))  # A rule, as in `+---+---+`, has a field for each.
    return fields[0] if len(fields) == 1 else fields


def _length(row: str) -> int:
    """About how many cells a row has, with a sheet's empty ones."""
    return max(len(_cells(row)), *(row.count(separator) + 1 for separator in ",;\t"))


def is_blank(line: str) -> bool:
    """Markdown's fences count as blank, since chat programs need them round a grid."""
    return not line or line.isspace() or (line.startswith("```") and "`" not in line[3:])


def is_whole_record(line: str) -> bool:
    return line[-1:] == "}" and line[0] == "{"


def _bracketed(first: str, lines: Lines, is_json: bool = False) -> list[str]:
    """The lines of a list or a JSON value. One that was cut short does not swallow the next."""
    opener = first.lstrip()[0]
    indented = first[: first.index(opener)] + "{"
    text, depth, cut, end = [first], _depth(first) * (opener in "[({"), 0, first.rstrip()[-1]
    while depth > 0 and (line := next(lines, None)) is not None and (is_json or not is_blank(line)):
        text.append(line)
        if opener == "{" and line.startswith(indented):  # The next record, unless all brackets close later.
            cut = cut or len(text) - 1
            if end not in "[,:" or depth > MOST_OPEN_BRACKETS:
                break
        depth, end = depth + _depth(line), line.rstrip()[-1:] or end
    while depth > 0 and 0 < cut < len(text):
        lines.put_back(text.pop())
    return text


def opens_list(line: str) -> bool:
    """Whether a line starts a whole grid in brackets, and is not just one row of a grid."""
    return line.lstrip().startswith(("[", "(")) and (_depth(line) > 0 or bool(re.match(_LIST_OF_ROWS, line)))


def _depth(line: str) -> int:
    # The closing quote is optional, or a line of open quotes would take quadratic time.
    bare = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", line)
    return sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))
