"""Cuts an input into pieces, one for each puzzle.

Each line is classed once, by itself. Then the lines are grouped: rows that follow each other are one grid,
and a line of another class joins them only if it is shaped like the row beside it, so that a typing mistake
never drops a row. After one JSON record, the rest is taken for JSON, so that a damaged line is never a grid.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from lampline.formats.codec import JSON, Detector, Format, Options
from lampline.formats.columns import column_records
from lampline.formats.lines import Lines, UnreadableError, check_length, tidy

Class = Literal["blank", "comment", "title", "rule", "size", "row", "puzzle"]
"""A rule is the line `no doubles`. A puzzle says itself where it ends, as a link or a list does."""

MOST_TITLE_LINES = 20
LONGEST_TITLE = 500
SHORTEST_FLAT_BOARD = 12
MOST_OPEN_BRACKETS = 20
"""Bounds how far records that were all cut short are taken for one."""

_SYMBOLS = ".#*+-_~0123456789"
_COMMENT_MARKS = ("#", "//", "%", ";")
_VALUES = {"none", "null", "nan", "na", "inf", "true", "false"}
"""What programs write into cells."""

_NO_DOUBLES = r"""(?i)[\s"']*+no[ _-]doubles[\s"',;.:]*+"""
_SIZE = r"\s*+[1-9]\d{0,2}(?:[ xX]++[1-9]\d{0,2})?\s*+"
_ASSIGNMENT = r"^(?:[\w .]{1,40}+=\s*+)?(?:[\w.]{1,20}+\()?(?=\[)"  # As in `grid = np.array([`.
_CODE = r"""\[\s*+(?:[\["']|-?\d++,|np\.)|^\s*+(?:\(\(|pzprv3|SAVEFILE:)"""
_REMARK = r"(?<=\S)(?: {2,}+#|\s++//) ?(?!(?i:nan|none|null)\b)[^\W\d_]{3}.*+"  # Words after a row.
_COMMENTED_OUT = r"""\s*+#++ ++(?!-1|\d\.0*+\s*+$|(?i:nan?|none|null)\b)[^\s,;|"']{2,}+\s*+"""
_SURE_COMMENT = r"\s*+(?:(?://|%)\s|#.*[=:])"
_HEADING = r"^\s*+(?:\d++(?:x\d++|\.)\s|([#*=-]++) .* \1\s*+$)|\b(?:19|20)\d\d\b"  # As in `--- Easy ---`.
_CREDIT = r"(?i)(?!.*/\d++/\d++/)\s*+(?:[#%;\u00a9]|//|source|from|by |author|copyright)[^?#%]*+"
"""A line that cites a web page, whose address has no part that could hold a board."""


class Piece(NamedTuple):
    line: int
    text: list[str]
    format: Format | None = None
    """None for a typed grid, whose format shows only in the whole of it."""
    kind: Class = "puzzle"
    """Once the lines are grouped, any other class means words that belong to no puzzle."""
    above: Class = "blank"
    no_doubles: bool = False
    size: tuple[int, ...] = ()
    """The sides that the words above it state, as in `Size: 4x3`."""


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
            yield Piece(lines.number, _json_value(line, lines), JSON)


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
            text = lines.gather(line, before=is_blank, through=_closing())
            yield Piece(number, [_without_remark(tidy(row)) for row in text], format)
        else:
            is_flat = options.width and _length(_without_remark(plain)) >= 2 * options.width
            yield Piece(number, [_without_remark(line)], format, "puzzle" if is_flat else kind)


def _opened_by(line: str, table: Detector) -> Format | None:
    if not line.strip(_SYMBOLS + " \t,;|/") or (
        ("//" in line or "www." in line) and re.fullmatch(_CREDIT, line)
    ):
        return None
    return table.opened_by(line)


def _class_of(line: str, follows_comment: bool) -> Class:
    if is_blank(line):
        return "row" if "\t" in line else "blank"  # A spreadsheet's empty row is tabs alone.
    is_marked = line.lstrip().startswith(_COMMENT_MARKS)
    is_spacer = follows_comment and line.strip() == "#"
    if is_spacer or (is_marked and re.match(f"{_SURE_COMMENT}|{_COMMENTED_OUT}$", line)):
        return "comment"
    if not any(map(str.isalpha, line)) or not _has_words(line):
        return "size" if re.fullmatch(_SIZE, line) else "row"
    return "rule" if re.fullmatch(_NO_DOUBLES, line) else "comment" if is_marked else "title"


def _has_words(line: str) -> bool:
    """Whether a line has words that no cells could spell, and is not mostly cells."""
    if len(line.strip(" \t,;")) > LONGEST_TITLE or re.search(_CODE, line):
        return False
    words = set(re.findall(r"[^\W\d_]{2,}", line.lower())) - _VALUES
    if len(set("".join(words)) - set("xblo")) < 2:
        return bool(re.fullmatch(r"(?i)\W*n[or]\.? ?\d+\W*", line))
    is_packed = len(fields := _fields(line)) == 1
    names = [cell for cell in (fields[0] if is_packed else fields) if cell.isalpha()]
    if len(set(names)) < min(len(names), 3 if is_packed else 4):
        return False  # A few that recur are a private spelling of cells.
    if is_packed:
        return 2 * sum(cell in _SYMBOLS for cell in fields[0]) < len(fields[0])
    return sum(len(field) == 1 for field in fields) <= 0.7 * len(fields)


def _grouped(classed: Iterator[Piece]) -> Iterator[Piece]:
    """The rows of each grid as one puzzle, and every other line as it came."""
    group: list[Piece] = []
    size = 0
    for line in classed:
        if len(group) == 1 and group[0].kind == "size":
            if line.kind == "comment":
                continue
            group = [] if line.kind == "puzzle" and not line.format else group  # It has a shape of its own.
        if group and not _belongs(line, group[0], group[-1]):
            yield _joined(group)
            group, size = [], 0
        if not group and line.kind == "puzzle":
            yield line
        else:
            group.append(line)
            check_length(size := size + len(line.text[0]) + 1, len(group))
    if group:
        yield _joined(group)


def _belongs(line: Piece, first: Piece, last: Piece) -> bool:
    """Whether a line goes on with the group that reaches from `first` to `last`."""
    text, above = line.text[0], last.text[0]
    if {line.kind, first.kind} & {"blank", "rule"}:
        return False
    if first is last and last.kind in ("title", "comment"):
        return line.kind == "row" and _is_mistyped(above, text)
    if "\t" in text + first.text[0] and (text.isspace() or first.text[0].isspace()):
        return text.count("\t") == first.text[0].count("\t")
    if line.kind == "size" and first.kind == "size" and last.kind == "row":
        return _length(above) in (_length(text), _length(first.text[0]))
    if line.kind == "puzzle":
        return text.isalnum() and len(text) == len(above) and len(line.text) == 1
    return line.kind in ("row", "size") or _is_mistyped(text, above)


def _is_mistyped(line: str, row: str) -> bool:
    """Whether a line with words has the shape of the row beside it, or as many cells besides its words."""
    if re.match(_SURE_COMMENT, line):
        return False
    fields, others = _fields(re.sub(r"^\s*+# ++(?=\S++\s*+$)", "#", line)), _fields(row)
    if len(fields) == len(others) == 1 and len(fields[0]) == len(others[0]):
        return any(symbol in ".#*+-_~" for symbol in fields[0].lstrip("#"))
    rest = fields[1:] if fields[:1] == ["#"] else fields
    short = [field for field in rest if len(field) == 1]
    if len(fields) == len(others) > 1 and 2 * len(short) + (not any(map(str.isalnum, short))) > len(rest):
        return True
    parts = re.split(r"(?i)(?<![^\W\d_])(?![xblo]++(?![^\W\d_]))[^\W\d_]{2,}+", " ".join(fields))
    cells = "".join(parts).replace(" ", "")
    is_row = parts[0].strip("# ") and len(cells) > 1 and not cells.lower().strip(_SYMBOLS + "xblo")
    is_as_long = len(parts) > 1 and len(cells) - len("".join(others)) in (0, 1)
    return bool(is_row and is_as_long and not re.search(_HEADING, line))


def _joined(group: list[Piece]) -> Piece:
    text = [line.text[0] for line in group]
    if len(group) == 1 and group[0].kind not in ("row", "size"):
        return group[0]
    return Piece(group[0].line, text, group[-1].format, "puzzle" if any(map(str.strip, text)) else "blank")


def _with_titles(groups: Iterator[Piece], lines: Lines) -> Iterator[Piece]:
    """The puzzles, each told what stands above it. Words amid one-line puzzles are most likely a bad one."""
    titles: list[Piece] = []
    above: Class = "blank"
    size: tuple[int, ...] = ()
    in_list, has_puzzle, rule_line = False, False, 0
    for group in groups:
        if group.kind == "puzzle":
            yield from titles if in_list and len(group.text) == 1 else ()
            yield group._replace(
                line=rule_line or group.line, above=above, no_doubles=rule_line > 0, size=size
            )
            titles, size, in_list, has_puzzle, rule_line = [], (), len(group.text) == 1, True, 0
        elif stated := re.search(r"\b(\d{1,4}) ?[xX] ?(\d{1,4})\b", group.text[0]):
            size = int(stated[1]), int(stated[2])
        if group.kind == "title":
            titles.append(group)
            yield from [titles.pop(0)] if len(titles) > MOST_TITLE_LINES else ()
        rule_line = group.line if group.kind == "rule" else rule_line
        in_list = in_list and (group.kind != "blank" or bool(titles))
        above = group.kind
    has_records = bool(lines.peek())
    yield from titles if in_list or has_records or not has_puzzle else ()
    if rule_line and has_records:
        raise UnreadableError('a record says "doubles": false, and takes no line above it')


def _without_remark(line: str) -> str:
    return re.sub(_REMARK, "", line) if " #" in line or "//" in line else line


def _fields(line: str) -> list[str]:
    """Split at any separator. A meander's -1 becomes one character, like any other cell."""
    return re.findall(r"""[^\s,;|"'\[\]]++""", line if re.search("-[^1]", line) else line.replace("-1", "#"))


def _length(row: str) -> int:
    """About how many cells a row has."""
    fields = _fields(row.replace("+-", " -"))  # A rule, as in `+---+---+`, has a field for each.
    return max(len(fields[0]) if len(fields) == 1 else len(fields), row.count(",") + 1)


def is_blank(line: str) -> bool:
    """Markdown's fences count as blank, since chat programs need them round a grid."""
    return not line or line.isspace() or (line.startswith("```") and "`" not in line[3:])


def is_whole_record(line: str) -> bool:
    return line[-1:] == "}" and line[0] == "{"


def _json_value(first: str, lines: Lines) -> list[str]:
    """The lines of one JSON value. A record that was cut short does not swallow the next."""
    opener = first.lstrip()[0]
    if opener not in "[{":
        return [first]
    indented = first[: first.index(opener)] + "{"
    text, depth, size, cut, end = [first], _depth(first), len(first), 0, first.rstrip()[-1]
    while depth > 0 and (line := next(lines, None)) is not None:
        text.append(line)
        check_length(size := size + len(line) + 1, len(text))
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
    if not line.lstrip().startswith(("[", "(")):
        return False
    row_of_cells = r"""\s*+[\[(](?:\s*+["'].["']\s*+,?){2,}+[\])],?\s*+"""
    return _depth(line) > 0 or bool(
        re.match(r"""\s*+[\[(]\s*+[\[("']""", line) and not re.fullmatch(row_of_cells, line)
    )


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
