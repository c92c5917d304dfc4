"""Meander input that has no header to name its format: a typed puzzle, or an answer."""

import re

from lampline.core.entries import Entry
from lampline.core.formats import Options
from lampline.core.reading.records import check_same_size
from lampline.meander.formats import FORMATS
from lampline.meander.puzzle import Grid

_BOX_DRAWING = re.compile("[\u2500-\u257f]")


def guess(text: list[str], options: Options) -> str:
    whole = "\n".join(text).strip()
    if _BOX_DRAWING.search(whole) or ("\u00b7" in whole and not re.search(r"\d", whole)):
        return "box"
    lists = whole.count("[") + whole.count("(")
    if whole.startswith(("[", "(")):
        return "flat" if lists == 1 and not re.search("""["']""", whole) else "matrix"
    return "flat" if len(text) == 1 and "/" not in whole else "matrix"


def read_answer(entry: Entry, text: str | bytes) -> Grid:
    answer = FORMATS.read_one(text, width=entry.puzzle.width)
    check_same_size(entry.puzzle, answer.puzzle.width, answer.puzzle.height)
    grid: Grid = answer.solution or answer.puzzle.position
    return grid
