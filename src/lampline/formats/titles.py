"""Tells a title from the first row of a grid. Dropping a mistyped row would change the board in silence."""

import re

from lampline.formats.lines import Lines

_WORD = re.compile(r"[^\W\d_]{2,}")
_NUMBERED = re.compile(r"\W*n[or]\.? ?\d+\W*", re.IGNORECASE)
_DATA = re.compile(r"""\[\s*+(?:[\["']|-?\d++,)|^\s*+(?:\(\(|pzprv3|SAVEFILE:)""")
_FIELD = re.compile(r"""[^\s,;|"']+""")
_CELL_LETTERS = set("xblo")
_VALUES = {"none", "null", "nan", "na", "inf", "true", "false"}
"""What programs write into cells."""

LONGEST_TITLE = 500


def is_title(line: str, lines: Lines) -> bool:
    """Whether a line has words that no cells could spell, and is not shaped like the row below it."""
    if len(line.strip(" \t,;")) > LONGEST_TITLE or _DATA.search(line):
        return False
    words = set(_WORD.findall(line.lower())) - _VALUES
    strangers = set("".join(words)) - _CELL_LETTERS
    return bool(len(strangers) > 1 or _NUMBERED.fullmatch(line)) and not _is_row(line, lines.peek())


def _is_row(line: str, below: str) -> bool:
    fields, fields_below = _FIELD.findall(line), _FIELD.findall(below[: 10 * LONGEST_TITLE])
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
