"""The complete solver, for either kind: the kernel first, then SAT for whatever the kernel leaves.

A board here is `bytes`: one byte a cell, with a bit for each symbol that the cell may hold. So an assumption
is just another board, and a solution is a board with no choice left.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import TYPE_CHECKING

from lampline.runtime.budget import Budget
from lampline.solve.incumbent import Incumbent

if TYPE_CHECKING:
    from random import Random

    from lampline._kernel.oracle import Oracle
    from lampline.solve.sat import Formula, Solver

WINDOW_SIDES = (4, 5, 6, 8, 12)
SOLUTIONS_PER_WINDOW, EFFORT_PER_WINDOW = 50, 50_000
MOST_WINDOWS, CELLS_IN_ALL_WINDOWS = 1000, 5_000_000


@dataclass(frozen=True)
class Search:
    """A genre's complete solver. The first four fields are the kernel's, whose stub describes them."""

    attempt: Callable[[bytes, int, bool, int, Budget], tuple[list[bytes], bytes | None]]
    narrow: Callable[[bytes, int, Budget], bytes | None]
    list_few: Callable[[bytes, int, int, int, Budget], tuple[list[bytes], bool]]
    oracle: Callable[[bytes, int, Budget], "Oracle"]
    formula: Callable[[bytes, int, Budget], "Formula"]
    counted: bytes
    """The symbols of which a goal wants the fewest or the most."""
    seek_fewest: Callable[[bytes, int, Incumbent, Budget], None] = lambda *_: None
    """What the kernel can do before MaxSAT is asked."""

    def find(
        self, cells: bytes, width: int, budget: Budget, wanted: int = 1, seed: int = 0, conflicts: float = inf
    ) -> list[bytes]:
        """One solution or two, as wanted, or all that there are. A seed other than 0 makes them random.

        SAT gives up after so many `conflicts`. If they are limited, a short list proves nothing.
        """
        found, rest = self.attempt(cells, width, wanted > 1, seed, budget)
        if rest is not None:
            self.finish(found, rest, width, budget, wanted, seed, conflicts)
        return found

    def finish(
        self,
        found: list[bytes],
        rest: bytes,
        width: int,
        budget: Budget,
        wanted: int,
        seed: int = 0,
        conflicts: float = inf,
    ) -> None:
        """Let SAT add to what the kernel has `found`. The list keeps a first solution if a limit strikes."""
        with ExitStack() as stack:

            @cache
            def solver() -> "Solver":
                from lampline.solve.sat import Solver  # Most boards never need SAT, which is slow to import.

                return stack.enter_context(Solver(self.formula(rest, width, budget), budget, seed, conflicts))

            if not found and (first := solver().solution()):
                found.append(first)
            if found and wanted > 1:
                second = self._neighbour(rest, width, found[0], budget) or solver().other_than(found[0])
                found += [second] if second else []

    def neighbourhood(
        self, cells: bytes, width: int, solution: bytes, random: "Random", budget: Budget
    ) -> list[bytes]:
        """Some solutions that differ from this one only within a random window, in random order."""
        budget.check()
        side = random.choice(WINDOW_SIDES)
        top, left = (random.randrange(1 - side, length) for length in (len(cells) // width, width))
        loosened = bytearray(solution)
        for row in range(max(top, 0), top + side):
            window = slice(row * width + max(left, 0), row * width + min(left + side, width))
            loosened[window] = cells[window]
        found, _ = self.list_few(bytes(loosened), width, SOLUTIONS_PER_WINDOW, EFFORT_PER_WINDOW, budget)
        random.shuffle(found)
        return found

    def _neighbour(self, cells: bytes, width: int, solution: bytes, budget: Budget) -> bytes | None:
        """Look for a second solution close to the first, where SAT may not. None proves nothing."""
        from random import Random

        random = Random(0)
        for _ in range(min(MOST_WINDOWS, len(cells) // 4, CELLS_IN_ALL_WINDOWS // len(cells))):
            if others := set(self.neighbourhood(cells, width, solution, random, budget)) - {solution}:
                return min(others)
        return None


def open_cells(cells: bytes) -> list[int]:
    return [cell for cell, symbols in enumerate(cells) if symbols & (symbols - 1)]


@cache
def symbols_in(symbols: int) -> list[int]:
    return [1 << bit for bit in range(8) if symbols >> bit & 1]


def with_cell(cells: bytes, cell: int, symbols: int) -> bytes:
    return b"%b%c%b" % (cells[:cell], symbols, cells[cell + 1 :])
