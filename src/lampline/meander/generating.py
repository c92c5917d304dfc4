"""Meander puzzles made to order: a random loop, which loses its tiles or gains holes."""

from __future__ import annotations

from dataclasses import dataclass

from lampline._kernel.generate import make_meander, make_simple_loop
from lampline.explain.scoring import level_of, score
from lampline.generate.batches import Made, Try
from lampline.generate.efforts import HARDENING_PATIENCE, LOOP_PER_CELL, MOST_CELLS_TO_HARDEN
from lampline.generate.plan import with_levels
from lampline.meander.cells import ANY_SINGLE, ANY_TILE, to_grid
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.solving import SEARCH
from lampline.model.errors import BadInputError
from lampline.model.steps import LEVELS, Generated
from lampline.runtime import seeds
from lampline.runtime.budget import Budget

TECHNIQUES = with_levels(
    easy="given-tile four-sides two-sides-left enough-links fourth-link square-loop",
    medium="early-loop way-out forced-double seven-or-eight inside-outside",
    hard="two-ways-left even-crossings",
)
NEED_DOUBLES = ("fourth-link", "square-loop", "forced-double", "seven-or-eight")
SIMPLE_LOOP_TECHNIQUES = {
    name: level
    for name, level in TECHNIQUES.items()
    if name not in ("given-tile", "four-sides", *NEED_DOUBLES)
}

LARGE_SIMPLE_LOOP = 1600
"""Each change of a hole solves the board again, so the work grows with the square of this area."""


@dataclass(frozen=True)
class Order:
    width: int
    height: int
    level: int
    doubles: bool = False

    @property
    def _unknown(self) -> int:
        return ANY_TILE if self.doubles else ANY_SINGLE

    def attempt(self, seed: int, most_effort: int, budget: Budget) -> Try[Puzzle, Grid]:
        cells, solution, tally, effort = self._draft(seed, most_effort, budget)
        effort += LOOP_PER_CELL * self.width * self.height
        if not cells or level_of(tally) < self.level:
            return Try(None, effort)
        puzzle = Puzzle(to_grid(cells, self.width), doubles=self.doubles)
        made = Generated(puzzle, to_grid(solution, self.width), LEVELS[self.level], score(tally))
        return Try(made, effort, tally)

    def describe(self) -> str:
        puzzle = "meander" if self.doubles else "meander without doubles"
        return f"{LEVELS[self.level]} {self.width}x{self.height} {puzzle}"

    def advice(self) -> str:
        return "try a larger size or an easier grade" if self.level else "try a larger size or a harder grade"

    def _draft(self, seed: int, most_effort: int, budget: Budget) -> Made:
        blank = bytes([self._unknown]) * (self.width * self.height)
        loop = self._loop(blank, seed, budget, "make both sides at least 2, and one of them even")
        cells, loop, tally, effort = self._stripped(loop, loop, seed, budget)
        is_rare = LEVELS[self.level] == "extreme" and len(cells) <= MOST_CELLS_TO_HARDEN
        if not cells or not is_rare or level_of(tally) == self.level:
            return cells, loop, tally, effort
        cells, loop, tally, more = self._hardened(cells, loop, seed, most_effort, budget)
        return cells, loop, tally, effort + more

    def _stripped(self, cells: bytes, loop: bytes, seed: int, budget: Budget) -> Made:
        return make_meander(loop, cells, self.width, self.doubles, self.level, seed, budget)

    def _hardened(self, cells: bytes, loop: bytes, seed: int, most_effort: int, budget: Budget) -> Made:
        from random import Random

        from lampline._kernel.deduce import Deducer
        from lampline.generate.climbing import Climber, Target
        from lampline.generate.editing import ClueTrader
        from lampline.meander.analysis import Tiles

        editor = ClueTrader(Tiles(cells, self.width, budget, self._unknown), Random(seed))
        climber = Climber(
            editor,
            lambda board: Deducer.for_meander(board, self.width, self.doubles, budget),
            Target.at(self.level),
        )
        trial = climber.climb(climber.judged(cells, loop), HARDENING_PATIENCE, most_effort)
        if trial.distance:
            return b"", b"", (), editor.effort
        cells, loop, tally, effort = self._stripped(trial.board, trial.solution, seed, budget)
        return cells, loop, tally, effort + editor.effort

    def _loop(self, cells: bytes, seed: int, budget: Budget, remedy: str) -> bytes:
        if loops := SEARCH.find(cells, self.width, budget, 1, seeds.derived(seed, "loop") | 1):
            return loops[0]
        raise BadInputError(f"no closed path fills a {self.width}x{self.height} board: {remedy}")


@dataclass(frozen=True)
class SimpleLoopOrder(Order):
    def __post_init__(self) -> None:
        if LEVELS[self.level] == "extreme":
            raise BadInputError(
                "holes alone seldom make an extreme puzzle: ask for a grade from easy to expert"
            )

    def describe(self) -> str:
        return f"{LEVELS[self.level]} {self.width}x{self.height} Simple Loop"

    def advice(self) -> str:
        return "try a smaller size" if self.width * self.height > LARGE_SIMPLE_LOOP else super().advice()

    def _draft(self, seed: int, most_effort: int, budget: Budget) -> Made:
        # A loop has an even number of cells, so an odd board starts with a hole.
        area = self.width * self.height
        start = bytes(area % 2) + bytes([ANY_SINGLE]) * (area - area % 2)
        loop = self._loop(start, seed, budget, "make both sides at least 2")
        return make_simple_loop(loop, self.width, self.level, seed, most_effort, budget)
