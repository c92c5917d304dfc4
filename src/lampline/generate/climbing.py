"""Hill climbing on a puzzle's clues, towards a range of scores."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from typing import NamedTuple, Self

from lampline._kernel.deduce import Deducer
from lampline.explain.scoring import BEYOND_EXPLAINING, Tally, score
from lampline.generate.editing import Editor, differences
from lampline.generate.efforts import EFFORT_OF_A_GRADING, GRADING_PER_CELL
from lampline.model.steps import LEVELS
from lampline.solve.search import open_cells

EXPERT, EXTREME = LEVELS.index("expert"), LEVELS.index("extreme")

LEAST_CHANGE = 0.105
"""Of a score, to count as harder or easier. It is a little over 0.1, so that rounding takes nothing away."""

SMALL_CHANGE, EDITS_A_POINT = 0.5, 4
"""A larger change of score costs as much as so many edits for each point of it."""


class Target(NamedTuple):
    """The scores to reach, with techniques up to a level."""

    low: float = 0
    high: float = inf
    level: int = EXTREME
    origin: float | None = None
    """The score to stay near, if there is one."""

    @classmethod
    def at(cls, level: int) -> Self:
        return cls(level + 1, inf, level)

    @classmethod
    def above(cls, points: float) -> Self:
        """Up to the next grade. Extreme comes only where nothing less will do."""
        low = points + LEAST_CHANGE
        return cls(low, inf, min(max(int(low) - 1, min(int(points), EXPERT)), EXTREME), points)

    @classmethod
    def below(cls, points: float) -> Self:
        """Down to the next grade."""
        return cls(int(points) - 1, points - LEAST_CHANGE, int(points) - 1, points)

    def change(self, points: float) -> float:
        return 0 if self.origin is None else round(abs(points - self.origin), 2)


class Trial(NamedTuple):
    """A board, and how far it is from the target. One that has no solution here is a draft."""

    board: bytes
    solution: bytes = b""
    edits: int = 0
    distance: float = inf
    crux: Sequence[int] = ()
    """The cells near which an edit is most likely to help."""
    tally: Tally = ()
    """Empty if it was not graded to the end."""
    score: float = 0
    is_too_easy: bool = False


class Climber:
    def __init__(self, editor: Editor, deducer: Callable[[bytes], Deducer], target: Target) -> None:
        self.editor, self.target, self._deducer = editor, target, deducer
        self.trials: dict[bytes, Trial] = {}
        """Every puzzle that was judged."""

    def climb(self, trial: Trial, patience: int, most_effort: float, most_edits: float = inf) -> Trial:
        """Edit until the target is met within so many edits, or patience or effort runs out.

        A step stays unless it leads further away. From a trial that meets the target, it seeks another.
        """

        def cost(trial: Trial) -> tuple[float, float]:
            return max(self.price(trial) - most_edits, 0), trial.distance

        idle = 0
        while idle < patience and self.editor.effort < most_effort:
            idle += 1
            if stepped := self._step(trial, most_edits):
                if not any(cost(stepped)):
                    return stepped
                idle = 0 if cost(stepped) < cost(trial) else idle
                trial = min(stepped, trial, key=cost)
        return trial

    def price(self, trial: Trial) -> int:
        """Its edits, and some more if it meets the target by a large change of score."""
        change = 0 if trial.distance else self.target.change(trial.score)
        return trial.edits + (ceil(EDITS_A_POINT * change) if change > SMALL_CHANGE else 0)

    def judged(self, board: bytes, solution: bytes) -> Trial:
        if board not in self.trials:
            edits = len(differences(board, self.editor.clues.cells))
            self.trials[board] = Trial(board, solution, edits, *self._measure(board, solution))
        return self.trials[board]

    def _step(self, trial: Trial, most_edits: float) -> Trial | None:
        editor, random, board = self.editor, self.editor.random, trial.board
        # Near the limit, an edit must be taken back to make room for another.
        is_full = trial.edits + random.randrange(3) > most_edits
        if (is_full or not trial.distance) and (earlier := editor.undone(board)):
            board = random.choice(earlier)
        solved = editor.step(board, trial.crux if random.randrange(3) else (), trial.is_too_easy)
        if not solved or len(differences(solved[0], editor.clues.cells)) > max(most_edits, trial.edits):
            return None
        return self.judged(*solved)

    def _measure(self, board: bytes, solution: bytes) -> tuple[float, Sequence[int], Tally, float, bool]:
        low, high, level, _ = self.target
        if low >= EXTREME + 1:
            # Scores say little about how near an expert puzzle is to being extreme.
            resistance = (deducer := self._deducer(board)).resistance(solution)
            self._charge(deducer)
            if resistance is not None:
                return 2 + 1 / (1 + resistance), open_cells(deducer.cells()), (), 0, True
        is_solved = (deducer := self._deducer(board)).solve(solution, level)
        tally = deducer.tally() if is_solved else [*deducer.tally(), BEYOND_EXPLAINING]
        self._charge(deducer)
        if not is_solved and self.target != Target():
            stuck = open_cells(deducer.cells())
            return 0.5 + len(stuck) / len(board), stuck, (), 0, False
        points = score(tally)
        return max(low - points, points - high, 0), (), tally, points, points < low

    def _charge(self, deducer: Deducer) -> None:
        self.editor.effort += deducer.effort() + EFFORT_OF_A_GRADING
        self.editor.effort += GRADING_PER_CELL * len(self.editor.clues.cells)
