"""A Light Up's answer: its bulbs by their places, its row masks, or a board in any format."""

import re

from lampline.formats.codec import Options
from lampline.formats.entries import only_entry
from lampline.formats.lines import Lines, is_picture, tidy
from lampline.formats.table import Formats
from lampline.lightup.formats.masks import read_bits
from lampline.lightup.formats.typed import are_masks, with_bulbs_of
from lampline.lightup.puzzle import BULB, WHITE, Grid, Puzzle
from lampline.model.grid import Cell

_NAME = r"[rR](\d{1,9})[cC](\d{1,9})"
_PAIR = r"[\[(]\s*+(-?\d{1,9})[\s,]++(-?\d{1,9})\s*+[\])]"
_GAP = r"""[\s,;'"\[\](){}]"""


def read(text: str | bytes, puzzle: Puzzle, table: Formats[Puzzle], options: Options) -> Grid:
    is_text = isinstance(text, str) or not is_picture(text)
    lines = [tidy(line) for line in Lines(text) if line.strip()] if is_text else []
    if (bulbs := _places("\n".join(lines), puzzle)) is not None:
        return puzzle.bare().edited((*cell, BULB) for cell in bulbs).grid
    is_plain = lines and not options.legend
    if is_plain and tuple(lines) == puzzle.grid:
        shown = puzzle.grid
    elif is_plain and (are_masks(lines, puzzle.width) or table.opened_by(lines[0]) is table["masks"]):
        shown = tuple(row.replace("0", WHITE).replace("1", BULB) for row in read_bits(lines, puzzle.width))
    else:
        is_flat = len(lines) == 1 and "/" not in lines[0]
        answer = only_entry(table.each(text, options._replace(width=puzzle.width if is_flat else None)))
        shown = tuple(map(str, (not answer.puzzle.has_marks and answer.solution) or answer.puzzle.grid))
    return with_bulbs_of(shown, puzzle)


def _places(text: str, puzzle: Puzzle) -> list[Cell] | None:
    """The cells of `r1c4 r2c2` or of `[[0, 3], [1, 1]]`. None for any other text."""
    if not text or re.sub(f"{_NAME}|{_PAIR}|{_GAP}", "", text) or re.fullmatch(_PAIR, text):
        return None
    pairs = [(int(row), int(column)) for row, column in re.findall(_PAIR, text)]
    if (puzzle.width, puzzle.height) == (2, len(pairs)) and pairs[1:] and max(map(max, pairs)) < 2:
        return None  # They are binary rows.
    return pairs + [(int(row) - 1, int(column) - 1) for row, column in re.findall(_NAME, text)]
