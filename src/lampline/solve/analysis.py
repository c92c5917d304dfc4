"""The setter's report, for either kind."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Generic

from lampline.model.errors import LimitError
from lampline.model.grid import Cell, Edit
from lampline.model.puzzle import GridT
from lampline.model.report import Report
from lampline.runtime import progress
from lampline.solve.backbone import Backbone
from lampline.solve.clash import clashes
from lampline.solve.clues import Changes, Clues
from lampline.solve.goals import STATUS_BY_COUNT
from lampline.solve.search import open_cells

BYTES_PER_CELL = 300
"""For the report itself, which may name every cell."""


class Analysis(Generic[GridT]):
    def __init__(
        self,
        clues: Clues,
        to_solution: Callable[[bytes, int], GridT],
        to_position: Callable[[bytes, int], GridT],
    ) -> None:
        self._clues, self._to_solution, self._to_position = clues, to_solution, to_position
        self._width = clues.width
        self._report: Report[GridT] = Report("unknown")
        self._partial: Callable[[], Report[GridT] | None] = lambda: None

    def report(self) -> Report[GridT]:
        try:
            self._run()
        except LimitError as error:
            self._report = replace(self._report, partial=self._partial(), limit=str(error))
            del self._partial  # Its cycle would keep the oracle's memory from the next puzzle.
        return self._report

    def _know(self, report: Report[GridT]) -> None:
        self._report, self._partial = report, lambda: None
        progress.preview(report)

    def _run(self) -> None:
        clues = self._clues
        clues.budget.reserve(BYTES_PER_CELL * len(clues.cells))
        found = clues.find(clues.cells, 2)
        grids = tuple(self._to_solution(solution, self._width) for solution in found)
        self._know(Report(STATUS_BY_COUNT[len(found)], solutions=grids or None))
        if len(found) == 1:
            self._know(replace(self._report, forced=self._to_position(found[0], self._width), doubtful=()))
            self._find_redundant(found[0])
        elif found:
            self._find_fixes(clues.fixes(self._find_backbone(found), found))
        else:
            self._find_fixes(clues.corrections(self._find_clash()))

    def _find_clash(self) -> list[int]:
        clash = self._clues.given()
        self._partial = lambda: Report("none", clash=self._places(clash))
        for clash in clashes(self._clues):  # noqa: B007
            progress.preview(replace(self._report, partial=self._partial()))
        cause = None if clash else self._clues.fault_of_shape()
        self._know(replace(self._report, clash=self._places(clash), cause=cause))
        return clash

    def _find_redundant(self, solution: bytes) -> None:
        spare: list[int] = []
        self._partial = lambda: Report("unique", redundant=self._places(spare))
        for cell in self._clues.redundant(solution):
            spare.append(cell)
        self._know(replace(self._report, redundant=self._places(spare)))

    def _find_backbone(self, found: list[bytes]) -> bytes:
        clues = self._clues
        backbone = Backbone(clues.search, clues.cells, self._width, found, clues.budget)
        self._partial = lambda: self._with_backbone(
            Report("multiple"), bytes(backbone.board), backbone.doubtful
        )
        forced = backbone.complete()
        self._know(self._with_backbone(self._report, forced, open_cells(forced)))
        return forced

    def _with_backbone(self, report: Report[GridT], forced: bytes, doubtful: Iterable[int]) -> Report[GridT]:
        return replace(report, forced=self._to_position(forced, self._width), doubtful=self._places(doubtful))

    def _find_fixes(self, source: Iterable[Changes]) -> None:
        fixes: list[Changes] = []
        self._partial = lambda: Report(self._report.status, fixes=self._edits(fixes))
        for fix in source:
            fixes.append(fix)
        self._know(
            replace(self._report, fixes=self._edits(fixes) if fixes or self._report.doubtful else None)
        )

    def _edits(self, fixes: list[Changes]) -> tuple[tuple[Edit, ...], ...]:
        value = self._clues.value
        edits = {
            tuple((*divmod(cell, self._width), value(fix[cell])) for cell in sorted(fix)) for fix in fixes
        }
        return tuple(sorted(edits, key=lambda fix: (len(fix), fix)))

    def _places(self, cells: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(divmod(cell, self._width) for cell in sorted(cells))
