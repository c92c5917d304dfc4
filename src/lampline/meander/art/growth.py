"""Grows one loop through as much of a shape as it can. What the loop misses is what trimming takes.

The only move toggles the four links of a 2x2 square, and only where the square itself shows that the
links stay connected. Whole squares are taken first, since they fill open ground without gaps; then any
move that gains a cell.
"""

from collections.abc import Iterable
from functools import cache
from random import Random

from lampline.meander.tiles import ALL_SIDES, EAST, NORTH, SOUTH, WEST
from lampline.runtime.budget import Budget

INWARD = (EAST | SOUTH, SOUTH | WEST, NORTH | WEST, NORTH | EAST)
"""The sides on which a square's cells face one another, clockwise from its top left."""

ONWARD = (EAST, SOUTH, WEST, NORTH)


class Growth:
    """Cells are indices into rows of `width`, whose last column is spare. A square is its top left cell."""

    def __init__(self, cells: set[int], width: int, doubles: bool, rng: Random, budget: Budget) -> None:
        self._sides = dict.fromkeys(cells, 0)
        self._width, self._doubles, self._rng, self._budget = width, doubles, rng, budget
        self._corners = (0, 1, width + 1, width)
        self._squares = {cell for cell in cells if all(cell + corner in cells for corner in self._corners)}

    def grow(self) -> set[int]:
        """The cells of the loop. It starts in the largest room that whole squares make."""
        rooms = pieces(self._squares, self._around(0))
        if not rooms:
            return set()
        start = self._rng.choice(rooms[0])
        self._toggle(start)
        self._spread(start)
        self._fill()
        return {cell for cell, sides in self._sides.items() if sides}

    def _spread(self, start: int) -> None:
        """Take every free square that whole squares lead to, in the order of a random maze."""
        steps, trail = [1, -1, self._width, -self._width], [start]
        while trail:
            self._budget.check()
            square = trail[-1]
            ways = [
                step for step in steps if self._is_free(square + 2 * step) and self._gain(square + step) == 2
            ]
            if not ways:
                trail.pop()
                continue
            step = self._rng.choice(ways)
            self._toggle(square + step)
            self._toggle(square + 2 * step)
            trail.append(square + 2 * step)

    def _fill(self) -> None:
        waiting = sorted(self._squares)
        self._rng.shuffle(waiting)
        while waiting:
            if self._gain(square := waiting.pop()) > 0:
                self._toggle(square)
                self._spread(square)
                waiting += self._around(square)

    def _around(self, cell: int) -> list[int]:
        return [cell + down * self._width + right for down in (-1, 0, 1) for right in (-1, 0, 1)]

    def _is_free(self, square: int) -> bool:
        return square in self._squares and not any(self._sides[square + corner] for corner in self._corners)

    def _gain(self, square: int) -> int:
        if square not in self._squares:
            return 0
        sides, below = self._sides, square + self._width
        return _gain((sides[square], sides[square + 1], sides[below + 1], sides[below]), self._doubles)

    def _toggle(self, square: int) -> None:
        for corner, inward in zip(self._corners, INWARD, strict=True):
            self._sides[square + corner] ^= inward


@cache
def _gain(before: tuple[int, ...], doubles: bool) -> int:
    """How many cells a toggle adds to the loop, or 0 if it might break the loop."""
    after = tuple(sides ^ inward for sides, inward in zip(before, INWARD, strict=True))
    exits = {corner for corner in range(4) if before[corner] & ~INWARD[corner]}
    stays_joined = all(_joined(before, corner) & exits <= _joined(after, corner) for corner in exits)
    is_attached = all(_joined(after, corner) & exits for corner in range(4) if after[corner])
    if not (exits and stays_joined and is_attached) or (ALL_SIDES in after and not doubles):
        return 0
    return before.count(0) - after.count(0)


def _joined(square: tuple[int, ...], corner: int) -> set[int]:
    """The corners that the square's own links join to this one."""
    links = [{start, (start + 1) % 4} for start in range(4) if square[start] & ONWARD[start]]
    reached = {corner}
    for link in links * 3:
        if link & reached:
            reached |= link
    return reached


def pieces(cells: Iterable[int], steps: Iterable[int]) -> list[list[int]]:
    """The groups of cells that `steps` connect, the largest first."""
    ordered, steps = sorted(cells), tuple(steps)
    left, found = set(ordered), []
    for start in ordered:
        if start in left:
            left.remove(start)
            found.append(piece := [start])
            for cell in piece:
                near = left.intersection([cell + step for step in steps])
                left -= near
                piece += near
    return sorted(found, key=len, reverse=True)
