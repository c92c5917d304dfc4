"""Solutions near a known one: the kernel lists them in one small window of the board at a time."""

from random import Random
from typing import Any

from lampline.runtime.budget import Budget
from lampline.solve.search import Search

SIDES = (4, 5, 6, 8, 12)
MOST_SOLUTIONS, EFFORT = 50, 50_000
MOST_TRIES, CELLS_TO_TRY = 1000, 5_000_000


class Windows:
    def __init__(self, search: Search[Any], cells: bytes, width: int, budget: Budget) -> None:
        self._search, self._cells, self._width, self._budget = search, cells, width, budget
        self._random = Random(0)

    def near(self, solution: bytes) -> list[bytes]:
        """Some solutions that differ from this one only within a random window, in random order."""
        self._budget.check()
        width, side = self._width, self._random.choice(SIDES)
        top, left = (self._random.randrange(1 - side, length) for length in (len(solution) // width, width))
        loosened = bytearray(solution)
        for row in range(max(top, 0), top + side):
            window = slice(row * width + max(left, 0), row * width + min(left + side, width))
            loosened[window] = self._cells[window]
        found, _ = self._search.list_few(bytes(loosened), width, MOST_SOLUTIONS, EFFORT, self._budget)
        self._random.shuffle(found)
        return found

    def other_than(self, solution: bytes) -> bytes | None:
        """None proves nothing. But a second solution is mostly close by, where SAT may not look first."""
        tries = min(MOST_TRIES, len(solution) // 4, CELLS_TO_TRY // len(solution))
        return next((other for _ in range(tries) for other in self.near(solution) if other != solution), None)
