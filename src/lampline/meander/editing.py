"""Edits to a Simple Loop's holes. They keep any symmetry that the holes have."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from random import Random

from lampline.generate.editing import Editor, Solved, differences
from lampline.meander.symmetric_holes import HoleMoves
from lampline.solve.clues import Clues
from lampline.solve.fixes import changed

MOVES_A_STEP, MOVES_TRIED = 2, 6
"""A move that leaves several loops is followed by another where they differ."""


class HoleEditor(Editor):
    def __init__(self, clues: Clues, random: Random) -> None:
        super().__init__(clues, random)
        self._moves = HoleMoves(clues.cells, clues.width)

    def step(self, board: bytes, places: Sequence[int], harder: bool) -> Solved | None:
        holes = [cell for cell, tiles in enumerate(board) if not tiles] or [0]
        near = self.random.choice(places or range(len(board)))
        places = [near, self.random.choice(holes)]
        for _ in range(MOVES_A_STEP):
            options = self._moves.near(board, places, MOVES_TRIED, self.random)
            board, found = next(
                ((one, loops) for one in options if (loops := self.solutions(one))), (b"", [])
            )
            if len(found) < 2:
                return (board, found[0]) if found else None
            places = differences(*found)
        return None

    def advice(self) -> str:
        if self._moves.is_symmetric:
            return "a draft with less symmetry, since each hole comes or goes with all its images"
        return super().advice()

    def undone(self, board: bytes) -> list[bytes]:
        """By parity, most edits can only go two at a time."""
        cells = self.clues.cells
        pairs = combinations_with_replacement(differences(board, cells), 2)
        boards = (changed(board, {at: cells[at] for at in self._moves.orbits(*pair)}) for pair in pairs)
        return [board for board in dict.fromkeys(boards) if not self._moves.surplus(board)]
