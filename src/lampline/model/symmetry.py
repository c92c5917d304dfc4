"""The eight ways to turn or mirror a board."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from lampline.model.grid import split_rows


class Isometry(NamedTuple):
    """A turn or a reflection, as up to three steps that are taken in this order."""

    transposes: bool = False
    flips_top_and_bottom: bool = False
    flips_left_and_right: bool = False

    def of_rows(self, rows: Iterable[Sequence[int]]) -> list[Sequence[int]]:
        """Move the cells of a board. What they hold is not turned."""
        moved: list[Sequence[int]] = list(zip(*rows, strict=True) if self.transposes else rows)
        if self.flips_top_and_bottom:
            moved.reverse()
        return [row[::-1] for row in moved] if self.flips_left_and_right else moved

    def of_step(self, down: int, right: int) -> tuple[int, int]:
        """Turn a direction, such as `(0, 1)` for east."""
        if self.transposes:
            down, right = right, down
        return -down if self.flips_top_and_bottom else down, -right if self.flips_left_and_right else right

    def of_cell(self, width: int, height: int, cell: int) -> int:
        """Move a cell, by its number in reading order, on a board that keeps its shape."""
        row, column = self.of_step(*divmod(cell, width))
        row += (height - 1) * self.flips_top_and_bottom
        column += (width - 1) * self.flips_left_and_right
        return row * width + column


ISOMETRIES = [Isometry(*steps) for steps in product((False, True), repeat=3)]
IDENTITY, LEFT_RIGHT, TOP_BOTTOM, HALF_TURN, DIAGONAL, CLOCKWISE, ANTICLOCKWISE, OTHER_DIAGONAL = ISOMETRIES


def symmetries(is_closed: Sequence[bool], width: int) -> list[Callable[[int], int]]:
    """The isometries that leave each block or hole on another, as maps of cells. The identity is one."""
    rows = list(split_rows(bytes(is_closed), width))
    return [
        partial(isometry.of_cell, width, len(rows))
        for isometry in ISOMETRIES
        if list(map(bytes, isometry.of_rows(rows))) == rows
    ]


def canonical_form(cells: bytes, width: int, table_for: Callable[[Isometry], bytes] | None = None) -> bytes:
    """A board's shorter side and its least upright image. `table_for` turns symbols that turn with it."""
    height = len(cells) // width
    columns = [cells[column::width] for column in range(width)]
    images: dict[Isometry, bytes] = {}
    if width <= height:
        upside_down = b"".join(split_rows(cells, width)[::-1])
        images |= {IDENTITY: cells, HALF_TURN: cells[::-1]}
        images |= {TOP_BOTTOM: upside_down, LEFT_RIGHT: upside_down[::-1]}
    if height <= width:
        transposed, turned = b"".join(columns), b"".join(columns[::-1])
        images |= {DIAGONAL: transposed, OTHER_DIAGONAL: transposed[::-1]}
        images |= {ANTICLOCKWISE: turned, CLOCKWISE: turned[::-1]}
    if table_for:
        images = {isometry: image.translate(table_for(isometry)) for isometry, image in images.items()}
    return b"%d:%b" % (min(width, height), min(images.values()))
