"""The setter's report, for either kind, from many calls of the solver on changed boards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lampline.model.errors import LimitError
from lampline.model.grid import Cell
from lampline.model.results import Report
from lampline.runtime.budget import Budget
from lampline.solve.backbone import forced_cells
from lampline.solve.enumeration import open_cells, with_cell
from lampline.solve.fixes import Clues, Fixer
from lampline.solve.search import STATUS_BY_COUNT


def analyze_cells(clues: Clues, cells: bytes, width: int, budget: Budget) -> Report[Any]:
    report: Report[Any] = Report("unknown")
    try:
        for findings in _Analysis(clues, cells, width, budget).findings():
            report = replace(report, **findings)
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

    def findings(self) -> Iterator[dict[str, Any]]:
        """The report's fields as they become known, so that a limit loses only the later ones."""
        found = self.find(self.cells, 2)
        grids = tuple(self.clues.search.to_solution(solution, self.width) for solution in found)
        yield {"status": STATUS_BY_COUNT[len(found)], "solutions": grids or None}
        if not found:
            yield {"clash": self.places(self.clash([], self.clue_cells, is_new=True))}
            return
        forced = found[0]
        if len(found) > 1:
            forced = forced_cells(self.clues.search, self.cells, self.width, found, self.budget)
        yield {
            "forced": self.clues.to_position(forced, self.width),
            "doubtful": self.places(open_cells(forced)),
        }
        if len(found) == 1:
            yield {"redundant": self.places([cell for cell in self.clue_cells if self.is_redundant(cell)])}
        else:
            yield {"fixes": Fixer(self.clues, self.cells, self.width, self.budget).fixes(forced, found)}

    def find(self, cells: bytes, wanted: int = 1) -> list[bytes]:
        self.budget.check()
        return self.clues.search.find(cells, self.width, self.budget, wanted)

    def places(self, cells: list[int]) -> tuple[Cell, ...]:
        return tuple(divmod(cell, self.width) for cell in sorted(cells))

    def is_redundant(self, cell: int) -> bool:
        return len(self.find(with_cell(self.cells, cell, self.cleared[cell]), 2)) == 1

    def clash(self, kept: list[int], candidates: list[int], is_new: bool) -> list[int]:
        """The candidates that `kept` needs to have no solution, by halving (Junker's QuickXplain)."""
        if is_new and not self.is_solvable(kept):
            return []
        if len(candidates) <= 1:
            return candidates
        first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        from_second = self.clash(kept + first, second, is_new=True)
        return self.clash(kept + from_second, first, is_new=bool(from_second)) + from_second

    def is_solvable(self, clue_cells: list[int]) -> bool:
        board = bytearray(self.cleared)
        for cell in clue_cells:
            board[cell] = self.cells[cell]
        return bool(self.find(bytes(board)))
