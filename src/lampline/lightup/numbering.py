"""What all ways of numbering a Light Up's blocks share, and numbers that mend a loose puzzle."""

from collections.abc import Iterator

from lampline._kernel.generate import number_lightup
from lampline.explain.scoring import Tally, score
from lampline.generate.batches import Try
from lampline.generate.efforts import FIXES_PER_PAIR_OF_BLOCKS, MOST_FOR_FIXES, MOST_NUMBERINGS
from lampline.lightup.cells import BLOCK_BIT, to_solution
from lampline.lightup.puzzle import NUMBERS, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import listed
from lampline.model.steps import LEVELS, Generated
from lampline.runtime.budget import Budget

ALL_DIGITS = 0b11111
"""A bit for each number."""


def digit_bits(digits: str | None) -> int:
    wanted = set(NUMBERS if digits is None else str(digits)) - set(", ")
    if not wanted or not wanted.issubset(NUMBERS):
        raise BadInputError(f"the digits are some of 0 to 4, such as 12, not {digits!r}")
    return sum(1 << int(digit) for digit in wanted)


def of_digits(digits: int) -> str:
    names = [f"{number}s" for number in NUMBERS if digits >> int(number) & 1]
    return "" if digits == ALL_DIGITS else f" of {listed(names)}"


def tried(
    width: int, level: int, share: float, cells: bytes, solution: bytes, tally: Tally, effort: int
) -> Try[Puzzle, Grid]:
    effort = int(effort / share)
    if not cells:
        return Try(None, effort)
    puzzle = Puzzle(to_solution(cells, width))
    made = Generated(puzzle, to_solution(solution, width), LEVELS[level], score(tally))
    return Try(made, effort, tally)


def numberings(cells: bytes, width: int, budget: Budget) -> Iterator[dict[int, int]]:
    """Some ways to leave one solution by numbering plain blocks. It soon gives up, which proves nothing."""
    effort = min(MOST_FOR_FIXES, FIXES_PER_PAIR_OF_BLOCKS * cells.count(BLOCK_BIT) ** 2)
    for seed in range(MOST_NUMBERINGS if effort else 0):
        puzzle, _, _, spent = number_lightup(
            cells, width, ALL_DIGITS, 0, LEVELS.index("expert"), seed, effort, budget
        )
        if not puzzle:
            return
        yield {cell: symbol for cell, symbol in enumerate(puzzle) if symbol != cells[cell]}
        effort -= spent
