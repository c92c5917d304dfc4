"""A Light Up in a screenshot or a photograph. A real puzzle has one solution, which settles close calls."""

from collections.abc import Collection, Iterator
from itertools import combinations, islice

from lampline.formats.entries import Entry
from lampline.lightup.cells import to_cells, to_position, to_solution
from lampline.lightup.formats.sight import Sighting, sightings
from lampline.lightup.puzzle import BLOCK, NUMBERS, Puzzle
from lampline.lightup.solving import SEARCH
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, cell_names
from lampline.runtime.budget import Budget
from lampline.vision.lattice import Array, grids
from lampline.vision.pixels import decoded

MOST_SIGHTINGS, MOST_CHANGES = 14, 100


def read(data: bytes) -> Entry:
    """The largest board in the picture. It checks no budget, so call it `in_child`."""
    boards: list[tuple[Entry, bool]] = []
    for cutout in grids(decoded(data)):
        if board := _board(cutout.cells):
            boards.append((board, cutout.goes_on))
        if len(boards) > 1 and not all(_is_blank(board) for board, _ in boards):
            break
    if not boards:
        raise BadInputError("no Light Up was found in the picture: it needs the whole board, fairly straight")
    # The largest comes first, but an empty grid beside a puzzle is not what was meant.
    entry, goes_on = min(boards, key=lambda board: _is_blank(board[0]))
    if goes_on or len(boards) > 1:
        entry.warnings += ("the picture may hold more than was read; crop it to one whole board",)
    return entry


def _is_blank(entry: Entry) -> bool:
    return all(cell == "." for row in entry.puzzle.grid for cell in row)


def _board(cells: Array) -> Entry | None:
    readings = list(islice(filter(_is_plausible, sightings(cells)), MOST_SIGHTINGS))
    for rank, reading in enumerate(readings):
        if _is_unique(reading.puzzle):
            return _entry(reading.puzzle, reading.unclear | _contested(reading, readings[rank + 1 :]))
        if rank == 0 and (mended := _mended(reading)):
            return mended
    return _flawed(readings[0]) if readings else None


def _is_unique(puzzle: Puzzle) -> bool:
    return len(SEARCH.find(to_cells(puzzle), puzzle.width, Budget(), 2)) == 1


def _contested(reading: Sighting, others: list[Sighting]) -> set[Cell]:
    """The cells on which another reading differs that looks as good and is as good a puzzle."""
    cells = {cell for changed, _ in _unique_changes(reading, reading.ties, 1) for cell in changed}
    for other in others:
        if other.misfits < reading.misfits and _is_unique(other.puzzle):
            cells |= set(other.puzzle.cells_with(BLOCK)) ^ set(reading.puzzle.cells_with(BLOCK))
    return cells


def _mended(reading: Sighting) -> Entry | None:
    """A setter's draft may truly lack a solution, so only a tie that one change settles goes unremarked."""
    if not (ways := list(islice(_unique_changes(reading, reading.rivals, 2), 2))):
        return None
    changed, puzzle = ways[0]
    doubtful = {cell for cells, _ in ways for cell in cells}
    is_sure = doubtful == set(changed) <= reading.ties
    return _entry(puzzle, reading.unclear | (set() if is_sure else doubtful))


def _is_plausible(reading: Sighting) -> bool:
    """A chessboard, a sudoku and a calendar are grids too."""
    puzzle = reading.puzzle
    numbers, blocks = len(puzzle.cells_with(NUMBERS)), len(puzzle.cells_with(BLOCK))
    area = puzzle.width * puzzle.height
    return numbers > 0 or (blocks < 0.4 * area and area >= 16 and len(reading.unclear) < 3)


def _unique_changes(
    reading: Sighting, among: Collection[Cell], most: int
) -> Iterator[tuple[tuple[Cell, ...], Puzzle]]:
    """The ways to get one solution by taking the rivals of at most so many cells."""
    changes = (cells for count in range(1, most + 1) for cells in combinations(among, count))
    for cells in islice(changes, MOST_CHANGES):
        puzzle = reading.puzzle.edited((*cell, reading.rivals[cell]) for cell in cells)
        if _is_unique(puzzle):
            yield cells, puzzle


def _flawed(reading: Sighting) -> Entry:
    """Where the looks leave no doubt, the solver says which cells to look at."""
    from lampline.lightup.analysis import Numbers
    from lampline.solve.analysis import Analysis

    clues = Numbers(to_cells(reading.puzzle), reading.puzzle.width, Budget())
    report = Analysis(clues, to_solution, to_position).report()
    suspects = reading.unclear | reading.rivals.keys() or set(report.clash or report.doubtful or ())
    flaw = "no solution" if report.status == "none" else "several solutions"
    return _entry(reading.puzzle, suspects, f"the board as read has {flaw}, so it may be misread or cut off")


def _entry(puzzle: Puzzle, doubtful: set[Cell], flaw: str = "") -> Entry:
    cells = tuple(sorted(doubtful))
    warning = f"{flaw or 'the picture is not clear'}: check {cell_names(cells, 12)}" if cells else flaw
    return Entry(puzzle, "picture", 1, warnings=(warning,) if warning else (), doubtful=cells)
