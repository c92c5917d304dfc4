"""Many questions about one board, each answered exactly.

The kernel's oracle answers nearly all of them by a local repair of the last solution. What it cannot answer
in the time of a `solve` goes to the complete solver, which has local search and counting arguments.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from lampline.runtime.budget import Budget
from lampline.solve.efforts import BRIEF_EFFORT, EFFORT_PER_CELL, LONG_EFFORT
from lampline.solve.search import Search, with_cell


def questions_per_sample(cells: bytes) -> int:
    """About how many questions take as long as one random solution."""
    return 5 + len(cells) // 100


class Inquiry:
    """Answers questions about one board. `opened` is the oracle's board, if that differs.

    Each solution that it finds becomes the oracle's reference.
    """

    def __init__(
        self, search: Search, cells: bytes, width: int, solution: bytes, budget: Budget, opened: bytes = b""
    ) -> None:
        self.search, self.width, self.budget = search, width, budget
        self.board = bytearray(cells)
        """With the clues in force."""
        self.oracle = search.oracle(opened or cells, width, budget)
        self.oracle.refer_to(solution, False)
        self.fair_effort = 10 * BRIEF_EFFORT + EFFORT_PER_CELL * len(cells)

    def give(self, cell: int, symbol: int) -> None:
        self.oracle.give(cell, symbol)
        self.board[cell] = symbol

    @contextmanager
    def supposing(self, clues: list[tuple[int, int]]) -> Iterator[None]:
        before = [(cell, self.board[cell]) for cell, _ in clues]
        self.oracle.push(clues)
        for cell, symbol in clues:
            self.board[cell] = symbol
        yield
        self.oracle.pop()
        for cell, symbols in before:
            self.board[cell] = symbols

    def is_solvable(self) -> bool:
        return self._move(self.oracle.solve, lambda: bytes(self.board)) is not None

    def allows(self, cell: int, symbol: int) -> bool:
        if self.oracle.symbol(cell) == symbol:
            return True
        changed = self._move(
            lambda effort: self.oracle.allows(cell, symbol, effort), lambda: self._with(cell, symbol)
        )
        return changed is not None

    def differences(self, cells: Iterable[int], skipped: set[int]) -> Iterator[tuple[int, list[int] | None]]:
        """Yield each cell not yet skipped, with the cells that change along with it, or None if it is forced.

        Easy questions come first, since their answers may settle the hard ones.
        """
        hard = []
        for cell in (cell for cell in cells if cell not in skipped):
            if (answer := self.oracle.can_differ(cell, BRIEF_EFFORT)) is None:
                hard.append(cell)
            else:
                yield cell, self._adopted() if answer else None
        for cell in (cell for cell in hard if cell not in skipped):
            yield cell, self._difference(cell)

    def _difference(self, cell: int) -> list[int] | None:
        others = self.board[cell] & ~self.oracle.symbol(cell)
        return self._move(
            lambda effort: self.oracle.can_differ(cell, effort), lambda: self._with(cell, others)
        )

    def decide(
        self, ask: Callable[[int], bool | None], board: Callable[[], bytes], wanted: int = 1
    ) -> bool | list[bytes]:
        """The oracle's answer, or the solutions that the complete solver finds for the same question."""
        if (answer := ask(self.fair_effort)) is not None:
            return answer
        found, rest = self.search.attempt(board(), self.width, wanted > 1, 0, self.budget)
        if rest is None:
            return found
        if (answer := ask(LONG_EFFORT)) is not None:
            return answer
        return self.search.find(board(), self.width, self.budget, wanted)

    def _move(self, ask: Callable[[int], bool | None], board: Callable[[], bytes]) -> list[int] | None:
        if not (answer := self.decide(ask, board)):
            return None
        if answer is True:
            return self._adopted()
        before = self.oracle.solution()
        self.oracle.refer_to(answer[0], False)
        return [
            cell for cell, (a, b) in enumerate(zip(before, self.oracle.solution(), strict=True)) if a != b
        ]

    def _adopted(self) -> list[int]:
        changed = self.oracle.changed()
        self.oracle.adopt()
        return changed

    def _with(self, cell: int, symbols: int) -> bytes:
        return with_cell(bytes(self.board), cell, symbols)
