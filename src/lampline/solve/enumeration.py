"""Every solution once, from a solver that only finds one or two."""

from collections.abc import Iterator

from lampline.runtime.budget import Budget
from lampline.solve import efforts
from lampline.solve.search import Search, open_cells, with_cell

MOST_AT_ONCE, BYTES_AT_ONCE = 2000, 1 << 24
OPEN_CELLS_AT_ONCE = 50_000

Share = tuple[bytes, bytes | None]
"""A board that holds some of the solutions, and one of them if it is known."""

_SETTLED = bytes([0, *(1 << bit for bit in range(8))])


def all_solutions(search: Search, cells: bytes, width: int, budget: Budget) -> Iterator[bytes]:
    """Yield every solution once. A board with too many for the kernel to list is split into several."""
    effort = efforts.EFFORT_AT_ONCE + efforts.LISTING_PER_CELL * len(cells)
    pending: list[Iterator[Share]] = [iter([(cells, None)])]
    while pending:
        budget.check()
        if (share := next(pending[-1], None)) is None:
            pending.pop()
            continue
        board, known = share
        found, is_all = search.list_few(board, width, _worth_listing(board), effort, budget)
        if not is_all and not known and len(found) < 2:
            found = search.find(board, width, budget, 2)
            is_all = len(found) < 2
        if is_all:
            yield from found
        else:
            pending.append(_split(search.narrow(board, width, budget) or board, known or found[0]))


def _worth_listing(cells: bytes) -> int:
    """How many solutions to ask for. Open cells make it likelier that the list is thrown away."""
    open_count = len(cells.translate(None, _SETTLED))
    return max(2, min(MOST_AT_ONCE, BYTES_AT_ONCE // len(cells), OPEN_CELLS_AT_ONCE // (open_count + 1)))


def _split(cells: bytes, solution: bytes) -> Iterator[Share]:
    """Divide a board by which of its first open cells is the first to differ from a solution.

    Taking half of the cells keeps the boards in hand few, however large the board is.
    """
    choices = open_cells(cells)
    head = choices[: (len(choices) + 1) // 2]
    agreed = head[-1] + 1 if head else len(cells)
    yield solution[:agreed] + cells[agreed:], solution
    for cell in reversed(head):
        yield with_cell(solution[:cell] + cells[cell:], cell, cells[cell] & ~solution[cell]), None
