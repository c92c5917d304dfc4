"""Large neighbourhood search for few or many bulbs or double tiles. It proves nothing.

It takes turns between a pass over the whole board, which gains fast at first, and small random windows, which
find the changes that need several cells to get worse.
"""

from random import Random

from lampline.runtime.budget import Budget
from lampline.solve.efforts import BRIEF_EFFORT, WINDOWS_PER_PASS
from lampline.solve.incumbent import Incumbent
from lampline.solve.search import Search, open_cells, symbols_in

SHARE_FREE_TO_WORSEN = 0.1


def improve(search: Search, cells: bytes, width: int, incumbent: Incumbent, budget: Budget) -> None:
    """Better the incumbent until it meets its bound, or the budget raises `LimitError`."""
    random, unwanted = Random(0), sum(search.counted) ^ (0xFF if incumbent.most else 0)
    while not incumbent.is_proven:
        _pass(search, cells, width, incumbent, unwanted, random, budget)
        for _ in range(WINDOWS_PER_PASS):
            for found in search.neighbourhood(cells, width, incumbent.best, random, budget):
                incumbent.offer(found)


def _pass(
    search: Search,
    cells: bytes,
    width: int,
    incumbent: Incumbent,
    unwanted: int,
    random: Random,
    budget: Budget,
) -> None:
    """Asks each cell with an `unwanted` symbol to take another, while few other cells may take such a one."""
    start = incumbent.best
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
    finally:
        incumbent.offer(oracle.solution())
