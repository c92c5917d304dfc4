"""Large neighbourhood search for few or many bulbs or double tiles. It proves nothing.

It takes turns between a pass over the whole board, which gains fast at first, and small random windows, which
find the changes that need several cells to get worse.
"""

from collections.abc import Iterator
from random import Random

from lampline.model.errors import LimitError
from lampline.runtime.budget import Budget
from lampline.solve.inquiry import BRIEF_EFFORT
from lampline.solve.search import Search, open_cells, symbols_in

SHARE_FREE_TO_WORSEN = 0.1
WINDOWS_PER_PASS = 50


def improvements(
    search: Search, cells: bytes, width: int, best: bytes, most: bool, budget: Budget
) -> Iterator[bytes]:
    """Solutions, each as good as the last or better, until `LimitError`."""

    def cost(solution: bytes) -> int:
        return sum(map(solution.count, search.counted)) * (-1 if most else 1)

    random, unwanted = Random(0), sum(search.counted) ^ (0xFF if most else 0)
    while True:
        for found in _pass(search, cells, width, best, unwanted, random, budget):
            yield (best := min(found, best, key=cost))
        for _ in range(WINDOWS_PER_PASS):
            yield (best := min([*search.neighbourhood(cells, width, best, random, budget), best], key=cost))


def _pass(
    search: Search, cells: bytes, width: int, start: bytes, unwanted: int, random: Random, budget: Budget
) -> Iterator[bytes]:
    """Asks each cell with an `unwanted` symbol to take another, while few other cells may take such a one."""
    board = bytes(
        symbols if symbol & unwanted or random.random() < SHARE_FREE_TO_WORSEN else symbols & ~unwanted
        for symbols, symbol in zip(cells, start, strict=True)
    )
    board = search.narrow(board, width, budget) or board
    oracle = search.oracle(board, width, budget)
    oracle.refer_to(start, False)
    costly = [cell for cell in open_cells(board) if start[cell] & unwanted]
    random.shuffle(costly)
    try:
        for cell in costly:
            others = symbols_in(board[cell] & ~unwanted) if oracle.symbol(cell) & unwanted else ()
            if any(oracle.allows(cell, symbol, BRIEF_EFFORT) for symbol in others):
                oracle.adopt()
            if not oracle.symbol(cell) & unwanted:
                oracle.give(cell, oracle.symbol(cell))
    except LimitError:
        yield oracle.solution()
        raise
    yield oracle.solution()
