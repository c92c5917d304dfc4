"""Grows one loop through as much of a shape as it can. What the loop misses is what trimming takes.

The only move toggles the four links of a 2x2 square, and only where the square itself shows that the
links stay connected. Whole squares are taken first, since they fill open ground without gaps; then any
move that gains a cell. Last, the loop is shaken around each missed cell, and the shake is undone unless
it gained cells and lost none.
"""

from collections.abc import Iterable
from functools import cache
from random import Random

from lampline.core.budget import Budget
from lampline.meander.tiles import EAST, NORTH, SOUTH, WEST

INWARD = (EAST | SOUTH, SOUTH | WEST, NORTH | WEST, NORTH | EAST)
"""The sides on which a square's cells face one another, clockwise from its top left."""

ONWARD = (EAST, SOUTH, WEST, NORTH)
ALL_SIDES = NORTH | EAST | SOUTH | WEST

SHAKE_REACH = 4
LOSS_ODDS = 0.15
"""The chance that a shake accepts the loss of a cell on its way."""


class Growth:
    """Cells are indices into rows of `width`, with a border all round. A square is its top left cell."""

    def __init__(self, cells: set[int], width: int, doubles: bool, rng: Random, budget: Budget) -> None:
        self.sides = dict.fromkeys(cells, 0)
        self._width, self._doubles, self._rng, self._budget = width, doubles, rng, budget
        self._corners = (0, 1, width + 1, width)
        self._squares = {cell for cell in cells if all(cell + corner in cells for corner in self._corners)}

    def missed(self) -> list[int]:
        return [cell for cell, sides in self.sides.items() if not sides]

    def grow(self) -> None:
        rooms = pieces(self._squares, self._around(0, 1))
        if not rooms:
            return
        start = self._rng.choice(rooms[0])
        self._toggle(start)
        self._spread(start)
        self._fill(self.missed())

    def shake(self, moves: int) -> None:
        """Try up to `moves` moves around each missed cell at the loop's edge."""
        for cell in self.missed():
            if not self.sides[cell] and any(map(self.sides.get, self._around(cell, 1))):
                self._budget.check()
                self._fill(self._shake_around(cell, moves))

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

    def _fill(self, near: Iterable[int]) -> None:
        waiting = [square for cell in near for square in self._around(cell, 1)]
        self._rng.shuffle(waiting)
        while waiting:
            if (self._gain(square := waiting.pop()) or 0) > 0:
                self._toggle(square)
                self._spread(square)
                waiting += self._around(square, 1)

    def _shake_around(self, cell: int, moves: int) -> list[int]:
        """The cells gained."""
        squares = [square for square in self._around(cell, SHAKE_REACH) if square in self._squares]
        before = {
            square + corner: self.sides[square + corner] for square in squares for corner in self._corners
        }
        held, gained = [cell for cell, sides in before.items() if sides], 0
        for square in self._rng.choices(squares, k=moves) if squares else ():
            gain = self._gain(square)
            if gain is not None and (gain >= 0 or self._rng.random() < LOSS_ODDS**-gain):
                self._toggle(square)
                gained += gain
                if gained > 0 and gain and all(map(self.sides.get, held)):
                    return [cell for cell, sides in before.items() if not sides]
        self.sides.update(before)
        return []

    def _around(self, cell: int, reach: int) -> list[int]:
        span = range(-reach, reach + 1)
        return [cell + down * self._width + right for down in span for right in span]

    def _is_free(self, square: int) -> bool:
        return square in self._squares and not any(self.sides[square + corner] for corner in self._corners)

    def _gain(self, square: int) -> int | None:
        if square not in self._squares:
            return None
        sides, below = self.sides, square + self._width
        return _gain((sides[square], sides[square + 1], sides[below + 1], sides[below]), self._doubles)

    def _toggle(self, square: int) -> None:
        for corner, inward in zip(self._corners, INWARD, strict=True):
            self.sides[square + corner] ^= inward


@cache
def _gain(before: tuple[int, ...], doubles: bool) -> int | None:
    """How many cells a toggle adds to the loop, or None if it might break the loop."""
    after = tuple(sides ^ inward for sides, inward in zip(before, INWARD, strict=True))
    exits = {corner for corner in range(4) if before[corner] & ~INWARD[corner]}
    stays_joined = all(_joined(before, corner) & exits <= _joined(after, corner) for corner in exits)
    is_attached = all(_joined(after, corner) & exits for corner in range(4) if after[corner])
    if not (exits and stays_joined and is_attached) or (ALL_SIDES in after and not doubles):
        return None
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
