"""Light Up puzzles on blocks that are already drawn, and what to change where there is none."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from lampline._kernel.generate import has_hooked_cross, number_lightup
from lampline.generate.batches import Made, Try
from lampline.generate.efforts import GLANCE_PER_CELL, MOST_FOR_A_GLANCE, USUAL_SHARE
from lampline.lightup.analysis import Numbers
from lampline.lightup.cells import OPEN, to_cells
from lampline.lightup.hardening import Hardener
from lampline.lightup.numbering import ALL_DIGITS, of_digits, tried
from lampline.lightup.puzzle import NUMBERS, Grid, Puzzle
from lampline.model.errors import BadInputError, LimitError
from lampline.model.grid import cell_name, cell_names, listed
from lampline.model.steps import LEVELS
from lampline.runtime.budget import Budget
from lampline.solve.clash import why_unsolvable


def pattern_cells(pattern: Puzzle, digits: int, budget: Budget) -> bytes:
    cells = to_cells(pattern)
    for row, column in pattern.cells_with(NUMBERS):
        if not digits >> int(number := pattern.grid[row][column]) & 1:
            place = cell_name((row, column))
            raise BadInputError(f"the pattern has a {number} on {place}, which is not among the digits")
    if OPEN not in cells:
        raise BadInputError("the pattern has no white cell")
    if has_hooked_cross(cells, pattern.width):
        raise BadInputError("the pattern's blocks form a hooked cross: move one of its hooks")
    if pattern.cells_with(NUMBERS) and not (numbers := Numbers(cells, pattern.width, budget)).find(cells):
        why = why_unsolvable(numbers, "number")
        raise LimitError(f"the pattern holds no puzzle, since the numbers already there clash: {why}")
    return cells


@dataclass(frozen=True)
class PatternOrder:
    cells: bytes
    digits: int
    width: int
    height: int
    level: int

    def attempt(self, seed: int, most_effort: int, budget: Budget) -> Try[Puzzle, Grid]:
        made = self._numbered(seed, int(most_effort * USUAL_SHARE), budget)
        return tried(self.width, self.level, USUAL_SHARE, *made)

    def describe(self) -> str:
        return f"{LEVELS[self.level]} puzzle{of_digits(self.digits)} on this pattern"

    def advice(self) -> str:
        """It looks at every grade, with and without the pattern's numbers, to say what the pattern holds."""
        blocks = replace(self, cells=Numbers(self.cells, self.width, Budget()).cleared())
        is_freed = blocks != self and any(cells for cells, *_ in blocks._glances([self.level]))
        glances = list(self._glances(range(len(LEVELS))))
        grades = [name for name, (cells, *_) in zip(LEVELS, glances, strict=False) if cells]
        if LEVELS[self.level] in grades:
            return "try another seed"
        other_grade = f"try a grade that was found on it: {listed(grades, 'or')}" if grades else ""
        if is_freed:
            remedy = "remove some or all of the numbers that are already there, since they are the obstacle"
            return remedy + (other_grade and f"; or {other_grade}")
        return other_grade or self._where_to_add_blocks(glances)

    def _numbered(self, seed: int, most_effort: int, budget: Budget) -> Made:
        def numbered(seed: int, effort: int) -> Made:
            levels = self.level, self.level
            return number_lightup(self.cells, self.width, self.digits, *levels, seed, effort, budget)

        if LEVELS[self.level] != "extreme":
            return numbered(seed, most_effort)
        return Hardener(self.width, self.digits, Random(seed), budget, self.cells).puzzle(
            numbered, most_effort
        )

    def _glances(self, levels: range | list[int]) -> Iterator[Made]:
        effort = min(MOST_FOR_A_GLANCE, GLANCE_PER_CELL * len(self.cells))
        with suppress(LimitError):  # What was seen in time is still worth telling.
            for level in levels:
                yield replace(self, level=level)._numbered(1, effort, Budget())

    def _where_to_add_blocks(self, glances: list[Made]) -> str:
        nearest = min(
            (near for _, near, *_ in glances if near), key=lambda near: near.count(OPEN), default=b""
        )
        if unsettled := [divmod(cell, self.width) for cell, symbols in enumerate(nearest) if symbols == OPEN]:
            digits = "allow more digits, or " * (self.digits != ALL_DIGITS)
            places = cell_names(unsettled, most=12)
            return f"{digits}add blocks among the cells that the best numbering left unsettled: {places}"
        return "change its blocks or numbers"
