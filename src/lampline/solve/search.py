"""The complete solver, for either kind: the kernel first, then SAT for whatever the kernel leaves.

A board here is `bytes`: one byte a cell, with a bit for each symbol that the cell may hold. So an assumption
is just another board, and a solution is a board with no choice left.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from lampline.model.errors import BadInputError, LimitError
from lampline.model.results import Goal, GridT, Result, Status
from lampline.runtime.budget import Budget

if TYPE_CHECKING:
    from lampline.solve.sat import Formula

STATUS_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")
GOALS = ("any", "first", "fewest", "most")


@dataclass(frozen=True)
class Search(Generic[GridT]):
    """What a kind supplies. The first three are the kernel's, whose stub describes them."""

    attempt: Callable[[bytes, int, bool, int, Budget], tuple[list[bytes], bytes | None]]
    narrow: Callable[[bytes, int, Budget], bytes | None]
    list_few: Callable[[bytes, int, int, int, Budget], tuple[list[bytes], bool]]
    formula: Callable[[bytes, int, Budget], "Formula"]
    to_cells: Callable[[Any, bool], bytes]
    to_solution: Callable[[bytes, int], GridT]
    counted: bytes
    """The symbols of which a goal wants the fewest or the most."""

    def find(self, cells: bytes, width: int, budget: Budget, wanted: int = 1, seed: int = 0) -> list[bytes]:
        """One solution or two, as wanted, or all that there are. A seed other than 0 makes them random."""
        return list(self.stream(cells, width, budget, wanted, seed))

    def stream(self, cells: bytes, width: int, budget: Budget, wanted: int, seed: int = 0) -> Iterator[bytes]:
        """Like `find`, but gives the first solution before a limit can strike in the search for a second."""
        found, rest = self.attempt(cells, width, wanted > 1, seed, budget)
        yield from found
        if rest is not None:
            from lampline.solve.neighbourhood import Windows
            from lampline.solve.sat import more_solutions

            formula, windows = self.formula(rest, width, budget), Windows(self, rest, width, budget)
            yield from more_solutions(formula, found, wanted, windows, budget, seed)

    def solve(
        self, puzzle: Any, goal: Goal, uniqueness: bool, from_marks: bool, budget: Budget
    ) -> Result[GridT]:
        if goal not in GOALS:
            raise BadInputError(f"the goal is one of {', '.join(GOALS)}, not {goal!r}")
        cells, width = self.to_cells(puzzle, from_marks), puzzle.width
        status: Status = "unknown"
        best = limit = None
        try:
            number = 0
            for solution in self.stream(cells, width, budget, 1 + uniqueness):
                best, number = best or solution, number + 1
            status = STATUS_BY_COUNT[number] if uniqueness or not number else "solved"
            if best and goal != "any" and status != "unique":
                for better in self._improvements(cells, width, best, goal, budget):
                    best = better
        except LimitError as error:
            limit = str(error)
        return Result(status, self.to_solution(best, width) if best else None, limit)

    def solutions(self, puzzle: Any, from_marks: bool, budget: Budget) -> Iterator[GridT]:
        from lampline.solve.enumeration import all_solutions

        found = all_solutions(self, self.to_cells(puzzle, from_marks), puzzle.width, budget)
        return (self.to_solution(solution, puzzle.width) for solution in found)

    def _improvements(
        self, cells: bytes, width: int, start: bytes, goal: Goal, budget: Budget
    ) -> Iterator[bytes]:
        if goal == "first":
            from lampline.solve.enumeration import toward_first

            return toward_first(self, cells, width, start, budget)
        from lampline.solve.optimum import toward_optimum

        return toward_optimum(self, cells, width, start, goal == "most", budget)
