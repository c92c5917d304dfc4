"""Fixes for a Simple Loop that keep the symmetry of its holes.

A hole comes or goes together with its images. Each round tries some such edits near the doubtful cells, and
makes the one that leaves a loop and the fewest cells in doubt.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from random import Random

from lampline.meander.cells import ANY_SINGLE
from lampline.meander.doubles import colour
from lampline.meander.solving import SEARCH
from lampline.model.grid import beside
from lampline.model.symmetry import symmetries
from lampline.runtime.budget import Budget
from lampline.solve.clues import Changes
from lampline.solve.search import open_cells

MOST_STARTS, MOST_ROUNDS, EDITS_A_ROUND = 8, 8, 150
MOST_CELLS, CELLS_IN_ALL_BOARDS = 2500, 600_000
"""Each edit solves the board again, so a large one gets fewer starts."""
EFFORT_PER_CELL = 200
FEW_LOOPS = 4
COST_OF_AN_EDIT = 4
"""In doubtful cells."""


class HoleMoves:
    """Makes and fills holes, each with its images. A board without holes has no symmetry to keep."""

    def __init__(self, cells: bytes, width: int) -> None:
        self._width, self._size = width, len(cells)
        self._images = symmetries([not symbols for symbols in cells], width) if 0 in cells else []
        self._colours = [colour(cell, width) for cell in range(len(cells))]
        self.is_symmetric = len(self._images) > 1

    def orbits(self, *cells: int) -> set[int]:
        return {*cells, *(image(cell) for cell in cells for image in self._images)}

    def surplus(self, board: bytes) -> int:
        """How many more cells one chessboard colour has than the other. A loop needs as many of each."""
        return sum(compress(self._colours, board))

    def near(self, board: bytes, places: Sequence[int], tries: int, random: Random) -> Iterator[bytes]:
        """Boards with no surplus, which differ from this one near some of the places."""
        surplus = self.surplus(board)
        for _ in range(tries):
            one = self._near(random.choice(places), random)
            other = self._near(random.choice([one, random.choice(places)]), random)
            edited, left = bytearray(board), surplus
            for cell in self.orbits(one, other):
                edited[cell] ^= ANY_SINGLE
                left += self._colours[cell] * (1 if edited[cell] else -1)
            if not left:
                yield bytes(edited)

    def _near(self, cell: int, random: Random) -> int:
        for _ in range(random.randrange(3)):
            cell = random.choice(beside(cell, self._width, self._size) or [cell])
        return cell


def symmetric_fixes(cells: bytes, width: int, budget: Budget) -> Iterator[Changes]:
    """None for a board without holes or without a symmetry. It soon gives up, which proves nothing."""
    if len(cells) <= MOST_CELLS and (moves := HoleMoves(cells, width)).is_symmetric:
        mender = _Mender(cells, width, moves, budget)
        yield from filter(None, map(mender.fix, map(Random, range(MOST_STARTS))))


class _Mender:
    def __init__(self, cells: bytes, width: int, moves: HoleMoves, budget: Budget) -> None:
        self._cells, self._width, self._moves, self._budget = cells, width, moves, budget
        self._boards_left = CELLS_IN_ALL_BOARDS // len(cells)

    def fix(self, random: Random) -> Changes | None:
        board, doubtful = self._cells, self._doubtful(self._cells) or range(len(self._cells))
        for _ in range(MOST_ROUNDS):
            if self._boards_left <= 0:
                break
            boards = self._moves.near(board, doubtful, min(EDITS_A_ROUND, self._boards_left), random)
            options = {
                one: left for one in dict.fromkeys(boards) if (left := self._doubtful(one)) is not None
            }
            if not options:
                continue
            board, doubtful = min(options.items(), key=self._cost)
            if not doubtful:
                return self._changes(board)
        return None

    def _cost(self, option: tuple[bytes, list[int]]) -> tuple[bool, int]:
        board, doubtful = option
        return bool(doubtful), len(doubtful) + COST_OF_AN_EDIT * len(self._changes(board))

    def _changes(self, board: bytes) -> Changes:
        return {cell: new for cell, new in enumerate(board) if new != self._cells[cell]}

    def _doubtful(self, board: bytes) -> list[int] | None:
        """No cells if it has one loop, and None unless a loop is soon found."""
        self._budget.check()
        self._boards_left -= 1
        found, is_all = SEARCH.list_few(
            board, self._width, FEW_LOOPS, EFFORT_PER_CELL * len(board), self._budget
        )
        if not found:
            return None
        if is_all:
            return [cell for cell, tiles in enumerate(zip(*found, strict=True)) if len(set(tiles)) > 1]
        return open_cells(SEARCH.narrow(board, self._width, self._budget) or b"") or None
