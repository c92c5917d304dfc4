"""Lists in brackets, as JSON, Python and NumPy print them: where one ends, and its rows."""

import re
from collections.abc import Callable

from lampline.formats.lines import Lines
from lampline.model.errors import BadInputError

# The closing quote is optional, or a line of open quotes would take quadratic time.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_INNERMOST = re.compile(r"[\[(]([^\[\]()]*+)[\])]")
_NESTED = re.compile(r"""\s*+[\[(]\s*+[\[("']""")
_QUOTED = re.compile(r""""([^"]*+)"|'([^']*+)'""")


def opens_nested_list(line: str) -> bool:
    return bool(_NESTED.match(line)) and not _is_row_of_cells(line)


def opens_list(line: str) -> bool:
    """Whether a line starts a whole grid in brackets, and is not just one row of a grid."""
    return opens_nested_list(line) or (line.lstrip().startswith(("[", "(")) and _depth(line) > 0)


def _is_row_of_cells(line: str) -> bool:
    return bool(re.fullmatch(r"""\s*+[\[(](?:\s*+["'].["']\s*+,?){2,}+[\])],?\s*+""", line))


def _depth(line: str) -> int:
    bare = _STRING.sub("", line)
    return sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))


def closing() -> Callable[[str], bool]:
    """A test that is fed line after line, and holds once every bracket is closed."""
    depth = 0

    def closes(line: str) -> bool:
        nonlocal depth
        depth += _depth(line)
        return depth <= 0

    return closes


def json_value(first: str, lines: Lines) -> list[str]:
    """The lines of one JSON value. A record that was cut short does not swallow the next."""
    opener = first.lstrip()[0]
    if opener not in "[{":
        return [first]
    indented = first[: first.index(opener)] + "{"
    return lines.gather(
        first, before=lambda line: opener == "{" and line.startswith(indented), through=closing()
    )


def list_rows(text: str) -> list[str]:
    """The text of each row of `[[0, 6], [0, 0]]`, `["..", ".#"]` or `[0, 6] [0, 0]`."""
    frame = re.sub(r"[\s,;]+", "", _INNERMOST.sub("r", text))
    if not re.fullmatch(r"r++|\[r++\]|\(r++\)", frame):
        raise BadInputError("the brackets do not make a list of rows such as [[a, b], [c, d]]")
    rows = [" ".join(row.split()).removesuffix(",") for row in _INNERMOST.findall(text)]
    if frame == "r" and _QUOTED.match(rows[0]) and not _QUOTED.sub("", rows[0]).strip(", "):
        return [double or single for double, single in _QUOTED.findall(rows[0])]
    return rows
