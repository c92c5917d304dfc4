"""A clash is a minimal unsatisfiable core of the clues. It is found by deleting ever shorter runs of them.

A board that has lost most of its clues can be far harder to refute than the whole. So hard cases wait: the
clue in question has often gone by the time that they come up again.
"""

from collections.abc import Iterator

from lampline.model.grid import cell_names
from lampline.solve import efforts
from lampline.solve.clues import Clues
from lampline.solve.inquiry import Inquiry

MOST_NAMED = 24


def clashes(clues: Clues, passes: tuple[int, ...] = efforts.CLASH_PASSES) -> Iterator[list[int]]:
    """Yield ever smaller sets of clues that have no solution together. By default the last is minimal."""
    cleared, given = clues.cleared(), clues.given()
    if not given or not (found := clues.find(cleared)):
        yield []
        return
    core = _Core(clues, clues.inquiry(cleared, given, found[0]), given)
    yield core.cells
    run = len(core.cells)
    while not core.is_from_a_proof and (run := min(run, len(core.cells)) // 2) > 1:
        yield from core.without_runs(run, efforts.CLASH_PASSES[0])
    for effort in passes:
        yield from core.without_runs(1, effort)


def why_unsolvable(clues: Clues, noun: str = "clue") -> str:
    """Why a board has no solution, as a clause. It makes no long search for the smallest clash."""
    *_, clash = clashes(clues, efforts.CLASH_PASSES[:2])
    places = cell_names([divmod(cell, clues.width) for cell in sorted(clash)], MOST_NAMED)
    if clash[1:]:
        return f"the {noun}s on {places} cannot all hold"
    return f"the {noun} on {places} cannot hold" if clash else clues.fault_of_shape()


class _Core:
    def __init__(self, clues: Clues, inquiry: Inquiry, cells: list[int]) -> None:
        self._clues, self._inquiry = clues, inquiry
        self._needed: set[int] = set()
        self.is_from_a_proof = False
        """Most clues that a proof rests on are needed, so that deleting runs of them is in vain."""
        self.cells = sorted(cells, key=self._z_order)
        with inquiry.supposing(self._clues_on(cells)):
            if inquiry.oracle.solve(inquiry.fair_effort) is False:
                self._keep_proof()

    def without_runs(self, length: int, effort: int) -> Iterator[list[int]]:
        cells = [cell for cell in self.cells if cell not in self._needed]
        for start in range(0, len(cells), length):
            if run := set(cells[start : start + length]).intersection(self.cells):
                rest = [cell for cell in self.cells if cell not in run]
                with self._inquiry.supposing(self._clues_on(rest)):
                    is_solvable = self._is_solvable(rest, effort)
                if is_solvable is False:
                    yield self.cells
                elif is_solvable and len(run) == 1:
                    self._needed |= run

    def _is_solvable(self, cells: list[int], effort: int) -> bool | None:
        """Whether the clues in force, on these cells, have a solution. If not, shrink the core to them."""
        clues, oracle = self._clues, self._inquiry.oracle
        if (answer := oracle.solve(effort + efforts.CLASH_PER_CELL * len(clues.cells))) is not None:
            oracle.adopt() if answer else self._keep_proof()
            return answer
        board = bytes(self._inquiry.board)
        found, rest = clues.search.attempt(board, clues.width, False, 0, clues.budget)
        if rest is not None and effort < efforts.CLASH_PASSES[-1]:
            return None
        found = found if rest is None else clues.find(rest)
        oracle.refer_to(found[0], False) if found else self._keep(cells)
        return bool(found)

    def _keep_proof(self) -> None:
        self._keep(self._inquiry.oracle.core())
        self.is_from_a_proof = True

    def _keep(self, cells: list[int]) -> None:
        self.cells = list(filter(set(cells).__contains__, self.cells))

    def _clues_on(self, cells: list[int]) -> list[tuple[int, int]]:
        return [(cell, self._clues.cells[cell]) for cell in cells]

    def _z_order(self, cell: int) -> int:
        """A cell's place along the Z-order curve, which keeps a run of clues close together."""
        row, column = divmod(cell, self._clues.width)
        return int(f"{row:b}", 4) * 2 + int(f"{column:b}", 4)
