"""The few edits that take a draft or a puzzle to one solution at a grade.

It starts from the puzzle, or from the fixes of a draft. It tries every single edit, a round of climbs, and
every pair of edits. Then it climbs again and again, with few edits allowed in most climbs. Once it has
results, it allows only fewer edits than they have. For `harder` and `easier`, a large change of score counts
as a few more edits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from itertools import count as rounds
from typing import TYPE_CHECKING

from lampline.explain.scoring import graded
from lampline.generate import efforts
from lampline.generate.climbing import Climber, Target, Trial
from lampline.generate.editing import Editor, Solved, differences
from lampline.model.errors import LimitError
from lampline.model.grid import plural
from lampline.model.puzzle import GridT, PuzzleT
from lampline.model.steps import LEVELS, Aim, Tuned
from lampline.solve.search import with_cell

if TYPE_CHECKING:
    from lampline._kernel.deduce import Deducer

NUDGES = ("harder", "easier")


@dataclass
class Tuner:
    editor: Editor
    deducer: Callable[[bytes], Deducer]
    aim: Aim | None
    count: int

    def __post_init__(self) -> None:
        area = len(self.editor.clues.cells)
        self._most_effort = min(efforts.MOST_TUNING, efforts.TUNING_PER_CELL * area)
        self._polishing = min(efforts.MOST_POLISHING, efforts.POLISHING_PER_CELL * area)
        self._grader = Climber(self.editor, self.deducer, Target())
        self._results: dict[bytes, Trial] = {}
        self._least_possible = 1
        """All that the editor can do with fewer edits has been tried."""

    def choices(
        self, puzzle: PuzzleT, to_solution: Callable[[bytes, int], GridT]
    ) -> list[Tuned[PuzzleT, GridT]]:
        clues, choices = self.editor.clues, []
        limit = self._run()
        for trial in self._best():
            cells = differences(trial.board, clues.cells)
            edits = tuple((*divmod(cell, clues.width), clues.value(trial.board[cell])) for cell in cells)
            grade, solved = graded(trial.tally), to_solution(trial.solution, clues.width)
            choices.append(Tuned(puzzle.edited(edits), solved, grade.grade, grade.score, edits, limit))
        return choices

    def _run(self) -> str | None:
        """Search, and give the limit that cut that short. With no result, it raises."""
        try:
            self._search()
        except LimitError as error:
            if not self._results:
                raise
            return str(error)
        if not self._results:
            raise LimitError(self._giving_up())
        return None

    @cached_property
    def _starts(self) -> list[Solved]:
        clues = self.editor.clues
        if len(found := clues.find(clues.cells, 2)) == 1:
            return [(clues.cells, found[0])]
        boards = self.editor.mended()[: efforts.MOST_FIXES_TRIED + self.count]
        return [(board, clues.find(board)[0]) for board in boards]

    @cached_property
    def _climber(self) -> Climber:
        if self.aim is None:
            return self._grader
        if self.aim in LEVELS:
            return Climber(self.editor, self.deducer, Target.at(LEVELS.index(self.aim)))
        points = self._grader.judged(*self._starts[0]).score
        target = Target.above(points) if self.aim == "harder" else Target.below(points)
        return Climber(self.editor, self.deducer, target)

    def _search(self) -> None:
        if not self._starts:
            return
        starts = []
        for start in self._starts:
            starts.append(self._note(self._climber.judged(*start)))
            if self._is_done():
                return
        if starts[0].edits:
            starts.append(Trial(self.editor.clues.cells))
        self._try_all(1)
        for number in rounds():
            for most_edits in efforts.EDITS_ALLOWED:
                if self._is_done():
                    return
                self._climb_from(starts, most_edits, number)
            if number == 0:
                self._try_all(2)
            if not self._results and (solved := self.editor.afresh(self._climber.target.level)):
                starts.append(self._note(self._climber.judged(*solved)))

    def _try_all(self, edits: int) -> None:
        """Try every way to make so many edits, unless that takes too much of the effort that is left."""
        editor, cells = self.editor, self.editor.clues.cells
        end = editor.effort + min(self._polishing, (self._most_effort - editor.effort) * 3 // 4)
        for board, found in self._reachable(cells, editor.solutions(cells), edits, {cells}):
            if len(found) == 1:
                self._note(self._climber.judged(board, found[0]))
            is_choosy = edits == 1 and self.aim in NUDGES
            if editor.effort > end or (len(found) == 1 and not is_choosy and self._is_done()):
                return
        self._least_possible = edits + 1

    def _reachable(
        self, board: bytes, found: list[bytes], edits: int, seen: set[bytes]
    ) -> Iterator[tuple[bytes, list[bytes]]]:
        for edit in self.editor.single_edits(board, found):
            if (edited := with_cell(board, *edit)) in seen:
                continue
            if edits > 1:
                yield from self._reachable(edited, self.editor.solutions(edited), edits - 1, seen)
            elif board[edit[0]] == self.editor.clues.cells[edit[0]]:
                seen.add(edited)
                yield edited, self.editor.solutions(edited)

    def _climb_from(self, starts: list[Trial], most_edits: int, number: int) -> None:
        if len(best := self._best()) == self.count:
            most_edits = min(most_edits, self._climber.price(best[-1]) - 1)
        patience = min(efforts.PATIENCE_PER_EDIT * most_edits, efforts.MOST_PATIENCE)
        near = [trial for trial in (*starts, *best) if trial.edits <= most_edits + 1] or starts
        start = self.editor.random.choice(near)
        self._note(
            self._climber.climb(start, patience + patience * number // 8, self._most_effort, most_edits)
        )

    def _note(self, trial: Trial) -> Trial:
        """Keep a trial that meets the target, without any edits that it can spare."""
        if trial.distance == 0 and trial.board not in self._results:
            # The more edits it has, the likelier it is that fewer will do.
            shares = max(self.count - len(self._results), min(trial.edits // 2, efforts.MOST_SHARES), 1)
            self._most_effort = min(self._most_effort, self.editor.effort + self._polishing * shares)
            self._results[trial.board] = kept = trial
            while simpler := next(self._simpler(kept), None):
                del self._results[kept.board]
                self._results[simpler.board] = kept = simpler
        return trial

    def _simpler(self, trial: Trial) -> Iterator[Trial]:
        for board in self.editor.undone(trial.board):
            if self.editor.effort > self._most_effort + self._polishing:
                return
            found = self.editor.solutions(board)
            simpler = self._climber.judged(board, found[0]) if len(found) == 1 else trial
            if simpler.distance == 0 and self._rank(simpler) < self._rank(trial):
                yield simpler

    def _best(self) -> list[Trial]:
        return nsmallest(self.count, self._results.values(), key=self._rank)

    def _rank(self, trial: Trial) -> tuple[int, float]:
        return self._climber.price(trial), self._climber.target.change(trial.score)

    def _is_done(self) -> bool:
        if best := self._best():
            is_enough = len(best) == self.count and self._climber.price(best[-1]) <= self._least_possible
            if is_enough or best[0].edits == 0:
                return True
        # A climb may find nothing to try, and must still cost something.
        self.editor.effort += efforts.EFFORT_OF_A_SEARCH
        return self.editor.effort >= self._most_effort

    def _giving_up(self) -> str:
        if not self._starts:
            return "gave up: found no edits that leave one solution"
        nearest = min(self._climber.trials.values(), key=lambda trial: (trial.distance, trial.edits))
        grade = graded(self._grader.judged(nearest.board, nearest.solution).tally)
        how = f"by {plural(nearest.edits, 'edit')}" if nearest.edits else "as it stands"
        return (
            f"gave up: found no edits that make it {self.aim}. "
            f"The nearest was {grade.grade} {grade.score:.2f}, {how}. "
            f"To get further, try {self.editor.advice()}"
        )
