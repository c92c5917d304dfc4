"""A narrowed Light Up board for SAT. The clauses are the kernel's, which the oracle uses too."""

import re
from collections.abc import Iterator, Sequence

from lampline._kernel.search import lightup_clauses
from lampline.lightup.cells import BULB_BIT, EMPTY_BIT, OPEN
from lampline.runtime.budget import Budget
from lampline.solve.sat import TRUE, Clause, Options

_OPEN_CELL = re.compile(bytes([OPEN]))


class Formula:
    # Local search finds most solutions, so what is left for SAT is mostly to be refuted. Plain CDCL
    # with few learnt clauses does that soonest, since probing has left little to simplify.
    options: Options = (
        ("stabilize", 0),
        ("lucky", 0),
        ("preprocesslight", 0),
        ("inprocessing", 0),
        ("chrono", 0),
        ("otfs", 0),
        ("reducetarget", 90),
    )

    def __init__(self, cells: bytes, width: int, budget: Budget) -> None:
        self._cells = cells
        self._open_cells = [match.start() for match in _OPEN_CELL.finditer(cells)]
        self.variable_count, self._clauses = lightup_clauses(cells, width, budget)

    def clauses(self) -> Iterator[Clause]:
        numbers, end = memoryview(self._clauses).cast("i"), 0
        while end < len(numbers):
            start, end = end + 1, end + 1 + numbers[end]
            yield numbers[start:end]

    def judge(self, model: Sequence[int]) -> tuple[bytes, Sequence[Clause]]:
        solution = bytearray(self._cells)
        for cell, literal in zip(self._open_cells, model[TRUE:], strict=False):
            solution[cell] = BULB_BIT if literal > 0 else EMPTY_BIT
        return bytes(solution), ()

    def twin(self, solution: bytes) -> None:
        return None

    def literals(self, solution: bytes) -> list[int]:
        return [
            number for number, cell in enumerate(self._open_cells, TRUE + 1) if solution[cell] == BULB_BIT
        ]
