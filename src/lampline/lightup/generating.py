"""Light Up puzzles made to order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from lampline._kernel.generate import make_lightup
from lampline.explain.scoring import score
from lampline.generate.batches import Try, batch, canonical_form
from lampline.generate.plan import USUAL_SIDE, Size, planned, with_levels
from lampline.lightup.cells import to_solution
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import listed, plural
from lampline.model.steps import LEVELS, Generated
from lampline.runtime.budget import Budget

if TYPE_CHECKING:
    from concurrent.futures import Executor

TECHNIQUES = with_levels(
    easy="lit-lane saturated-clue just-enough-room lonely-cell only-spot",
    medium="tight-diagonal diagonal-1-3 diagonal-pair would-leave-dark would-starve-clue",
    hard="shared-lanes one-cell-apart fish counting chain room-counting",
)

HALF_TURN, LEFT_RIGHT, TOP_BOTTOM, QUARTER_TURNS = 1, 2, 4, 8
SYMMETRIES = {
    "half-turn": HALF_TURN,
    "none": 0,
    "mirror": LEFT_RIGHT,
    "four-mirror": HALF_TURN | LEFT_RIGHT | TOP_BOTTOM,
    "quarter-turn": HALF_TURN | QUARTER_TURNS,
}

USUAL_BLOCKS, USUAL_SYMMETRY = 22, "half-turn"

FEW_BLOCKS, MANY_BLOCKS, SMALL_AREA, LARGE_AREA = 15, 30, 49, 40_000
"""Past these, an order that fails is most likely failing for that reason."""


def generate(
    *,
    size: Size = USUAL_SIDE,
    grade: str | None = None,
    technique: str | None = None,
    count: int = 1,
    seed: int | None = None,
    blocks: float = USUAL_BLOCKS,
    symmetry: str = USUAL_SYMMETRY,
    executor: Executor | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Iterator[Generated[Puzzle, Grid]]:
    """Different puzzles with one solution each.

    `size` is a side, or width and height; `blocks` is a percentage. An order that cannot be met is never
    loosened: it raises `LimitError`, which says what to change.
    """
    order_for = partial(_order, blocks=blocks, symmetry=symmetry)
    plan = planned(size, grade, count, technique, TECHNIQUES)
    return batch(order_for, plan, seed, executor, Budget(time_limit, memory_limit))


def _order(width: int, height: int, level: int, blocks: float, symmetry: str) -> Order:
    if symmetry not in SYMMETRIES:
        raise BadInputError(f"the symmetry is one of {', '.join(SYMMETRIES)}, not {symmetry!r}")
    if symmetry == "quarter-turn" and width != height:
        raise BadInputError(f"quarter-turn symmetry needs a square board, and this one is {width}x{height}")
    if not isinstance(blocks, int | float) or not 0 <= blocks <= 100:
        raise BadInputError(f"the share of blocks is a percentage from 0 to 100, not {blocks!r}")
    number = block_count(width, height, blocks, symmetry)
    if number == width * height:
        raise BadInputError(
            f"{blocks:g}% blocks leave no white cell on {width}x{height}: ask for fewer blocks"
        )
    return Order(width, height, number, symmetry, level)


def block_count(width: int, height: int, percent: float, symmetry: str) -> int:
    """The number nearest to the share that the symmetry allows. A block comes with all its images."""
    has_centre = width % 2 and height % 2
    group = {
        "half-turn": 2,
        "none": 1,
        "mirror": 1 if width % 2 else 2,
        "four-mirror": 2 if width % 2 or height % 2 else 4,
        "quarter-turn": 4,
    }[symmetry]
    wanted = width * height * percent / 100
    near = range(max(int(wanted) - 3, 0), min(int(wanted) + 4, width * height) + 1)
    return min((number for number in near if number % group <= has_centre), key=lambda n: abs(n - wanted))


@dataclass(frozen=True)
class Order:
    width: int
    height: int
    blocks: int
    symmetry: str
    level: int

    def attempt(self, seed: int, most_effort: int, budget: Budget) -> Try[Puzzle, Grid]:
        shape = self.width, self.height, self.blocks, SYMMETRIES[self.symmetry]
        cells, solution, tally, effort = make_lightup(*shape, self.level, seed, most_effort, budget)
        if not cells:
            return Try(None, effort)
        puzzle = Puzzle(to_solution(cells, self.width))
        made = Generated(puzzle, to_solution(solution, self.width), LEVELS[self.level], score(tally))
        return Try(made, effort, canonical_form(cells, self.width), tally)

    def describe(self) -> str:
        symmetry = "" if self.symmetry == "none" else f" in {self.symmetry} symmetry"
        blocks = plural(self.blocks, "block")
        return f"{LEVELS[self.level]} {self.width}x{self.height} puzzle with {blocks}{symmetry}"

    def advice(self) -> str:
        area = self.width * self.height
        share = 100 * self.blocks / area
        changes = [
            ("a larger size", area < SMALL_AREA),
            ("a smaller size", area > LARGE_AREA),
            ("more blocks", share < FEW_BLOCKS),
            ("fewer blocks", share > MANY_BLOCKS),
            ("an easier grade", self.level > 0 and share >= FEW_BLOCKS),
            ("no symmetry", self.symmetry != "none" and area < SMALL_AREA),
        ]
        return "try " + listed([change for change, helps in changes if helps] or ["another size"], "or")
