from collections.abc import Sequence

from lampline.runtime.budget import Budget

class Oracle:
    """Answers questions about one board by repairing a known solution, the *reference*.

    A clue is a cell and one of the symbols that the board allows it. An answer is None once the effort is
    spent, which is counted in units of some ten nanoseconds. After a `LimitError`, only `solution` is of use.
    """

    def refer_to(self, solution: bytes, is_exact: bool, /) -> None:
        """Call it first, with a solution that meets the clues in force.

        Unless it is to be exact, the choice of 7 or 8 is left open, which makes most repairs far quicker.
        """

    def push(self, clues: Sequence[tuple[int, int]], /) -> None:
        """Put these clues in force, and any that are given from now on, until `pop`."""

    def pop(self) -> None: ...
    def give(self, cell: int, symbol: int, /) -> None: ...
    def solve(self, effort: int, /) -> bool | None:
        """Whether some solution meets the clues in force."""

    def allows(self, cell: int, symbol: int, effort: int, /) -> bool | None:
        """Whether one of those has this symbol."""

    def can_differ(self, cell: int, effort: int, /) -> bool | None:
        """Whether one of those differs from the reference at this cell."""

    def consequences(self, cell: int, symbol: int, /) -> int:
        """How many facts follow at once from this clue: none if it is plainly true, or plainly false."""

    def changed(self) -> list[int]:
        """After a yes: cells at which that solution differs from the reference, but for a swap of 7 and 8."""

    def adopt(self) -> None:
        """After a yes: make that solution the reference."""

    def core(self) -> list[int]:
        """After a no from `solve`: the cells of some pushed clues that are enough for it."""

    def symbol(self, cell: int, /) -> int:
        """In the reference."""

    def solution(self) -> bytes:
        """The reference."""

class CoreGuided:
    """Improves a solution toward the fewest or the most, and proves how far that can go."""

    def advance(self, shrinking: int, budget: Budget, /) -> int:
        """Go on for longer than the last time, and give the work that it took.

        `shrinking` is the effort of each try to make a core smaller.
        After a `LimitError`, only the other two methods may be called.
        """

    def solution(self) -> bytes:
        """The latest, which need not be the best."""

    def most_gain(self) -> float:
        """No solution beats the first one by more bulbs or double tiles."""

def lightup_optimizer(
    cells: bytes, width: int, solution: bytes, most: bool, budget: Budget, /
) -> CoreGuided: ...
def lightup_oracle(cells: bytes, width: int, budget: Budget, /) -> Oracle:
    """A block may hold all five numbers at once. Each solution then gives it the number of its bulbs."""

meander_oracle = lightup_oracle
meander_optimizer = lightup_optimizer
"""It counts the doubles on the colour of a chessboard that has fewer, which fixes those on the other."""
other_meander_optimizer = lightup_optimizer
"""It counts them on the colour that has more."""
