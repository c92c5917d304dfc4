"""New blocks, for a board that numbers alone cannot mend. They keep the symmetry of its layout.

One solution is chosen, and every block is numbered to suit it. Wherever a rival still has a bulb of its own,
a block goes there, and the solution gains a bulb on each cell that is left dark.
"""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from lampline.lightup.cells import BLOCK_BIT, BULB_BIT, EMPTY_BIT, OPEN, ZERO_BIT
from lampline.model.grid import beside
from lampline.model.symmetry import symmetries
from lampline.solve.clues import Changes, Clues
from lampline.solve.efforts import BRIEF_EFFORT
from lampline.solve.search import open_cells

MANY_DOUBTFUL = 200
"""With more doubtful cells, rivals that overlap each get a block in one round, though one might do."""
MOST_CELLS_TO_PRUNE = 300_000
"""Pruning solves the board once for each new block. Past this many cells in all, they stay."""

_EMPTY, _BULB = bytes([EMPTY_BIT]), bytes([BULB_BIT])


class Blocker:
    def __init__(self, clues: Clues, solution: bytes, random: Random) -> None:
        self._clues, self._width, self._random = clues, clues.width, random
        self._board, self._solution = bytearray(clues.cells), bytearray(solution)
        self._symmetries = symmetries([symbols > OPEN for symbols in clues.cells], clues.width)

    def fix(self) -> Changes:
        while rivals := self._rivals():
            if not sum(map(self._block_one_of, rivals)):
                self._start_afresh(rivals[0])
        board = bytes(self._board)
        blocks = {cell: BLOCK_BIT for cell, given in enumerate(self._clues.cells) if given != board[cell]}
        return self._without_spare_blocks(
            blocks | self._clues.pruned(board, bytes(self._solution), self._sites())
        )

    def _sites(self) -> list[int]:
        return [cell for cell, symbols in enumerate(self._board) if symbols == BLOCK_BIT]

    def _rivals(self) -> list[list[int]]:
        """For other solutions that no number rules out, the cells of their own bulbs."""
        clues, board, solution = self._clues, self._board.copy(), self._solution.copy()
        sites = self._sites()
        for site, number in zip(sites, clues.clues_at(sites, bytes(solution)), strict=True):
            board[site] = solution[site] = number
        narrowed = clues.search.narrow(bytes(board), self._width, clues.budget) or b""
        doubtful, oracle = open_cells(narrowed), clues.inquiry(narrowed, [], bytes(solution)).oracle
        changes, covered = [], set[int]()
        for cell in doubtful:
            if solution[cell] == BULB_BIT and cell not in covered and oracle.can_differ(cell, BRIEF_EFFORT):
                changed = oracle.changed()
                if len(doubtful) > MANY_DOUBTFUL or covered.isdisjoint(changed):
                    changes.append([other for other in changed if other not in covered])
                    covered.update(changed)
        if not changes:
            others = clues.find(narrowed, 2)
            changes = [[cell for cell in doubtful if other[cell] != solution[cell]] for other in others]
        bulbs = ([cell for cell in changed if solution[cell] == EMPTY_BIT] for changed in changes)
        return [cells for cells in bulbs if cells]

    def _block_one_of(self, cells: list[int]) -> bool:
        """False if each would take a bulb that a number or a mark needs."""
        self._clues.budget.check()
        if any(self._solution[cell] != EMPTY_BIT for cell in cells):
            return True  # An earlier block of this round has come close enough.
        options = [changes for cell in cells[:4] if (changes := self._changes_for(cell))]
        if not options:
            return False
        self._random.shuffle(options)
        for cell, symbol in min(options, key=lambda changes: sum(changes.values())).items():
            self._solution[cell] = symbol
            self._board[cell] = symbol if symbol == BLOCK_BIT else self._board[cell]
        return True

    def _changes_for(self, cell: int) -> Changes | None:
        """Those that keep the solution one, with a block on this cell."""
        solution, changes, walls = self._solution, dict[int, int](), [cell]
        before = dict[int, int]()

        def put(cell: int, symbol: int) -> None:
            before.setdefault(cell, solution[cell])
            solution[cell] = changes[cell] = symbol

        is_possible = True
        while walls and is_possible:
            orbit = [cell for cell in self._orbit(walls.pop()) if solution[cell] != BLOCK_BIT]
            is_possible = all(solution[cell] == EMPTY_BIT or self._is_free(cell) for cell in orbit)
            for wall in orbit:
                put(wall, BLOCK_BIT)
            for seen in [seen for wall in orbit for seen in self._in_sight(wall)]:
                if self._is_dark(seen):
                    put(seen, BULB_BIT) if self._is_free(seen) else walls.append(seen)
            walls = list(filter(self._is_dark, walls))
        for cell, symbol in before.items():
            solution[cell] = symbol
        return changes if is_possible else None

    def _start_afresh(self, cells: list[int]) -> None:
        """With another solution that leaves room for a block, or else without the symmetry."""
        for cell in cells:
            board = self._board.copy()
            for wall in self._orbit(cell):
                board[wall] = BLOCK_BIT
            if found := self._clues.find(bytes(board)):
                self._board, self._solution = board, bytearray(found[0])
                return
        self._symmetries = []

    def _without_spare_blocks(self, fix: Changes) -> Changes:
        clues = self._clues
        blocks = [cell for cell in fix if clues.cells[cell] <= OPEN]
        for cell in blocks if len(blocks) * len(clues.cells) <= MOST_CELLS_TO_PRUNE else ():
            clues.budget.check()
            orbit = self._orbit(cell)
            fewer = {other: symbol for other, symbol in fix.items() if other not in orbit}
            board = bytearray(clues.cells)
            for other, symbol in fewer.items():
                board[other] = symbol
            found, rest = clues.search.attempt(bytes(board), self._width, True, 0, clues.budget)
            fix = fewer if len(found) == 1 and rest is None else fix
        return fix

    def _orbit(self, cell: int) -> set[int]:
        return {cell, *(symmetry(cell) for symmetry in self._symmetries)}

    def _is_free(self, cell: int) -> bool:
        """Whether it may gain or lose a bulb."""
        near = beside(cell, self._width, len(self._board))
        return self._board[cell] == OPEN and all(self._board[other] < ZERO_BIT for other in near)

    def _is_dark(self, cell: int) -> bool:
        sights = (self._solution[ray].lstrip(_EMPTY)[:1] for ray in self._rays(cell))
        return self._solution[cell] == EMPTY_BIT and not any(sight == _BULB for sight in sights)

    def _in_sight(self, cell: int) -> Iterator[int]:
        solution = self._solution
        for ray in self._rays(cell):
            yield from takewhile(lambda seen: solution[seen] <= OPEN, range(len(solution))[ray])

    def _rays(self, cell: int) -> list[slice]:
        """From a cell's neighbours to the rim."""
        width, column = self._width, cell % self._width
        rays = [slice(cell + 1, cell - column + width), slice(cell + width, None, width)]
        rays += [slice(cell - width, None, -width)] if cell >= width else []
        return rays + ([slice(cell - 1, cell - column - 1 if cell >= width else None, -1)] if column else [])
