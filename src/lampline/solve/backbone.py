"""The backbone of a board: what all its solutions share."""

from lampline.runtime.budget import Budget
from lampline.solve.inquiry import Inquiry, questions_per_sample
from lampline.solve.search import Search, open_cells

MOST_CELLS_UNSAMPLED = 20_000


class Backbone:
    """Finds what all solutions of a board share. `board` and `doubtful` hold what is known so far."""

    def __init__(self, search: Search, cells: bytes, width: int, found: list[bytes], budget: Budget) -> None:
        self._inquiry = Inquiry(search, search.narrow(cells, width, budget) or cells, width, found[0], budget)
        self.board = self._inquiry.board
        self._seen = union(*found)
        self.doubtful = set(open_cells(self._seen))

    def _sample(self) -> None:
        """Draw random solutions, for as long as they show doubtful cells sooner than questions would."""
        inquiry, board = self._inquiry, bytes(self.board)
        gain = len(self.doubtful)
        while gain > questions_per_sample(board):
            found, _ = inquiry.search.attempt(board, inquiry.width, False, len(self.doubtful), inquiry.budget)
            self._seen = union(self._seen, *found)
            doubtful = open_cells(self._seen)
            gain = len(doubtful) - len(self.doubtful)
            self.doubtful.update(doubtful)

    def complete(self) -> bytes:
        if len(self.board) > MOST_CELLS_UNSAMPLED:
            self._sample()
        for cell, changed in self._inquiry.differences(open_cells(bytes(self.board)), self.doubtful):
            if changed is not None:
                self.doubtful.update(changed, [cell])
            else:
                self._inquiry.give(cell, self._inquiry.oracle.symbol(cell))
        return bytes(self.board)


def forced_cells(search: Search, cells: bytes, width: int, found: list[bytes], budget: Budget) -> bytes:
    """The board with all that its solutions share. `found` holds at least one."""
    return Backbone(search, cells, width, found, budget).complete()


def union(*boards: bytes) -> bytes:
    """The symbols that any of the boards has, cell by cell."""
    symbols = 0
    for board in boards:
        symbols |= int.from_bytes(board)
    return symbols.to_bytes(len(boards[0]))
