"""Small edits that lead from one puzzle to another with one solution: the moves of hill climbing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random

from lampline.generate.efforts import EFFORT_OF_A_SEARCH, SEARCH_PER_CELL
from lampline.solve.clues import Clues
from lampline.solve.fixes import mended
from lampline.solve.search import symbols_in, with_cell

Solved = tuple[bytes, bytes]
"""A board, and its only solution."""

REACH = 3
"""How many rows and columns from the chosen cell a clue may be taken out."""


def differences(one: bytes, other: bytes) -> list[int]:
    return [cell for cell, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]


class Editor(ABC):
    """A genre's ways to edit one board. It counts the work that they take."""

    def __init__(self, clues: Clues, random: Random) -> None:
        self.clues, self.random = clues, random
        self.effort = 0

    @abstractmethod
    def step(self, board: bytes, places: Sequence[int]) -> Solved | None:
        """A random edit near one of these cells, or anywhere if there are none. It often fails."""

    @abstractmethod
    def undone(self, board: bytes) -> list[bytes]:
        """The boards that take back one of the edits that led to this one."""

    def single_edits(self, board: bytes, found: list[bytes]) -> list[tuple[int, int]]:
        """In random order, each cell and new byte that may leave one solution, given those `found` now."""
        return []

    def mended(self) -> list[bytes]:
        """Boards with one solution that are close to a draft with several or none."""
        return list(mended(self.clues, self.random))

    def afresh(self, level: int) -> Solved | None:
        """A puzzle of this level on the same drawing, whatever its clues."""
        return None

    def solutions(self, board: bytes, is_random: bool = False) -> list[bytes]:
        """Up to two. A board that the kernel cannot settle has no use here, and counts as having none."""
        clues, seed = self.clues, self.random.getrandbits(64) | 1 if is_random else 0
        clues.budget.check()
        self.effort += EFFORT_OF_A_SEARCH + SEARCH_PER_CELL * len(board)
        found, rest = clues.search.attempt(board, clues.width, True, seed, clues.budget)
        return found if rest is None else []


class ClueTrader(Editor):
    """Trades numbers or tiles, like the {-1 +1} search of Sudoku setters.

    A step takes out a few clues, picks any solution of what is left, and adds clues until it is the only one.
    """

    def __init__(self, clues: Clues, random: Random) -> None:
        super().__init__(clues, random)
        self._take_up(clues)

    def _take_up(self, clues: Clues) -> None:
        self.clues, self._cleared, self._sites = clues, clues.cleared(), clues.sites()
        self._is_site = set(self._sites).__contains__

    def step(self, board: bytes, places: Sequence[int]) -> Solved | None:
        if not self._sites:
            return None
        near = self.random.choice(places or self._sites)
        edited, shown = bytearray(board), self._shown_near(board, near)
        hidden = self.random.sample(shown, min(self._how_many_to_hide(), len(shown)))
        for site in hidden:
            edited[site] = self._cleared[site]
        if not (found := self.solutions(bytes(edited), is_random=True)):
            return None
        if not hidden and len(found) == 1 and self._show_one(edited, self._near(near), *found):
            found = self.solutions(bytes(edited))
        for _ in range(len(hidden) + 1):
            if len(found) < 2:
                break
            self.random.shuffle(found)
            if not self._show_one(edited, self._sites_that_see(differences(*found)), *found):
                return None
            found = self.solutions(bytes(edited))
        return (bytes(edited), found[0]) if len(found) == 1 else None

    def undone(self, board: bytes) -> list[bytes]:
        cells = self.clues.cells
        return [with_cell(board, cell, cells[cell]) for cell in differences(board, cells)]

    def single_edits(self, board: bytes, found: list[bytes]) -> list[tuple[int, int]]:
        shown = [site for site in self._sites if board[site] != self._cleared[site]]
        opened = self.clues.opened(self._cleared, self._sites)
        edits = [(site, clue) for site in shown for clue in symbols_in(opened[site] & ~board[site])]
        if len(found) < 2:
            edits += [(site, self._cleared[site]) for site in shown]
        if len(found) == 1:
            plain = self._plain(board, self._sites)
            edits += zip(plain, self.clues.clues_at(plain, found[0]), strict=True)
        elif found:
            plain = self._plain(board, self._sites_that_see(differences(*found)))
            edits += [(site, clue) for site in plain for clue in symbols_in(opened[site])]
        self.random.shuffle(edits)
        return edits

    def _how_many_to_hide(self) -> int:
        return self.random.choice((0, 0, 1, 1, 1, 2, 2, 3))

    def _sites_that_see(self, cells: list[int]) -> Iterable[int]:
        """The cells whose clues may tell what these hold."""
        return cells

    def _choose(self, options: list[tuple[int, int]]) -> tuple[int, int] | None:
        """Which site to give which clue."""
        return self.random.choice(options) if options else None

    def _near(self, cell: int) -> list[int]:
        width = self.clues.width
        row, column = divmod(cell, width)
        left, right = max(column - REACH, 0), min(column + REACH + 1, width)
        starts = range((row - REACH) * width, (row + REACH + 1) * width, width)
        return [site for at in starts for site in filter(self._is_site, range(at + left, at + right))]

    def _shown_near(self, board: bytes, cell: int) -> list[int]:
        return [site for site in self._near(cell) if board[site] != self._cleared[site]]

    def _plain(self, board: bytes | bytearray, cells: Iterable[int]) -> list[int]:
        return sorted(site for site in cells if self._is_site(site) and board[site] == self._cleared[site])

    def _show_one(self, board: bytearray, cells: Iterable[int], solution: bytes, rival: bytes = b"") -> bool:
        """Add a clue, on one of these cells, that the solution meets and its rival does not."""
        sites = self._plain(board, cells)
        theirs = self.clues.clues_at(sites, rival) if rival else bytes(len(sites))
        ours = zip(sites, self.clues.clues_at(sites, solution), theirs, strict=True)
        if chosen := self._choose([(site, clue) for site, clue, other in ours if clue != other]):
            board[chosen[0]] = chosen[1]
        return chosen is not None
