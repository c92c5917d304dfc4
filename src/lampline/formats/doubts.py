"""Warnings for a typed grid that has a clear reading, but makes a board that was hardly meant."""

import re
from collections.abc import Iterator
from math import isqrt

from lampline.formats.codec import Options
from lampline.formats.entries import BadEntry, Entry
from lampline.formats.pieces import SHORTEST_FLAT_BOARD, Piece, opens_list
from lampline.model.messages import named


def doubts(piece: Piece, entry: Entry, last: Entry | BadEntry | None, options: Options) -> Iterator[str]:
    """The likeliest comes first. `last` is the board above, if that may be a part of this one."""
    width, height, top = entry.puzzle.width, entry.puzzle.height, piece.text[0]
    is_bare = height == len(piece.text) and not opens_list(top)
    above = piece.above[-1].kind if piece.above else "puzzle"
    words = " ".join(line.text[0] for line in piece.above)
    if not options.width and (is_bare or width == 1) and _is_flat(width, height):
        cure = "if it is a board to a line, give " + named("width")
        yield f"this is read as one {width}x{height} board; " + cure
    for size in re.findall(r"\b(\d{1,4}) ?[xX] ?(\d{1,4})\b", words)[-1:]:
        if (sides := {*map(int, size)}) != {width, height} and sides & {width, height}:
            yield f"the words above say {size[0]}x{size[1]}, but the board is {width}x{height}"
    if is_bare and above == "comment" and height > 1 and all(row[0] == "#" for row in piece.text):
        yield "the # before each row is read as a cell; if these rows are a comment, remove them"
    for place, beside, row in ("first", above, top), ("last", piece.below, piece.text[-1]):
        is_underline = not row.strip("- ") and row.count("-") == "".join(piece.text).count("-")
        if is_bare and beside in ("title", "comment") and (is_underline or not row.strip(',;" \t')):
            yield f"the line beside the title is read as the board's {place} row"
    if isinstance(last, Entry) and not piece.no_doubles and _is_cut(last, entry, is_bare):
        gap = "line of words" if above in ("title", "comment") else "blank line"
        yield f"the {gap} above starts a new puzzle; remove it if this is the same grid"
    if is_bare and height == 1 and piece.above and not piece.no_doubles:
        yield f"this line is read as a {width}x1 board; if it is no puzzle, remove it"


def _is_flat(width: int, height: int) -> bool:
    """Whether each row, or the only column, is more likely a whole board."""
    if width < SHORTEST_FLAT_BOARD:
        return width == 1 and height >= SHORTEST_FLAT_BOARD
    return width > 6 * height or (isqrt(width) ** 2 == width and not width / 2 <= height <= 2 * width)


def _is_cut(last: Entry, entry: Entry, is_bare: bool) -> bool:
    """Whether two boards are more likely the parts of one."""
    above, below = last.puzzle, entry.puzzle
    if entry.line - last.line == 2 and above.height > 1:
        return above.width * above.height == below.width  # A first row by itself was read as a flat list.
    low, high = sorted([above.height, below.height])
    is_short = low == 1 or 2 * low <= below.width or low + high <= 1.5 * below.width
    if below.height > 1 and not is_bare:
        return below.width == above.width == low + high
    return below.width == above.width and is_short and (low < high or 2 * low <= below.width + 1)
