"""A Light Up in a screenshot or a photograph.

Cells that look alike mean the same, and a real puzzle has one solution. So the solver names the groups of
look-alike cells, by branch and bound on what each name costs by its looks.
"""

from typing import NamedTuple

import numpy as np

from lampline.formats.entries import Entry
from lampline.lightup.cells import BULB_BIT, to_cells
from lampline.lightup.formats import sight
from lampline.lightup.formats.sight import CLOSE_CALL, Costs
from lampline.lightup.genre import LIGHTUP
from lampline.lightup.puzzle import BLOCK, NUMBERS, WHITE, Puzzle
from lampline.lightup.solving import SEARCH
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_names
from lampline.runtime.budget import Budget
from lampline.vision.groups import Grounds, Group, grouped, trimmed
from lampline.vision.lattice import Array, Cutout, grids
from lampline.vision.pixels import decoded

FLAWED = 8.0  # The cost of a board with no solution or several, such as a setter's draft.
OVERRULED = 4.0  # The lead in cost that overrules one solution, when two grids are in the same place.
AS_LIKELY = 0.5  # A larger grid that costs at most this much more may be the one that was meant.
MOST_CELLS_TRIED = 600_000


class Reading(NamedTuple):
    cutout: Cutout
    entry: Entry
    cost: float
    is_sound: bool  # Whether it is whole, and has one solution.


def read(data: bytes) -> Entry:
    """Read the largest board in a picture. It checks no budget, so call it `in_child`."""
    cutouts, has_rival = grids(decoded(data)), False
    if not (best := next(filter(None, map(_board, cutouts)), None)):
        raise BadInputError("no Light Up was found in the picture: it needs the whole board, fairly straight")
    for cutout in cutouts:
        if not cutout.overlaps(best.cutout):
            if not has_rival and (other := _board(cutout)):
                has_rival = _is_rival(other, best)
        # Grids overlap where a caption could be a row, or where beams of light make a second one.
        elif other := _other_reading(cutout, best):
            has_rival = has_rival or (best.is_sound and other.cost < best.cost + AS_LIKELY)
            if other.cost < best.cost + (-OVERRULED if best.is_sound else OVERRULED):
                best = other
    if has_rival or best.cutout.goes_on:
        best.entry.warnings += ("the picture may hold more than was read; crop it to one whole board",)
    return best.entry


def _other_reading(cutout: Cutout, best: Reading) -> Reading | None:
    """Another sound board in the same place. A tiny one is chance; a clear reading needs a larger one."""
    if cutout.cells.size <= best.cutout.cells.size * (0.2 if best.entry.warnings else 1):
        return None
    other = _board(cutout)
    return other if other and other.is_sound and other.entry != best.entry else None


def _is_rival(other: Reading, best: Reading) -> bool:
    """Whether a second grid could be what was meant, unlike an icon or a figure of the rules."""
    area, best_area = (one.entry.puzzle.width * one.entry.puzzle.height for one in (other, best))
    return area >= min(best_area, 25 if other.entry.warnings else 16)


def _board(cutout: Cutout) -> Reading | None:
    """Read a grid, without the rows that seem foreign to it if it then makes more sense."""
    whole, inner = _reading(cutout), trimmed(cutout.cells)
    if inner.shape == cutout.cells.shape:
        return whole
    goes_on = cutout.goes_on or bool(whole and whole.is_sound)
    part = _reading(cutout._replace(cells=inner, goes_on=goes_on))
    return part if part and (not whole or part.cost + CLOSE_CALL < whole.cost) else whole


def _reading(cutout: Cutout) -> Reading | None:
    groups, grounds = grouped(cutout.cells)
    ways = sorted(sight.splits(groups, grounds), key=lambda way: way[0])
    least, seen = ways[0][0], _laid_out(groups, dict(enumerate(map(sight.likeliest, ways[0][1]))))
    search = _Search(groups, least + FLAWED)
    for cost, meanings in ways:
        search.extend({}, cost, meanings)
    if not search.found:
        entry = _flawed(groups, grounds, seen)
        return Reading(cutout, entry, search.bound, False) if entry else None
    cost, board, solution = min(search.found, key=lambda naming: naming[0])
    position, doubtful = sight.marked(groups, grounds, board, solution)
    doubtful |= (board != seen) & (cost > least + 1) | (board != WHITE) & (search.tries_left <= 0)
    for rival_cost, rival, _ in search.found:
        doubtful |= (rival != board) & (rival_cost < cost + CLOSE_CALL)
    return Reading(cutout, _entry(position, doubtful), cost, not cutout.goes_on)


class _Search:
    """Finds the cheapest naming of the groups that has one solution, and all that come close to it."""

    def __init__(self, groups: list[Group], bound: float) -> None:
        self.groups, self.bound, self.tries_left = groups, bound, MOST_CELLS_TRIED // groups[0].cells.size
        self.found: list[tuple[float, Array, Array]] = []  # A cost, a board and its solution's bulbs.

    def extend(self, names: dict[int, str], cost: float, meanings: list[Costs]) -> None:
        """Name one more group in every way that is cheap enough."""
        if cost >= self.bound or self.tries_left <= 0:
            return
        unnamed = [index for index in range(len(meanings)) if index not in names]
        # The floor comes first. After it, a wall that has no name yet is a plain block, which allows more.
        if not any(WHITE in meanings[index] for index in unnamed):
            self.tries_left -= 1
            board = _laid_out(self.groups, names)
            cells, width = to_cells(_puzzle(board)), board.shape[1]
            if _is_chessboard(board) or SEARCH.narrow(cells, width, Budget()) is None:
                return
            if not unnamed and len(solutions := SEARCH.find(cells, width, Budget(), 2)) == 1:
                self.found.append((cost, board, np.reshape(list(solutions[0]), board.shape) == BULB_BIT))
                self.bound = min(self.bound, cost + CLOSE_CALL)
        if unnamed:
            index = max(unnamed, key=lambda i: (WHITE in meanings[i], self.groups[i].cells.sum()))
            for name, extra in sorted(meanings[index].items(), key=lambda meaning: meaning[1]):
                twins = [self.groups[other] for other in names if names[other] == name]
                repeat = sight.repeat_cost(self.groups[index], name, twins)
                self.extend(names | {index: name}, cost + extra + repeat, meanings)


def _laid_out(groups: list[Group], names: dict[int, str]) -> Array:
    return np.select([group.cells for group in groups], [names.get(i, BLOCK) for i in range(len(groups))], "")


def _is_chessboard(board: Array) -> bool:
    """Whether hardly any two white cells touch, which gives one solution and no puzzle."""
    white = board == WHITE
    return bool((white[1:] & white[:-1]).sum() + (white[:, 1:] & white[:, :-1]).sum() <= 0.1 * white.sum())


def _flawed(groups: list[Group], grounds: Grounds, board: Array) -> Entry | None:
    """The board as it looks, with the cells that the solver blames. A sudoku or a calendar gives None."""
    has_walls = not np.isin(grounds.of_cells[board != WHITE], grounds.of_cells[board == WHITE]).all()
    is_simple = (board != WHITE).mean() < 0.4 and board.size >= 16 and len(grounds.gaps) <= 4
    if not has_walls or _is_chessboard(board) or not (is_simple or np.isin(board, list(NUMBERS)).any()):
        return None
    position, doubtful = sight.marked(groups, grounds, board, None)
    report = LIGHTUP.analyze(_puzzle(board))
    for cell in report.clash or report.doubtful or ():
        doubtful[cell] = True
    flaw = {"none": "no solution", "multiple": "several solutions"}.get(report.status, "odd numerals")
    warning = f"the board as read has {flaw}, so it may be misread, or need cropping or turning"
    return _entry(position, doubtful, warning)


def _puzzle(board: Array) -> Puzzle:
    return Puzzle(["".join(row) for row in board.tolist()])


def _entry(position: Array, doubtful: Array, flaw: str = "") -> Entry:
    cells = tuple((r, c) for r, c in np.argwhere(doubtful).tolist())
    warning = f"{flaw or 'the picture is not clear'}: check {cell_names(cells, 12)}" if cells else flaw
    return Entry(_puzzle(position), None, (warning,) if warning else (), "picture", doubtful=cells)
