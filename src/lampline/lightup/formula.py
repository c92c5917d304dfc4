"""A narrowed Light Up board as clauses: a variable for each open cell, and one for each lane's bulb."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from lampline._kernel.search import lightup_likely_bulbs
from lampline.lightup.cells import BULB_BIT, EMPTY_BIT, OPEN, ZERO_BIT
from lampline.model.grid import beside
from lampline.runtime.budget import Budget
from lampline.solve.sat import Clause, Objective

GROUP_SIZE = 5
"""A longer lane is cut into groups, since "at most one" takes a clause for each pair."""

_OPEN_CELL = re.compile(b"\x03")
_LANE = re.compile(b"[\x01-\x03]+")


class Formula:
    """It relies on propagation: no open cell is lit, and a rule with no open cell holds."""

    def __init__(self, cells: bytes, width: int, budget: Budget) -> None:
        self._cells, self._width, self._budget = cells, width, budget
        self._variable = {match.start(): number for number, match in enumerate(_OPEN_CELL.finditer(cells), 1)}
        self.variable_count = len(self._variable)
        self._groups: list[tuple[int, list[int]]] = []
        self._lanes: list[int] = []
        self._lighters: dict[int, list[int]] = {}
        lit: list[range] = []
        for lane in self._each_lane():
            budget.check()
            if BULB_BIT in cells[lane.start : lane.stop : lane.step]:
                lit.append(lane)
            elif spots := [self._variable[cell] for cell in lane if cells[cell] == OPEN]:
                self._lanes.append(self._any_of(spots))
                for cell in lane:
                    self._lighters.setdefault(cell, []).append(self._lanes[-1])
        for lane in lit:
            for cell in lane:
                self._lighters.pop(cell, None)

    def _each_lane(self) -> Iterator[range]:
        size, width = len(self._cells), self._width
        rows = [range(start, start + width) for start in range(0, size, width)]
        for line in rows + [range(start, size, width) for start in range(width)]:
            for run in _LANE.finditer(self._cells[line.start : line.stop : line.step]):
                yield line[run.start() : run.end()]

    def _any_of(self, spots: list[int]) -> int:
        """A variable that holds if one of the spots does, of which at most one may."""
        while len(spots) > 1:
            groups = [spots[start : start + GROUP_SIZE] for start in range(0, len(spots), GROUP_SIZE)]
            spots = [self._name(group) for group in groups]
        return spots[0]

    def _name(self, group: list[int]) -> int:
        if len(group) == 1:
            return group[0]
        self.variable_count += 1
        self._groups.append((self.variable_count, group))
        return self.variable_count

    def clauses(self) -> Iterator[Clause]:
        for name, group in self._groups:
            yield [-name, *group]
            yield from ([name, -spot] for spot in group)
            yield from ([-spot, -other] for spot, other in combinations(group, 2))
        yield from self._lighters.values()
        for clue in sorted({near for cell in self._variable for near in self._around(cell)}):
            if self._cells[clue] >= ZERO_BIT:
                yield from self._clue_clauses(clue)

    def _around(self, cell: int) -> list[int]:
        return beside(cell, self._width, len(self._cells))

    def _clue_clauses(self, clue: int) -> Iterator[Clause]:
        near = self._around(clue)
        spots = [self._variable[cell] for cell in near if cell in self._variable]
        number = self._cells[clue].bit_length() - ZERO_BIT.bit_length()
        missing = number - sum(self._cells[cell] == BULB_BIT for cell in near)
        yield from ([-spot for spot in group] for group in combinations(spots, missing + 1))
        yield from combinations(spots, len(spots) - missing + 1)

    def judge(self, model: Sequence[int], keeps_count: bool = False) -> tuple[bytes, Sequence[Clause]]:
        solution = bytearray(self._cells)
        for cell, literal in zip(self._variable, model, strict=False):
            solution[cell] = BULB_BIT if literal > 0 else EMPTY_BIT
        return bytes(solution), ()

    def guess(self) -> list[int]:
        bulbs = set(lightup_likely_bulbs(self._cells, self._width, self._budget))
        return [variable if cell in bulbs else -variable for cell, variable in self._variable.items()]

    def twin(self, solution: bytes) -> None:
        return None

    def literals(self, solution: bytes) -> list[int]:
        return [variable for cell, variable in self._variable.items() if solution[cell] == BULB_BIT]

    def objectives(self) -> list[Objective]:
        """Each bulb is in two lanes. Counting lanes, not cells, gives far smaller cores."""
        return [Objective(self._lanes, step=0.5)]
