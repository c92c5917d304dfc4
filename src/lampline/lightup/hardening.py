"""Makes a Light Up extreme, which hardly one fresh puzzle in a few hundred is.

The numbers of one corner are climbed on as in tuning. Meanwhile the rest of the board shows all its numbers,
and so costs little.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from lampline._kernel.deduce import Deducer
from lampline._kernel.generate import strip_lightup
from lampline.generate.batches import Made
from lampline.generate.climbing import EXPERT, EXTREME, Climber, Target
from lampline.generate.efforts import HARDENING_PATIENCE
from lampline.lightup.analysis import Numbers
from lampline.lightup.cells import BLOCK_BIT, OPEN
from lampline.lightup.editing import NumberTrader
from lampline.runtime.budget import Budget
from lampline.solve.fixes import changed

CORNER = 14
"""The side of the corner."""


@dataclass
class Hardener:
    width: int
    digits: int
    random: Random
    budget: Budget
    pattern: bytes = b""
    """A board whose numbers must stay."""
    effort: int = 0

    def puzzle(self, plant: Callable[[int, int], Made], most_effort: int) -> Made:
        """`plant` takes a seed and the most effort, and gives a puzzle with every number on show."""
        solution = b""
        while self.effort < most_effort:
            board, solution, _, spent = plant(self.random.getrandbits(64), most_effort - self.effort)
            self.effort += spent
            if not board:
                break
            free = [
                cell
                for cell, symbols in enumerate(board)
                if symbols > OPEN and (not self.pattern or self.pattern[cell] == BLOCK_BIT)
            ]
            for corner in self._corners(free, len(board) // self.width):
                if made := self._climb(board, solution, corner, free, most_effort):
                    return made
        return b"", solution, (), self.effort

    def _corners(self, sites: list[int], height: int) -> Iterator[list[int]]:
        for _ in range(1 + self.width * height // CORNER**2 // 2):
            top, left = (self.random.choice((0, max(side - CORNER, 0))) for side in (height, self.width))
            rows, columns = range(top, top + CORNER), range(left, left + CORNER)
            yield [site for site in sites if site // self.width in rows and site % self.width in columns]

    def _climb(
        self, board: bytes, solution: bytes, corner: list[int], free: list[int], most_effort: int
    ) -> Made | None:
        editor = NumberTrader(Numbers(board, self.width, self.budget), self.random, corner, self.digits)
        climber = Climber(editor, self._deducer, Target.at(EXTREME))
        trial = climber.judged(*self._stripped(board, solution, corner, EXPERT))
        trial = climber.climb(trial, HARDENING_PATIENCE, most_effort - self.effort)
        if trial.distance == 0:
            trial = climber.judged(*self._stripped(trial.board, trial.solution, free, EXTREME))
        self.effort += editor.effort
        return None if trial.distance else (trial.board, trial.solution, trial.tally, self.effort)

    def _stripped(self, board: bytes, solution: bytes, sites: list[int], level: int) -> tuple[bytes, bytes]:
        kept, seed = changed(board, dict.fromkeys(sites, BLOCK_BIT)), self.random.getrandbits(64)
        board, solution, _, spent = strip_lightup(solution, kept, self.width, level, seed, self.budget)
        self.effort += spent
        return board, solution

    def _deducer(self, board: bytes) -> Deducer:
        return Deducer.for_lightup(board, self.width, self.budget)
