"""The rules of a Light Up as plain clauses for outside solvers, which docs/proofs.md sets out."""

import re
from collections.abc import Iterator
from itertools import combinations

from lampline.lightup.puzzle import BLOCK, BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.grid import beside
from lampline.proof.cnf import Clause, Encoding, Group, dimacs_codec


class PlainEncoding(Encoding):
    def __init__(self, puzzle: Puzzle) -> None:
        rows = puzzle.bare().grid
        self._cells, self._width = "".join(rows), puzzle.width
        self.cell_variables = len(self._cells)
        self.heading = [
            f"A Light Up, {puzzle.width} wide and {puzzle.height} high:",
            *rows,
            "Cells are numbered i from 0 in reading order. Variable i + 1 is a bulb on cell i.",
        ]

    def local_rules(self) -> Iterator[Group]:
        blocks = (cell for cell, symbol in enumerate(self._cells) if symbol in BLOCK + NUMBERS)
        lanes = self._lanes()
        yield Group("No bulb is on a block.", ([-cell - 1] for cell in blocks))
        yield Group(
            "No two bulbs see each other.",
            ([-one, -other] for lane in lanes for one, other in combinations(lane, 2)),
        )
        yield Group("Each white cell holds a bulb or sees one.", self._lit(lanes))
        yield Group("Each number has that many bulbs beside it.", self._numbers())

    def barring(self, solution: Grid) -> Clause:
        symbols = enumerate("".join(solution), 1)
        return [
            -variable if symbol == BULB else variable
            for variable, symbol in symbols
            if symbol in WHITE + BULB
        ]

    def _lanes(self) -> list[range]:
        """The variables of each run of white cells, across and down."""
        size, width = len(self._cells), self._width
        lines = [range(start, start + width) for start in range(0, size, width)]
        lines += [range(start, size, width) for start in range(width)]
        return [
            range(line.start + 1, line.stop + 1, line.step)[run.start() : run.end()]
            for line in lines
            for run in re.finditer(r"\.+", self._cells[line.start : line.stop : line.step])
        ]

    def _lit(self, lanes: list[range]) -> Iterator[Clause]:
        across: dict[int, range] = {}
        for lane in lanes:
            for variable in lane:
                if variable in across:
                    yield sorted({*across[variable], *lane})
                across[variable] = lane

    def _numbers(self) -> Iterator[Clause]:
        for cell, symbol in enumerate(self._cells):
            if symbol in NUMBERS:
                near = beside(cell, self._width, len(self._cells))
                spots, number = [other + 1 for other in near if self._cells[other] == WHITE], int(symbol)
                yield from ([-spot for spot in some] for some in combinations(spots, number + 1))
                # With too few neighbours, this is the empty clause.
                yield from combinations(spots, max(len(spots) - number + 1, 0))


DIMACS = dimacs_codec(PlainEncoding)
