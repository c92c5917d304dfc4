"""The complete solver, for either kind: the kernel first, then SAT for whatever the kernel leaves.

A board here is `bytes`: one byte a cell, with a bit for each symbol that the cell may hold. So an assumption
is just another board, and a solution is a board with no choice left.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import TYPE_CHECKING

from lampline.runtime.budget import Budget
from lampline.solve import efforts
from lampline.solve.incumbent import Incumbent

if TYPE_CHECKING:
    from random import Random

    from lampline._kernel.oracle import CoreGuided, Oracle
    from lampline.solve.sat import Formula, Solver

WINDOW_SIDES = (4, 5, 6, 8, 12)

Optimizer = Callable[[bytes, int, bytes, bool, Budget], "CoreGuided"]


@dataclass(frozen=True, eq=False, repr=False)
class Search:
    """A genre's complete solver. The first five fields are the kernel's, whose stubs describe them."""

    attempt: Callable[[bytes, int, bool, int, Budget], tuple[list[bytes], bytes | None]]
    narrow: Callable[[bytes, int, Budget], bytes | None]
    list_few: Callable[[bytes, int, int, int, Budget], tuple[list[bytes], bool]]
    oracle: Callable[[bytes, int, Budget], "Oracle"]
    optimizers: Sequence[Optimizer]
    formula: Callable[[bytes, int, Budget], "Formula"]
    counted: bytes
    """The symbols of which a goal wants the fewest or the most."""
    seek_fewest: Callable[[bytes, int, Incumbent, Budget], None]
    """What the puzzle's own arguments show before MaxSAT is asked."""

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

                return stack.enter_context(Solver(self.formula(rest, width, budget), budget, seed))

            if not found and conflicts < inf:
                found += solver().solutions(conflicts) or []
            elif not found:
                found += self._by_turns(solver(), rest, width, seed, budget)
            if found and wanted > 1:
                first = found[0]
                found += self._neighbour(rest, width, first, budget) or solver().other_than(first, conflicts)

    def _by_turns(self, solver: "Solver", cells: bytes, width: int, seed: int, budget: Budget) -> list[bytes]:
        """One solution or none. Only SAT can refute a hard board, but local search more often solves it."""
        turn = 1
        while (found := solver.solutions(turn * efforts.CONFLICTS_PER_TURN or inf)) is None:
            found, rest = self.attempt(cells, width, False, seed ^ turn << 32, budget)
            if rest is None:
                break
            turn += 1
        return found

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
        most, effort = efforts.SOLUTIONS_PER_WINDOW, efforts.EFFORT_PER_WINDOW
        found, _ = self.list_few(bytes(loosened), width, most, effort, budget)
        random.shuffle(found)
        return found

    def _neighbour(self, cells: bytes, width: int, solution: bytes, budget: Budget) -> list[bytes]:
        """Look for a second solution close to the first, where SAT may not. Finding none proves nothing."""
        from random import Random

        random = Random(0)
        for _ in range(
            min(efforts.MOST_WINDOWS, len(cells) // 4, efforts.CELLS_IN_ALL_WINDOWS // len(cells))
        ):
            if others := set(self.neighbourhood(cells, width, solution, random, budget)) - {solution}:
                return [min(others)]
        return []


def open_cells(cells: bytes) -> list[int]:
    return [cell for cell, symbols in enumerate(cells) if symbols & (symbols - 1)]


@cache
def symbols_in(symbols: int) -> list[int]:
    return [1 << bit for bit in range(8) if symbols >> bit & 1]


def with_cell(cells: bytes, cell: int, symbols: int) -> bytes:
    return b"%b%c%b" % (cells[:cell], symbols, cells[cell + 1 :])
