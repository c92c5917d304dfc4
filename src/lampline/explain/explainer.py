"""Explains, hints and grades, for either kind. All three read the same solving path.

The complete solver is asked first, so that a puzzle without a solution is refused. What it finds also tells
the kernel which suppositions cannot fail, and where nothing more is forced, but no step rests on it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple

from lampline.explain.narration import Move, Narrator
from lampline.explain.scoring import graded
from lampline.model.errors import LimitError, ManySolutionsError, NoSolutionError
from lampline.model.grid import cell_names
from lampline.model.puzzle import PuzzleT
from lampline.model.steps import LEVELS, Explanation, Grade, Hint, Link, Step
from lampline.solve.backbone import forced_cells, union

if TYPE_CHECKING:
    from lampline._kernel.deduce import Deducer
    from lampline.runtime.budget import Budget
    from lampline.solve.search import Search

OUT_OF_REACH = "the next step needs a search that is too long to write down"
BEYOND_EXPLAINING = ("nested-what-if", LEVELS.index("extreme"), 10**6, 1)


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

    def explain(self, puzzle: PuzzleT, from_marks: bool, budget: Budget) -> Explanation:
        cells = self.to_cells(puzzle, from_marks)
        solutions = self._solutions(cells, puzzle, budget, from_marks and puzzle.has_marks)
        narrator = self.narrator(puzzle, cells)
        moves = self._moves(
            self.deducer(puzzle, cells, (), budget), puzzle.width, solutions, budget, pause=False
        )
        steps = tuple([narrator.tell(move) for move in moves if move.technique != "given"])
        return Explanation(len(solutions) == 1, steps)

    def grade(self, puzzle: PuzzleT, budget: Budget) -> Grade:
        cells = self.to_cells(puzzle, False)
        solution, *others = self._solutions(cells, puzzle, budget)
        if others:
            raise ManySolutionsError("the puzzle has more than one solution, so it has no grade")
        deducer = self.deducer(puzzle, cells, (), budget)
        solved = deducer.solve(solution)
        return graded(deducer.tally() if solved else [*deducer.tally(), BEYOND_EXPLAINING])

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
        if steps := _up_to_a_mark(moves, self.narrator(puzzle, start)):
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
        told = 0
        while True:
            ending = deducer.teach(witness, forced or deducer.cells(), pause)
            for index in range(told, told := deducer.moves()):
                budget.check()
                yield Move(*deducer.step(index))
            if ending == "out-of-reach":
                raise LimitError(OUT_OF_REACH)
            if ending == "solved" or (ending == "nothing-forced" and forced):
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
        places = sorted({divmod(mark.cell, puzzle.width) for mark in wrong} | {link[1] for link in links})
        return Hint(tuple(places), None, _reproach(len(wrong), cell_names(places), bool(others)), links)


def _up_to_a_mark(moves: Iterator[Move], narrator: Narrator) -> list[Step]:
    """The first steps that are not obvious, up to one that a grid of marks can hold."""
    steps = []
    for move in moves:
        if move.obvious:
            narrator.pass_over(move)
            continue
        steps.append(narrator.tell(move))
        if steps[-1].sets:
            break
    return steps


def _with_marks(cells: bytes, marks: Sequence[Mark]) -> bytes | None:
    """None if the marks leave some cell with no symbol."""
    position = bytearray(cells)
    for cell, symbols, _ in marks:
        position[cell] &= symbols
        if not position[cell]:
            return None
    return bytes(position)


def _to_take_back(cells: bytes, marks: Sequence[Mark], is_solvable: Callable[[bytes], bool]) -> list[Mark]:
    """Marks without which the rest have a solution, and none of which could stay. `cells` has a solution."""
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


def _reproach(number: int, places: str, has_others: bool) -> str:
    marks, are, them = ("mark", "is", "it") if number == 1 else ("marks", "are", "them")
    if has_others:
        blame = f"No solution keeps all the marks: take back the {marks} at {places}."
    else:
        blame = f"The {marks} at {places} {are} wrong."
    return f"{blame} The puzzle itself is sound, and can be solved without {them}."
