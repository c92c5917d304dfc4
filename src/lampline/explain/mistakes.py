"""Which of a player's marks are wrong, including those that break no rule yet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lampline.model.steps import Link


class Mark(NamedTuple):
    """A cell, and the symbols that a mark leaves it. A link is a mark on its first cell."""

    cell: int
    symbols: int
    link: Link | None = None


def with_marks(cells: bytes, marks: Sequence[Mark]) -> bytes | None:
    """None if the marks leave some cell with no symbol."""
    position = bytearray(cells)
    for cell, symbols, _ in marks:
        position[cell] &= symbols
        if not position[cell]:
            return None
    return bytes(position)


def against(solution: bytes, marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if not solution[mark.cell] & mark.symbols]


def to_take_back(cells: bytes, marks: Sequence[Mark], is_solvable: Callable[[bytes], bool]) -> list[Mark]:
    """Marks without which the rest have a solution, and none of which could stay. `cells` has a solution."""
    wrong: list[Mark] = []
    waiting = [marks]
    while waiting:
        some = waiting.pop()
        position = with_marks(cells, some)
        if position and is_solvable(position):
            cells = position
        elif len(some) == 1:
            wrong += some
        else:
            waiting += some[len(some) // 2 :], some[: len(some) // 2]
    return wrong
