"""What analysis needs to know of a kind's clues, and which clues a board can spare."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import ClassVar

from lampline._kernel.oracle import Oracle
from lampline.runtime.budget import Budget
from lampline.solve.efforts import BRIEF_EFFORT
from lampline.solve.inquiry import Inquiry
from lampline.solve.search import Search, with_cell

Changes = dict[int, int]
"""Cells, each with its new byte."""


@dataclass(frozen=True)
class Clues(ABC):
    """A board under analysis, with its genre's ways to remove, add and change clues."""

    search: ClassVar[Search]
    cells: bytes
    width: int
    budget: Budget

    @abstractmethod
    def cleared(self) -> bytes:
        """The board without its clues."""

    @abstractmethod
    def sites(self) -> list[int]:
        """The cells that can hold a clue."""

    @abstractmethod
    def opened(self, board: bytes, sites: list[int]) -> bytes:
        """The board for the oracle, on which each of these sites without a clue may take any."""

    @abstractmethod
    def clues_at(self, sites: list[int], solution: bytes) -> bytes:
        """The clues that a solution would give these sites."""

    @abstractmethod
    def value(self, symbol: int) -> str | int:
        """A cell's byte as an edit gives it."""

    @abstractmethod
    def fixes(self, forced: bytes, found: list[bytes]) -> Iterator[Changes]:
        """Yield changes that leave one solution, given the backbone and some of the solutions."""

    @abstractmethod
    def corrections(self, clash: list[int]) -> Iterator[Changes]:
        """Yield changes that leave one solution, for a board that has none because of this clash."""

    def fault_of_shape(self) -> str:
        """As a clause, why the board has no solution even without its clues."""
        return "the board's shape allows none, whatever its clues"

    def find(self, board: bytes, wanted: int = 1, seed: int = 0) -> list[bytes]:
        self.budget.check()
        return self.search.find(board, self.width, self.budget, wanted, seed)

    def inquiry(self, board: bytes, sites: list[int], solution: bytes) -> Inquiry:
        return Inquiry(self.search, board, self.width, solution, self.budget, self.opened(board, sites))

    def given(self) -> list[int]:
        return [cell for cell, (a, b) in enumerate(zip(self.cells, self.cleared(), strict=True)) if a != b]

    def redundant(self, solution: bytes) -> Iterator[int]:
        """Each clue that can go by itself and leave the solution the only one."""
        cleared, given = self.cleared(), self.given()
        inquiry = self.inquiry(cleared, given, solution)
        inquiry.oracle.refer_to(solution, True)

        def is_spare(cell: int) -> bool:
            answer = inquiry.decide(
                lambda effort: inquiry.oracle.can_differ(cell, effort),
                lambda: with_cell(self.cells, cell, cleared[cell]),
                wanted=2,
            )
            return len(answer) == 1 if isinstance(answer, list) else not answer

        return filter(
            is_spare, _each_left_out(inquiry.oracle, [(cell, self.cells[cell]) for cell in given], ())
        )

    def pruned(self, board: bytes, solution: bytes, sites: list[int]) -> Changes:
        """The clues on these sites that make a solution the only one, less those that are plainly spare."""
        oracle, gone = self.inquiry(board, sites, solution).oracle, set[int]()
        oracle.refer_to(solution, True)
        clues = sorted(zip(sites, self.clues_at(sites, solution), strict=True))
        for cell in _each_left_out(oracle, clues, gone):
            if oracle.can_differ(cell, BRIEF_EFFORT) is False:
                gone.add(cell)
        return {cell: clue for cell, clue in clues if cell not in gone}


def _each_left_out(oracle: Oracle, clues: list[tuple[int, int]], gone: Container[int]) -> Iterator[int]:
    """Yield each clue's cell, while all other clues that have not gone are in force.

    By halving the list, each clue is pushed only log n times.
    """
    if len(clues) <= 1:
        yield from (cell for cell, _ in clues)
        return
    first, second = clues[: len(clues) // 2], clues[len(clues) // 2 :]
    for some, others in (first, second), (second, first):
        oracle.push([clue for clue in others if clue[0] not in gone])
        yield from _each_left_out(oracle, some, gone)
        oracle.pop()
