"""The setter's report, for either kind, from many calls of the solver on changed boards."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from lampline.model.errors import LimitError
from lampline.model.grid import Cell
from lampline.model.puzzle import GridT
from lampline.model.results import Report
from lampline.runtime.budget import Budget
from lampline.solve.backbone import forced_cells
from lampline.solve.fixes import Clues, Fixer
from lampline.solve.goals import STATUS_BY_COUNT
from lampline.solve.search import open_cells, with_cell

BYTES_PER_CELL = 300
"""For the report itself, which may name every cell."""

ToGrid = Callable[[bytes, int], GridT]


def analyze_cells(
    clues: Clues,
    cells: bytes,
    width: int,
    to_solution: ToGrid[GridT],
    to_position: ToGrid[GridT],
    budget: Budget,
) -> Report[GridT]:
    report: Report[GridT] = Report("unknown")
    try:
        budget.reserve(BYTES_PER_CELL * len(cells))
        for fuller in _Analysis(clues, cells, width, budget).reports(to_solution, to_position):
            report = fuller
    except LimitError as error:
        return replace(report, limit=str(error))
    return report


class _Analysis:
    def __init__(self, clues: Clues, cells: bytes, width: int, budget: Budget) -> None:
        self.clues, self.cells, self.width, self.budget = clues, cells, width, budget
        self.cleared = clues.cleared(cells)
        self.clue_cells = [
            cell for cell, (a, b) in enumerate(zip(cells, self.cleared, strict=True)) if a != b
        ]

    def reports(self, to_solution: ToGrid[GridT], to_position: ToGrid[GridT]) -> Iterator[Report[GridT]]:
        """Ever fuller reports, so that a limit loses only the later fields."""
        found = self.find(self.cells, 2)
        grids = tuple(to_solution(solution, self.width) for solution in found)
        yield (report := Report(STATUS_BY_COUNT[len(found)], solutions=grids or None))
        if not found:
            yield replace(report, clash=self.places(self.minimal_core([], self.clue_cells, is_new=True)))
            return
        forced = found[0]
        if len(found) > 1:
            forced = forced_cells(self.clues.search, self.cells, self.width, found, self.budget)
        report = replace(
            report, forced=to_position(forced, self.width), doubtful=self.places(open_cells(forced))
        )
        yield report
        if len(found) == 1:
            yield replace(report, redundant=self.places(list(filter(self.is_redundant, self.clue_cells))))
        else:
            yield replace(
                report, fixes=Fixer(self.clues, self.cells, self.width, self.budget).fixes(forced, found)
            )

    def find(self, cells: bytes, wanted: int = 1) -> list[bytes]:
        self.budget.check()
        return self.clues.search.find(cells, self.width, self.budget, wanted)

    def places(self, cells: list[int]) -> tuple[Cell, ...]:
        return tuple(divmod(cell, self.width) for cell in sorted(cells))

    def is_redundant(self, cell: int) -> bool:
        return len(self.find(with_cell(self.cells, cell, self.cleared[cell]), 2)) == 1

    def minimal_core(self, kept: list[int], candidates: list[int], is_new: bool) -> list[int]:
        """The candidates that make `kept` a minimal unsatisfiable core, by Junker's QuickXplain."""
        if is_new and not self.is_solvable(kept):
            return []
        if len(candidates) <= 1:
            return candidates
        first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        from_second = self.minimal_core(kept + first, second, is_new=True)
        return self.minimal_core(kept + from_second, first, is_new=bool(from_second)) + from_second

    def is_solvable(self, clue_cells: list[int]) -> bool:
        board = bytearray(self.cleared)
        for cell in clue_cells:
            board[cell] = self.cells[cell]
        return bool(self.find(bytes(board)))
