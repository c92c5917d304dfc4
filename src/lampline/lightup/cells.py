"""A Light Up grid as the kernel takes it: one byte a cell, with a bit for each symbol that it may hold."""

from collections.abc import Sequence

from lampline.lightup.puzzle import Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import check_size, plural, split_rows
from lampline.model.puzzle import check_kind

EMPTY_BIT, BULB_BIT, BLOCK_BIT, ZERO_BIT = 1, 2, 4, 8
OPEN = EMPTY_BIT | BULB_BIT

_BLOCKS = bytes([BLOCK_BIT, *(ZERO_BIT << number for number in range(5))])
_IGNORING_MARKS = bytes.maketrans(b".+*#01234", bytes([OPEN, OPEN, OPEN]) + _BLOCKS)
_KEEPING_MARKS = bytes.maketrans(b".+*#01234", bytes([OPEN, EMPTY_BIT, BULB_BIT]) + _BLOCKS)
_AS_SOLUTION = bytes.maketrans(bytes([OPEN, EMPTY_BIT, BULB_BIT]) + _BLOCKS, b"..*#01234")
_AS_POSITION = bytes.maketrans(bytes([OPEN, EMPTY_BIT, BULB_BIT]) + _BLOCKS, b".+*#01234")
_FROM_BINARY = bytes.maketrans(b"01", bytes([OPEN, BLOCK_BIT]))
_BULBS_AS_BINARY = bytes.maketrans(bytes([EMPTY_BIT, BLOCK_BIT, BULB_BIT]), b"001")


def to_cells(puzzle: Puzzle, from_marks: bool = False) -> bytes:
    check_kind(puzzle, Puzzle.kind)
    return "".join(puzzle.grid).encode().translate(_KEEPING_MARKS if from_marks else _IGNORING_MARKS)


def to_solution(cells: bytes, width: int) -> Grid:
    return split_rows(cells.translate(_AS_SOLUTION).decode(), width)


def to_position(cells: bytes, width: int) -> Grid:
    """Unlike a solution, it tells a cell known to be empty (`+`) from an open one."""
    return split_rows(cells.translate(_AS_POSITION).decode(), width)


def from_masks(masks: Sequence[int], width: int) -> bytes:
    check_size(width, len(masks))
    for row, mask in enumerate(masks, 1):
        if not hasattr(mask, "__index__") or mask < 0 or int(mask).bit_length() > width:
            raise BadInputError(f"row {row} is not a mask of {plural(width, 'column')}")
    return "".join([format(int(mask), f"0{width}b") for mask in masks]).encode().translate(_FROM_BINARY)


def to_masks(solution: bytes, width: int) -> list[int]:
    return [int(row, 2) for row in split_rows(solution.translate(_BULBS_AS_BINARY), width)]
