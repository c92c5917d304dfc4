"""Light Up puzzles made to order: on new blocks, or around a pattern."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, get_args

from lampline._kernel.generate import make_lightup
from lampline.generate.batches import OrderMaker, Try
from lampline.generate.efforts import ROOMY_SHARE, USUAL_SHARE
from lampline.generate.plan import Size, with_levels
from lampline.lightup.numbering import (
    ALL_DIGITS,
    digit_bits,
    of_digits,
    tried,
)
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import listed, plural
from lampline.model.messages import named
from lampline.model.options import Range, checked
from lampline.model.steps import LEVELS
from lampline.runtime.budget import Budget

TECHNIQUES = with_levels(
    easy="lit-lane saturated-clue just-enough-room lonely-cell only-spot",
    medium="tight-diagonal diagonal-1-3 diagonal-pair would-leave-dark would-starve-clue",
    hard="shared-lanes one-cell-apart fish counting chain room-counting",
)

DIGITS_NEEDED = {
    "diagonal-1-3": ("1", "3"),
    "just-enough-room": ("1234",),
    "one-cell-apart": ("123",),
    **dict.fromkeys(["tight-diagonal", "diagonal-pair", "would-starve-clue", "shared-lanes"], ("123",)),
}
"""A technique needs a digit from each of its groups."""

HALF_TURN, LEFT_RIGHT, TOP_BOTTOM, QUARTER_TURNS = 1, 2, 4, 8
SYMMETRIES = {
    "half-turn": HALF_TURN,
    "none": 0,
    "mirror": LEFT_RIGHT,
    "four-mirror": HALF_TURN | LEFT_RIGHT | TOP_BOTTOM,
    "quarter-turn": HALF_TURN | QUARTER_TURNS,
}

Symmetry = Literal["half-turn", "none", "mirror", "four-mirror", "quarter-turn"]
Style = Literal["varied", "spaced", "random"]
Percentage = Annotated[float, Range(0, 100)]

STYLES = get_args(Style)
USUAL_BLOCKS, USUAL_SYMMETRY, USUAL_STYLE = 22, "half-turn", "varied"

FEW_BLOCKS, MOST_SPACED_BLOCKS, MANY_BLOCKS = 15, 25, 30
SMALL_AREA, LARGE_AREA = 49, 40_000
"""Past these, an order that fails is most likely failing for that reason."""

ROOMY_SIDE, MIDDLING_AREA = 10, 400


def orders(
    size: Size | None,
    technique: str | None,
    blocks: float | None,
    symmetry: str | None,
    style: str | None,
    digits: str | None,
    pattern: Puzzle | Sequence[str] | None,
    budget: Budget,
) -> tuple[Size | None, OrderMaker[Puzzle, Grid]]:
    """The size of the puzzles that these options of `generate` ask for, and the order for each."""
    bits = digit_bits(digits)
    if not all(bits & digit_bits(some) for some in DIGITS_NEEDED.get(str(technique), ())):
        raise BadInputError(f"{technique} needs numbers that are not among the digits {digits}")
    if pattern is None:
        blocks = checked("blocks", blocks, Percentage | None)
        symmetry = checked("symmetry", symmetry, Symmetry | None) or USUAL_SYMMETRY
        style = checked("style", style, Style | None) or USUAL_STYLE
        return size, partial(_order, blocks, symmetry, style, bits)
    for name, value in {"size": size, "blocks": blocks, "symmetry": symmetry, "style": style}.items():
        if value is not None:
            raise BadInputError(f"a pattern settles the {name}, so leave out " + named(name))
    from lampline.lightup.patterns import PatternOrder, pattern_cells

    drawn = Puzzle(pattern) if isinstance(pattern, Sequence) else pattern
    cells = pattern_cells(drawn, bits, budget)
    return (drawn.width, drawn.height), partial(PatternOrder, cells, bits)


def _order(
    percent: float | None, symmetry: str, style: str, digits: int, width: int, height: int, level: int
) -> Order:
    if symmetry == "quarter-turn" and width != height:
        raise BadInputError(f"quarter-turn symmetry needs a square board, and this one is {width}x{height}")
    if percent is None and style == "varied":
        return Order(width, height, level, None, symmetry, style, digits)
    percent = USUAL_BLOCKS if percent is None else percent
    blocks = block_count(width, height, percent, symmetry)
    if blocks == width * height:
        raise BadInputError(
            f"{percent:g}% blocks leave no white cell on {width}x{height}: ask for fewer blocks"
        )
    return Order(width, height, level, blocks, symmetry, style, digits)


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
    level: int
    blocks: int | None
    symmetry: str
    style: str
    digits: int

    @property
    def share(self) -> float:
        return USUAL_BLOCKS if self.blocks is None else 100 * self.blocks / (self.width * self.height)

    def attempt(self, seed: int, most_effort: int, budget: Budget) -> Try[Puzzle, Grid]:
        look = -1 if self.blocks is None else self.blocks, SYMMETRIES[self.symmetry], STYLES.index(self.style)
        order, share = (self.width, self.height, *look, self.digits, self.level), self._share_of_effort()
        if LEVELS[self.level] != "extreme":
            return tried(
                self.width, self.level, share, *make_lightup(*order, seed, int(most_effort * share), budget)
            )
        from random import Random

        from lampline.lightup.hardening import Hardener

        hardener = Hardener(self.width, self.digits, Random(seed), budget)
        made = hardener.puzzle(
            lambda seed, effort: make_lightup(*order, seed, effort, budget), int(most_effort * share)
        )
        # An extreme puzzle is sure to come, but not one with a rare technique. If dropped, it counts in full.
        if made[0] and self.width * self.height <= MIDDLING_AREA:
            share = min(share, 1)
        return tried(self.width, self.level, share, *made)

    def _share_of_effort(self) -> float:
        """An ordinary order on a board with room can be met, so a long search is only bad luck."""
        is_ordinary = self.digits == ALL_DIGITS and FEW_BLOCKS <= self.share <= MOST_SPACED_BLOCKS
        if (
            is_ordinary
            and min(self.width, self.height) >= ROOMY_SIDE
            and self.width * self.height <= LARGE_AREA
        ):
            return ROOMY_SHARE
        return 1 if self.width * self.height > LARGE_AREA else USUAL_SHARE

    def describe(self) -> str:
        spaced = "spaced " * (self.style == "spaced")
        blocks = "" if self.blocks is None else f" with {plural(self.blocks, f'{spaced}block')}"
        symmetry = "" if self.symmetry == "none" else f" in {self.symmetry} symmetry"
        size = f"{self.width}x{self.height}"
        return f"{LEVELS[self.level]} {size} puzzle{of_digits(self.digits)}{blocks}{symmetry}"

    def advice(self) -> str:
        area, share = self.width * self.height, self.share
        changes = [
            ("more digits", self.digits != ALL_DIGITS),
            ("a larger size", area < SMALL_AREA),
            ("a smaller size", area > LARGE_AREA or (self.digits != ALL_DIGITS and area > 2 * SMALL_AREA)),
            ("more blocks", share < FEW_BLOCKS),
            ("fewer blocks", share > MANY_BLOCKS or (self.style == "spaced" and share > MOST_SPACED_BLOCKS)),
            ("an easier grade", self.level > 0 and FEW_BLOCKS <= share <= MANY_BLOCKS * 2),
            ("no symmetry", self.symmetry != "none" and area < SMALL_AREA),
        ]
        return "try " + listed([change for change, helps in changes if helps] or ["another size"], "or")
