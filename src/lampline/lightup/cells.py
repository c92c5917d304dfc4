"""A Light Up grid as the kernel takes it: one byte a cell, with a bit for each symbol that it may hold."""

from lampline.core.grid import split_rows
from lampline.lightup.puzzle import Grid, Puzzle

EMPTY_BIT, BULB_BIT, BLOCK_BIT, ZERO_BIT = 1, 2, 4, 8
OPEN = EMPTY_BIT | BULB_BIT

_BLOCKS = bytes([BLOCK_BIT, *(ZERO_BIT << number for number in range(5))])
_IGNORING_MARKS = bytes.maketrans(b".+*#01234", bytes([OPEN, OPEN, OPEN]) + _BLOCKS)
_KEEPING_MARKS = bytes.maketrans(b".+*#01234", bytes([OPEN, EMPTY_BIT, BULB_BIT]) + _BLOCKS)
_AS_SOLUTION = bytes.maketrans(bytes([OPEN, EMPTY_BIT, BULB_BIT]) + _BLOCKS, b"..*#01234")
_AS_POSITION = bytes.maketrans(bytes([OPEN, EMPTY_BIT, BULB_BIT]) + _BLOCKS, b".+*#01234")


def to_cells(puzzle: Puzzle, from_marks: bool = False) -> bytes:
    return "".join(puzzle.grid).encode().translate(_KEEPING_MARKS if from_marks else _IGNORING_MARKS)


def to_solution(cells: bytes, width: int) -> Grid:
    return split_rows(cells.translate(_AS_SOLUTION).decode(), width)


def to_position(cells: bytes, width: int) -> Grid:
    """Unlike a solution, it tells a cell known to be empty (`+`) from an open one."""
    return split_rows(cells.translate(_AS_POSITION).decode(), width)
