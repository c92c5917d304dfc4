"""Solving by human techniques.

A literal is `2 * variable + value`. In Light Up a variable is a cell, true for a bulb. In a meander it is
`4 * cell + slot`: slots 0 and 1 are the links to the east and south, and slot 2 is true for 7, false for 8.
A level is an index into `LEVELS`.
"""

from typing import Any, Literal

from lampline.runtime.budget import Budget

_Tally = list[tuple[str, int, int, int]]

class Deducer:
    """A solving path from a position that has a solution. After an exception it is of no more use."""

    @staticmethod
    def for_lightup(cells: bytes, width: int, budget: Budget, /) -> Deducer: ...
    @staticmethod
    def for_meander(cells: bytes, width: int, doubles: bool, budget: Budget, /) -> Deducer:
        """A cell with more than one tile counts as unknown."""

    def give(self, literal: int, /) -> None:
        """Settle a variable without a reason, unless it is settled."""

    def teach(
        self, witness: bytes, forced: bytes, pause: bool, /
    ) -> Literal["solved", "paused", "nothing-forced", "out-of-reach"]:
        """Add moves, easiest first; with `pause`, those for a hint, and only until one is not obvious.

        `witness` has the symbols of some solutions. Nested what-ifs aim at what `forced` rules out.
        """

    def solve(self, solution: bytes, level: int, /) -> bool:
        """Like `teach` up to a level, with one solution. It soon gives up on a long nested what-if."""

    def resistance(self, solution: bytes, /) -> int | None:
        """How near a puzzle with one solution is to being extreme, or None if it is. It leaves no path."""

    def effort(self) -> int:
        """All the work so far, in units of some ten nanoseconds."""

    def levels(self) -> list[int]:
        """The level of each move, other than those that give a clue."""

    def cells(self) -> bytes:
        """The position after all moves so far."""

    def moves(self) -> int: ...
    def step(self, move: int, /) -> tuple[Any, ...]:
        """The fields of a `Move`."""

    def tally(self) -> _Tally:
        """Technique, level and size, with the number of such moves."""
