"""The setter's report, for either kind, from many calls of the solver on changed boards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lampline.core.budget import Budget
from lampline.core.errors import LimitError
from lampline.core.fixes import Clues, Fixer
from lampline.core.grid import Cell
from lampline.core.listing import open_cells, with_cell
from lampline.core.results import Report
from lampline.core.search import STATUS_BY_COUNT

RANDOM_SOLUTIONS = 8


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
        forced = self.forced(found) if len(found) > 1 else found[0]
        yield {
            "forced": self.clues.to_position(forced, self.width),
            "doubtful": self.places(open_cells(forced)),
        }
        if len(found) == 1:
            yield {"redundant": self.places([cell for cell in self.clue_cells if self.is_redundant(cell)])}
        else:
            yield {"fixes": Fixer(self.clues, self.cells, self.width, self.budget).fixes(forced, found)}

    def find(self, cells: bytes, wanted: int = 1, seed: int = 0) -> list[bytes]:
        self.budget.check()
        return self.clues.search.find(cells, self.width, self.budget, wanted, seed)

    def places(self, cells: list[int]) -> tuple[Cell, ...]:
        return tuple(divmod(cell, self.width) for cell in sorted(cells))

    def forced(self, found: list[bytes]) -> bytes:
        """The board with all that the solutions share. Solutions met on the way are added to `found`."""
        board = self.clues.search.narrow(self.cells, self.width, self.budget) or self.cells
        for seed in range(1, RANDOM_SOLUTIONS + 1):
            found += self.find(board, seed=seed)
        seen = _union(*found)
        for cell in open_cells(board):
            if seen[cell].bit_count() > 1:
                continue
            if other := self.find(with_cell(board, cell, board[cell] & ~seen[cell]), seed=cell + 1):
                seen = _union(seen, other[0])
            else:
                board = with_cell(board, cell, seen[cell])
        return board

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


def _union(*boards: bytes) -> bytes:
    union = 0
    for board in boards:
        union |= int.from_bytes(board)
    return union.to_bytes(len(boards[0]))
