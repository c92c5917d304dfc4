"""Finds where a shape keeps a meander out, and the cells whose removal lets one in.

Dead ends and all but the largest piece must go. If the rest has a solution, that is all. Otherwise a
loop is grown through it, and the solver puts back as many of the missed cells as it soon can, trying
them by halves. What stays out is little, but not proven to be the least.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from lampline.meander.art.filling import pieces_of
from lampline.meander.art.growth import Growth, pieces
from lampline.meander.cells import to_cells
from lampline.meander.puzzle import Puzzle
from lampline.meander.solving import SEARCH
from lampline.meander.tiles import HOLE, TILES, UNKNOWN
from lampline.model.errors import BadInputError, LimitError, NoSolutionError
from lampline.model.grid import Cell, cell_names, plural
from lampline.model.messages import joined, named
from lampline.runtime.budget import Budget
from lampline.runtime.child import within

FIRST_CONFLICTS, LATER_CONFLICTS = 20_000, 1000
"""Where SAT gives up: on the whole shape, and on each try to put cells back. No clock decides."""

TRIED_CELLS, LEAST_TRIES, MOST_TRIES = 1_000_000, 4, 150
"""Tries go on until they have looked at this many cells in all."""

GROWN_CELLS, MOST_GROWTHS = 30_000, 24
"""Loops are grown until they have taken this many cells in all, so a small shape gets more tries."""

LEAST_NEW_PIECE = 12
CUT_OFF, TOO_SMALL = "Cut off from the main part", "Too small for a loop"


@dataclass(frozen=True, slots=True)
class Trimming:
    puzzle: Puzzle
    """The shape without `cells`. It has a solution."""
    cells: tuple[Cell, ...]
    troubles: dict[str, tuple[Cell, ...]]
    """Those cells, by why they have to go."""

    def told(self, opening: str, *remedies: str) -> str:
        causes = [f"{cause}: {cell_names(cells)}." for cause, cells in self.troubles.items()]
        if CUT_OFF in self.troubles:
            remedies += (named("each_piece", True) + " gives every piece a line of its own.",)
        return joined(" ", opening, *causes, *remedies)

    def note(self, each_piece: bool) -> str:
        """What was trimmed. Where each piece has a line, only a lost piece shows in the picture."""
        shown = {
            cause: cells for cause, cells in self.troubles.items() if cause == TOO_SMALL or not each_piece
        }
        return replace(self, troubles=shown).told(f"trimmed {plural(len(self.cells), 'cell')}.")


def obstacle(puzzle: Puzzle, budget: Budget, each_piece: bool = False) -> tuple[tuple[Cell, ...], str] | None:
    """What keeps a loop out of a shape, with advice. None if clues may be to blame, or at a limit."""
    if puzzle.cells_with(TILES):
        return None
    try:
        found = trimming(puzzle, budget, each_piece)
    except LimitError:
        return None
    remedy = named("trim", True) + f" removes {plural(len(found.cells), 'cell')}."
    return found.cells, found.told("no one loop fills this shape.", remedy)


def trimming(puzzle: Puzzle, budget: Budget, each_piece: bool = False) -> Trimming:
    if puzzle.cells_with(TILES):
        raise BadInputError("only a shape can be trimmed, and this puzzle has given tiles")
    return within(budget, puzzle.width * puzzle.height, partial(_trimming, puzzle, budget, each_piece))


def _trimming(puzzle: Puzzle, budget: Budget, each_piece: bool) -> Trimming:
    shape = Shape(puzzle, budget)
    if not (kept := shape.indices(_kept_in_each(puzzle, budget)) if each_piece else shape.kept()):
        raise NoSolutionError("no one loop fills this shape, and it is too thin to trim: give it more cells")
    troubles = shape.troubles(kept, TOO_SMALL if each_piece else CUT_OFF)
    return Trimming(shape.board(kept), shape.places(shape.cells - kept), dict(troubles))


def _kept_in_each(puzzle: Puzzle, budget: Budget, least: int = 0) -> Iterator[Cell]:
    """A large part that lies beyond a narrow neck becomes a piece of its own."""
    for piece, top, left in pieces_of(puzzle, puzzle.cells_with([UNKNOWN])):
        shape = Shape(piece, budget)
        if len(shape.cells) < least or not (kept := shape.kept()):
            continue
        cells, rest = list(shape.places(kept)), shape.apart_from(kept)
        if len(rest) >= LEAST_NEW_PIECE:
            cells += _kept_in_each(shape.board(rest), budget, LEAST_NEW_PIECE)
        yield from ((top + row, left + column) for row, column in cells)


class Shape:
    """The cells of a board as indices, with a spare column that keeps its rows apart."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget, self._width = puzzle.bare(), budget, puzzle.width + 1
        self._steps = (1, -1, self._width, -self._width)
        self.cells = self.indices(puzzle.cells_with([UNKNOWN]))
        self._tries_left = min(LEAST_TRIES + TRIED_CELLS // (len(self.cells) + 1), MOST_TRIES)

    def places(self, cells: set[int]) -> tuple[Cell, ...]:
        return tuple(divmod(cell, self._width) for cell in sorted(cells))

    def indices(self, places: Iterable[Cell]) -> set[int]:
        return {row * self._width + column for row, column in places}

    def apart_from(self, kept: set[int]) -> set[int]:
        return {cell for cell in self.cells - kept if not self._neighbours(cell, kept)}

    def board(self, kept: set[int]) -> Puzzle:
        return self._puzzle.edited((*cell, HOLE) for cell in self.places(self.cells - kept))

    def kept(self) -> set[int]:
        """Cells that one loop fills."""
        trunk = self.trunk()
        if not trunk or self.is_soon_solved(trunk, FIRST_CONFLICTS):
            return trunk
        grown = self.grown(trunk)
        return grown and self.restored(grown, self.parcels(trunk - grown))

    def trunk(self) -> set[int]:
        """The largest piece that is left once dead ends are peeled away."""
        left, waiting = set(self.cells), list(self.cells)
        while waiting:
            if (cell := waiting.pop()) in left and len(near := self._neighbours(cell, left)) < 2:
                left.remove(cell)
                waiting += near
        self._budget.check()
        return set(*pieces(left, self._steps)[:1])

    def grown(self, cells: set[int]) -> set[int]:
        """The cells of the largest of several loops."""
        seeds = range(min(GROWN_CELLS // len(cells) + 1, MOST_GROWTHS))
        growths = (Growth(cells, self._width, self._puzzle.doubles, Random(n), self._budget) for n in seeds)
        return max(map(Growth.grow, growths), key=len)

    def parcels(self, missed: set[int]) -> list[list[int]]:
        """Cells to put back together. Without doubles, each parcel's colours must balance."""
        groups = pieces(missed, self._steps)
        if self._puzzle.doubles:
            return groups
        parcels: list[list[int]] = []
        lacking: dict[int, list[list[int]]] = defaultdict(list)
        for group in groups:
            if not (surplus := self._surplus(group)):
                parcels.append(group)
            elif lacking[surplus]:
                parcels.append(lacking[surplus].pop() + group)
            else:
                lacking[-surplus].append(group)
        return parcels

    def restored(self, kept: set[int], parcels: list[list[int]]) -> set[int]:
        if not parcels or not self._tries_left:
            return kept
        self._tries_left -= 1
        if self.is_soon_solved(more := kept.union(*parcels), LATER_CONFLICTS):
            return more
        half = len(parcels) // 2
        return self.restored(self.restored(kept, parcels[:half]), parcels[half:]) if half else kept

    def is_soon_solved(self, kept: set[int], conflicts: int) -> bool:
        board = self.board(kept)
        return bool(SEARCH.find(to_cells(board, False), board.width, self._budget, conflicts=conflicts))

    def troubles(self, kept: set[int], cut_off: str) -> Iterator[tuple[str, tuple[Cell, ...]]]:
        """Why the other cells have to go: each cause, with its cells."""
        by_ways: dict[int, set[int]] = defaultdict(set)
        for piece in pieces(self.cells - kept, self._steps):
            by_ways[min(sum(len(self._neighbours(cell, kept)) for cell in piece), 2)].update(piece)
        causes = cut_off, "No way both in and out", self._last_cause(by_ways.get(2, set()))
        for ways, cells in sorted(by_ways.items()):
            yield causes[ways], self.places(cells)

    def _last_cause(self, cells: set[int]) -> str:
        if self._puzzle.doubles or not (surplus := abs(self._surplus(cells))):
            return "Too tight for the path to pass"
        return f"Too tight, or left over since one chessboard colour has {plural(surplus, 'cell')} too many"

    def _surplus(self, cells: Iterable[int]) -> int:
        """How many more of the cells have one colour of a chessboard than the other."""
        return sum(1 if sum(divmod(cell, self._width)) % 2 else -1 for cell in cells)

    def _neighbours(self, cell: int, among: set[int]) -> list[int]:
        return [cell + step for step in self._steps if cell + step in among]
