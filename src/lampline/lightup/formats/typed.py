"""Which format a typed Light Up puzzle is in, where no header names one."""

import re

from lampline.formats import grids, janko
from lampline.formats.table import Options
from lampline.lightup.formats import task

_DIGITS_ALONE = re.compile(r"[0-9\s,;/\[\]()]++")
_PREFIXED = re.compile(r"\b0(?:x[0-9a-fA-F]++|b[01]++)\b")


def guess(text: list[str], options: Options) -> str:
    if janko.has_header(text):
        return "janko"
    if len(text) == 1 and task.is_likely(text[0].strip(), options.width):
        return "puzzle-light-up"
    return "masks" if are_masks(text, options.width) else "text"


def are_masks(text: list[str], width: int | None) -> bool:
    """Digits alone are binary rows if they make a square, else masks if they make one line or one column."""
    whole = "\n".join(text)
    # Outside a list, 0x1 is a row of three cells.
    if not _DIGITS_ALONE.fullmatch(_PREFIXED.sub("0", whole) if "," in whole or "[" in whole else whole):
        return False
    table = grids.fields(text)
    if any("" in row for row in table):
        return len(table) == 1 and table[0].count("") == 1 and not table[0][-1] and len(table[0]) > 2
    if len(table) == 1 or all(len(row) == 1 for row in table):
        return True
    return all(len(row) == (width or len(table)) and set(row) <= {"0", "1"} for row in table)
