"""The backbone of a board: what all its solutions share."""

from lampline.runtime.budget import Budget
from lampline.solve.search import Search, open_cells, with_cell

RANDOM_SOLUTIONS = 8


def forced_cells(search: Search, cells: bytes, width: int, found: list[bytes], budget: Budget) -> bytes:
    """The board with all that its solutions share. Solutions met on the way are added to `found`."""
    board = search.narrow(cells, width, budget) or cells
    for seed in range(1, RANDOM_SOLUTIONS + 1):
        found += search.find(board, width, budget, seed=seed)
    seen = union(*found)
    for cell in open_cells(board):
        if seen[cell].bit_count() > 1:
            continue
        budget.check()
        if other := search.find(
            with_cell(board, cell, board[cell] & ~seen[cell]), width, budget, seed=cell + 1
        ):
            seen = union(seen, other[0])
        else:
            board = with_cell(board, cell, seen[cell])
    return board


def union(*boards: bytes) -> bytes:
    """The symbols that any of the boards has, cell by cell."""
    symbols = 0
    for board in boards:
        symbols |= int.from_bytes(board)
    return symbols.to_bytes(len(boards[0]))
