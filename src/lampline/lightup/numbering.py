"""Numbers for Light Up blocks that are already drawn: a pattern to fill, or a loose puzzle to mend."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from lampline._kernel.generate import has_hooked_cross, number_lightup
from lampline.explain.scoring import Tally, score
from lampline.generate.batches import Try
from lampline.lightup.cells import BLOCK_BIT, OPEN, to_cells, to_solution
from lampline.lightup.puzzle import NUMBERS, Grid, Puzzle
from lampline.model.errors import BadInputError, LimitError
from lampline.model.grid import cell_name, cell_names, listed
from lampline.model.steps import LEVELS, Generated
from lampline.runtime.budget import Budget

ALL_DIGITS = 0b11111
"""A bit for each number."""

USUAL_PATIENCE = 0.5
"""The share of a batch's effort that Light Up takes, since its units of effort are the slower."""

EFFORT_OF_A_GLANCE, GLANCE_PER_CELL = 12_000_000, 200_000
"""What a pattern that failed gets at each other grade."""

EFFORT_OF_A_FIX, EFFORT_PER_BLOCK, MOST_FIXES = 12_000_000, 8_000, 3


def digit_bits(digits: str | None) -> int:
    wanted = set(NUMBERS if digits is None else str(digits)) - set(", ")
    if not wanted or not wanted.issubset(NUMBERS):
        raise BadInputError(f"the digits are some of 0 to 4, such as 12, not {digits!r}")
    return sum(1 << int(digit) for digit in wanted)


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
    if pattern.cells_with(NUMBERS):
        from lampline.lightup.solving import SEARCH

        if not SEARCH.find(cells, pattern.width, budget):
            raise LimitError("the pattern holds no puzzle, since its numbers clash: analyze it to see which")
    return cells


@dataclass(frozen=True)
class PatternOrder:
    cells: bytes
    digits: int
    width: int
    height: int
    level: int

    def attempt(self, seed: int, most_effort: int, budget: Budget) -> Try[Puzzle, Grid]:
        made = self._numbered(self.level, seed, int(most_effort * USUAL_PATIENCE), budget)
        return tried(self.width, self.level, USUAL_PATIENCE, *made)

    def _numbered(
        self, level: int, seed: int, effort: int, budget: Budget
    ) -> tuple[bytes, bytes, Tally, int]:
        return number_lightup(self.cells, self.width, self.digits, level, level, seed, effort, budget)

    def describe(self) -> str:
        return f"{LEVELS[self.level]} puzzle{of_digits(self.digits)} on this pattern"

    def advice(self) -> str:
        """It looks at every other grade, to say what the pattern does hold."""
        effort = min(EFFORT_OF_A_GLANCE, GLANCE_PER_CELL * len(self.cells))
        glances = []
        with suppress(LimitError):  # What was seen in time is still worth telling.
            for level in range(len(LEVELS)):
                glances.append(self._numbered(level, 1, effort, Budget()))
        grades = [name for name, (cells, *_) in zip(LEVELS, glances, strict=False) if cells]
        if others := [name for name in grades if name != LEVELS[self.level]]:
            return f"try a grade that was found on it: {listed(others, 'or')}"
        if grades:
            return "try another seed"
        nearest = min(
            (near for _, near, *_ in glances if near), key=lambda near: near.count(OPEN), default=b""
        )
        if unsettled := [divmod(cell, self.width) for cell, symbols in enumerate(nearest) if symbols == OPEN]:
            digits = "allow more digits, or " * (self.digits != ALL_DIGITS)
            places = cell_names(unsettled, most=12)
            return f"{digits}add blocks among the cells that the best numbering left unsettled: {places}"
        return "change its blocks or numbers"


def of_digits(digits: int) -> str:
    names = [f"{number}s" for number in NUMBERS if digits >> int(number) & 1]
    return "" if digits == ALL_DIGITS else f" of {listed(names)}"


def tried(
    width: int, level: int, patience: float, cells: bytes, solution: bytes, tally: Tally, effort: int
) -> Try[Puzzle, Grid]:
    effort = int(effort / patience)
    if not cells:
        return Try(None, effort)
    puzzle = Puzzle(to_solution(cells, width))
    made = Generated(puzzle, to_solution(solution, width), LEVELS[level], score(tally))
    return Try(made, effort, tally)


def numberings(cells: bytes, width: int, budget: Budget) -> Iterator[dict[int, int]]:
    """Some ways to leave one solution by numbering plain blocks. It soon gives up, which proves nothing."""
    effort = min(EFFORT_OF_A_FIX, EFFORT_PER_BLOCK * cells.count(BLOCK_BIT) ** 2)
    for seed in range(MOST_FIXES if effort else 0):
        puzzle, _, _, spent = number_lightup(
            cells, width, ALL_DIGITS, 0, LEVELS.index("expert"), seed, effort, budget
        )
        if not puzzle:
            return
        yield {cell: symbol for cell, symbol in enumerate(puzzle) if symbol != cells[cell]}
        effort -= spent
