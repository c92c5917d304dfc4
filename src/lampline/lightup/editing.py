"""Edits to a Light Up's numbers."""

from collections.abc import Iterable
from dataclasses import replace

from lampline._kernel.generate import number_lightup
from lampline.generate.editing import ClueTrader, Solved
from lampline.generate.efforts import EFFORT_AFRESH
from lampline.lightup.cells import BLOCK_BIT, OPEN
from lampline.lightup.numbering import ALL_DIGITS, numberings
from lampline.model.grid import beside
from lampline.solve.fixes import changed


class NumberTrader(ClueTrader):
    def mended(self) -> list[bytes]:
        """New blocks come only if no numbering of the old ones is found. They then count as drawn."""
        clues, boards = self.clues, super().mended()
        if not boards or self._drawing(boards[0]) == self._cleared:
            return boards
        if others := list(numberings(self._cleared, clues.width, clues.budget)):
            return [changed(self._cleared, numbers) for numbers in others]
        pairs = zip(clues.cells, self._drawing(boards[0]), strict=True)
        self._take_up(replace(clues, cells=bytes(new if old == OPEN else old for old, new in pairs)))
        return boards[:1]

    def afresh(self, level: int) -> Solved | None:
        clues, seed = self.clues, self.random.getrandbits(64)
        board, solution, _, effort = number_lightup(
            self._cleared, clues.width, ALL_DIGITS, level, level, seed, EFFORT_AFRESH, clues.budget
        )
        self.effort += effort
        return (board, solution) if board else None

    def _drawing(self, board: bytes) -> bytes:
        return bytes(min(symbols, BLOCK_BIT) for symbols in board)

    def _sites_that_see(self, cells: list[int]) -> Iterable[int]:
        return {near for cell in cells for near in beside(cell, self.clues.width, len(self._cleared))}
