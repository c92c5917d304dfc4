"""Warnings for a typed grid that has a clear reading, though perhaps not the one that was meant."""

from collections.abc import Iterator

from lampline.formats.entries import BadEntry, Entry
from lampline.formats.pieces import Piece


def doubts(piece: Piece, entry: Entry, last: Entry | BadEntry | None, grid_format: str) -> Iterator[str]:
    if isinstance(last, Entry) and grid_format in (last.format, entry.format) and _is_lone_row(last, entry):
        yield "the blank line above starts a new puzzle; remove it if this is the same grid"
    if piece.titled and entry.puzzle.height == len(piece.text) and not piece.text[0].strip(',;" \t'):
        yield "the empty row below the title is read as the board's first row"


def _is_lone_row(last: Entry, entry: Entry) -> bool:
    """Whether one of the two is a single line, as long as the other's rows."""
    above, below = last.puzzle, entry.puzzle
    if entry.line - last.line == 2:
        return bool(above.width * above.height == below.width)
    return bool(below.height == 1 and below.width == above.width)
