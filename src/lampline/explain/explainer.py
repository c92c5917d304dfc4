"""Explains, hints and grades, for either kind. All three read the same solving path.

The complete solver is asked first, so that a puzzle without a solution is refused. What it finds also tells
the kernel which suppositions cannot fail, and where nothing more is forced, but no step rests on it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Generic, NamedTuple

from lampline.explain.narration import Move, Narrator, opening
from lampline.explain.scoring import BEYOND_EXPLAINING, graded
from lampline.model.errors import LimitError, ManySolutionsError, NoSolutionError
from lampline.model.grid import Cell, cell_names
from lampline.model.puzzle import PuzzleT
from lampline.model.steps import LEVELS, Explanation, Grade, Hint, Link, Step
from lampline.solve.backbone import forced_cells, union

if TYPE_CHECKING:
    from lampline._kernel.deduce import Deducer
    from lampline.runtime.budget import Budget
    from lampline.solve.search import Search

OUT_OF_REACH = "the next step needs a search that is too long to write down"


class Mark(NamedTuple):
    """A cell, and the symbols that a mark leaves it. A link is a mark on its first cell."""

    cell: int
    symbols: int
    link: Link | None = None


@dataclass(frozen=True)
class Explainer(Generic[PuzzleT]):
    """What a kind supplies. `deducer` and `narrator` take the puzzle and the position from which to start."""

    search: Search
    to_cells: Callable[[PuzzleT, bool], bytes]
    deducer: Callable[[PuzzleT, bytes, Sequence[Mark], Budget], Deducer]
    narrator: Callable[[PuzzleT, bytes], Narrator]
    noun: Callable[[Mark], str] = lambda _: "mark"
    """What a player calls a mark."""

    def explain(
        self, puzzle: PuzzleT, from_marks: bool, budget: Budget, links: Sequence[Mark] = ()
    ) -> Explanation:
        cells = self.to_cells(puzzle, from_marks)
        position = _with_marks(cells, links) or cells
        solutions = self._solutions(position, puzzle, budget, from_marks and puzzle.has_marks)
        narrator = self.narrator(puzzle, cells)
        moves = self._moves(
            self.deducer(puzzle, cells, links, budget), puzzle.width, solutions, budget, pause=False
        )
        steps = tuple(_told(moves, narrator, lambda move: move.technique == "given"))
        return Explanation(len(solutions) == 1, steps)

    def grade(self, puzzle: PuzzleT, budget: Budget) -> Grade:
        cells = self.to_cells(puzzle, False)
        solution, *others = self._solutions(cells, puzzle, budget)
        if others:
            raise ManySolutionsError("the puzzle has more than one solution, so it has no grade")
        deducer = self.deducer(puzzle, cells, (), budget)
        if deducer.solve(solution, extreme := LEVELS.index("extreme")):
            return graded(deducer.tally(), deducer.levels())
        return graded([*deducer.tally(), BEYOND_EXPLAINING], [*deducer.levels(), extreme])

    def hint(self, puzzle: PuzzleT, marks: Sequence[Mark], mistakes_only: bool, budget: Budget) -> Hint:
        cells = self.to_cells(puzzle, False)
        position = _with_marks(cells, marks)
        wanted = 1 if mistakes_only else 2
        solutions = self.search.find(position, puzzle.width, budget, wanted) if position else []
        if not solutions:
            return self._mistakes(puzzle, cells, marks, budget)
        if mistakes_only:
            return Hint((), None, "There is no mistake so far.")
        start = _with_marks(cells, [mark for mark in marks if not mark.link]) or cells
        deducer = self.deducer(puzzle, start, [mark for mark in marks if mark.link], budget)
        moves = self._moves(deducer, puzzle.width, solutions, budget, pause=True)
        way = _way_to_a_mark(moves, self.narrator(puzzle, start))
        if steps := list(_told(way, self.narrator(puzzle, start), lambda move: move.obvious)):
            return Hint((), steps[0], steps[0].text, further=tuple(steps[1:]))
        if len(solutions) == 1:
            return Hint((), None, "The puzzle is solved.")
        return Hint((), None, "Nothing more is forced: more than one solution is left from here.")

    def _solutions(self, cells: bytes, puzzle: PuzzleT, budget: Budget, marked: bool = False) -> list[bytes]:
        if solutions := self.search.find(cells, puzzle.width, budget, 2):
            return solutions
        raise NoSolutionError("no solution agrees with the marks" if marked else "the puzzle has no solution")

    def _moves(
        self, deducer: Deducer, width: int, solutions: list[bytes], budget: Budget, pause: bool
    ) -> Iterator[Move]:
        witness = union(*solutions)
        forced = witness if len(solutions) == 1 else None
        told, hardest = 0, 0
        while True:
            ending = deducer.teach(witness, forced or deducer.cells(), pause)
            for index in range(told, told := deducer.moves()):
                budget.check()
                yield (move := Move(*deducer.step(index)))
                hardest = max(hardest, move.level)
            if ending == "out-of-reach":
                raise LimitError(OUT_OF_REACH)
            # With several solutions, a hint that has something to teach is not worth a search of them all.
            if ending == "solved" or (ending == "nothing-forced" and (forced or (pause and hardest))):
                return
            if ending == "nothing-forced":
                forced = forced_cells(self.search, deducer.cells(), width, list(solutions), budget)

    def _mistakes(self, puzzle: PuzzleT, cells: bytes, marks: Sequence[Mark], budget: Budget) -> Hint:
        solution, *others = self._solutions(cells, puzzle, budget)
        if others:
            wrong = _to_take_back(
                cells, marks, lambda trial: bool(self.search.find(trial, puzzle.width, budget))
            )
        else:
            wrong = [mark for mark in marks if not solution[mark.cell] & mark.symbols]
        links = tuple(mark.link for mark in wrong if mark.link)
        groups = [list(group) for _, group in groupby(sorted(wrong, key=self.noun), self.noun)]
        things = " and ".join(
            f"the {self.noun(group[0])}{'s' * (len(group) > 1)} at {cell_names(_places(group, puzzle.width))}"
            for group in groups
        )
        return Hint(_places(wrong, puzzle.width), None, _reproach(len(wrong), things, bool(others)), links)


def _way_to_a_mark(moves: Iterator[Move], scout: Narrator) -> list[Move]:
    """Pick the moves that the next bulb or tile rests on, or just the next move if none follows."""
    seen = []
    for move in moves:
        seen.append(move)
        if goal := scout.mark_made(move):
            return _needed(seen, set(goal), scout)
    news = next((at for at, move in enumerate(seen) if not move.obvious), -1)
    return seen[: news + 1]


def _needed(moves: list[Move], facts: set[int], narrator: Narrator) -> list[Move]:
    """Keep the moves that `facts` rest on. Obvious moves stay too, as the narrator takes note of them."""
    kept: list[Move] = []
    for move in reversed(moves):
        if move.obvious:
            kept.append(move)
        elif not kept or not facts.isdisjoint(move.conclusions):
            kept.append(narrator.in_hint(move, facts))
            facts.update(move.premises)
    return kept[::-1]


def _told(moves: Iterable[Move], narrator: Narrator, is_skipped: Callable[[Move], bool]) -> Iterator[Step]:
    for move in moves:
        if is_skipped(move):
            narrator.pass_over(move)
        else:
            yield narrator.tell(move)


def _with_marks(cells: bytes, marks: Sequence[Mark]) -> bytes | None:
    """Apply marks to a board. Gives None if they leave some cell with no symbol."""
    position = bytearray(cells)
    for cell, symbols, _ in marks:
        position[cell] &= symbols
        if not position[cell]:
            return None
    return bytes(position)


def _to_take_back(cells: bytes, marks: Sequence[Mark], is_solvable: Callable[[bytes], bool]) -> list[Mark]:
    """Find a minimal set of marks without which the rest have a solution. `cells` must have one."""
    wrong: list[Mark] = []
    waiting = [marks]
    while waiting:
        some = waiting.pop()
        position = _with_marks(cells, some)
        if position and is_solvable(position):
            cells = position
        elif len(some) == 1:
            wrong += some
        else:
            waiting += some[len(some) // 2 :], some[: len(some) // 2]
    return wrong


def _places(marks: Sequence[Mark], width: int) -> tuple[Cell, ...]:
    far_ends = {mark.link[1] for mark in marks if mark.link}
    return tuple(sorted({divmod(mark.cell, width) for mark in marks} | far_ends))


def _reproach(number: int, things: str, has_others: bool) -> str:
    if has_others:
        blame = f"No solution keeps all that you have entered: take back {things}."
        return f"{blame} The puzzle itself has more than one solution."
    are, them = ("is", "it") if number == 1 else ("are", "them")
    return f"{opening(things)} {are} wrong. The puzzle itself is sound, and can be solved without {them}."
