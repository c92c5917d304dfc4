"""Edits to a Light Up's numbers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain
from random import Random

from lampline._kernel.generate import number_lightup
from lampline.generate.editing import ClueTrader, Solved
from lampline.generate.efforts import EFFORT_AFRESH
from lampline.lightup.cells import BLOCK_BIT, BULB_BIT, OPEN, ZERO_BIT
from lampline.lightup.numbering import ALL_DIGITS, numberings
from lampline.model.grid import beside
from lampline.solve.clues import Clues
from lampline.solve.fixes import changed

IS_BULB = bytes(symbols == BULB_BIT for symbols in range(256))
AS_NUMBER = bytes(ZERO_BIT << count for count in range(5)).ljust(256)


class NumberTrader(ClueTrader):
    def __init__(
        self, clues: Clues, random: Random, sites: list[int] | None = None, digits: int = ALL_DIGITS
    ) -> None:
        """`digits` has a bit for each number that a step may add."""
        super().__init__(clues, random, sites)
        self._numbers = digits * ZERO_BIT
        self._beside = cache(lambda cell: beside(cell, clues.width, len(clues.cells)))
        self._subtlety = cache(self._subtlety_of)
        row = b"\1" * (clues.width - 1) + b"\0"
        self._has_right = int.from_bytes(row * (len(clues.cells) // clues.width))

    def mended(self) -> list[bytes]:
        """New blocks come only if no numbering of the old ones is found. They then count as drawn."""
        clues, boards = self.clues, super().mended()
        if not boards or self._drawing(boards[0]) == self._cleared:
            return boards
        if others := list(numberings(self._cleared, clues.width, clues.budget)):
            return [changed(self._cleared, numbers) for numbers in others]
        pairs = zip(clues.cells, self._drawing(boards[0]), strict=True)
        clues = replace(clues, cells=bytes(new if old == OPEN else old for old, new in pairs))
        self._take_up(clues, clues.sites())
        return boards[:1]

    def afresh(self, level: int) -> Solved | None:
        clues, seed = self.clues, self.random.getrandbits(64)
        board, solution, _, effort = number_lightup(
            self._cleared, clues.width, ALL_DIGITS, level, level, seed, EFFORT_AFRESH, clues.budget
        )
        self.effort += effort
        return (board, solution) if board else None

    def advice(self) -> str:
        return "another seed or other blocks"

    def _choose(self, options: list[tuple[int, int]], harder: bool) -> tuple[int, int] | None:
        options = [option for option in options if option[1] & self._numbers]
        if not harder:
            return super()._choose(options, harder)
        return max(
            options, key=lambda option: self._subtlety(*option) + 2 * self.random.random(), default=None
        )

    def _subtlety_of(self, site: int, clue: int) -> int:
        """How little a number gives away. The least is one that fills its white neighbours, and then a 0."""
        whites = sum(self._cleared[cell] == OPEN for cell in self._beside(site))
        number = (clue // ZERO_BIT).bit_length() - 1
        return min(2 * number, 2 * (whites - number) - 1)

    def _drawing(self, board: bytes) -> bytes:
        return bytes(min(symbols, BLOCK_BIT) for symbols in board)

    def _sites_that_see(self, cells: list[int]) -> Iterable[int]:
        return chain.from_iterable(map(self._beside, cells))

    def _clues_of(self, solution: bytes) -> bytes:
        """It counts for all cells at once, in an integer with a byte for each."""
        bulbs, width = int.from_bytes(solution.translate(IS_BULB)), self.clues.width
        across = (bulbs << 8 & self._has_right) + ((bulbs & self._has_right) >> 8)
        counts = across + (bulbs >> 8 * width) + (bulbs << 8 * width)
        return counts.to_bytes(width + len(solution))[width:].translate(AS_NUMBER)
