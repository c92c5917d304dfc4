"""Small edits that lead from one puzzle to another with one solution: the moves of hill climbing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress, count
from operator import ne
from random import Random

from lampline.generate.efforts import EFFORT_OF_A_SEARCH, SEARCH_PER_CELL
from lampline.solve.clues import Clues
from lampline.solve.fixes import mended
from lampline.solve.search import symbols_in, with_cell

Solved = tuple[bytes, bytes]
"""A board, and its only solution."""

REACH = 3
"""How many rows and columns from the chosen cell a clue may be taken out."""

HIDDEN = {False: (0, 0, 1, 1, 1, 2, 2, 3), True: (1, 2)}
"""How many clues a step may take out, by whether it aims for a harder puzzle."""


def differences(one: bytes, other: bytes) -> list[int]:
    return list(compress(count(), map(ne, one, other)))


class Editor(ABC):
    """A genre's ways to edit one board. It counts the work that they take."""

    def __init__(self, clues: Clues, random: Random) -> None:
        self.clues, self.random = clues, random
        self.effort = 0
        self._solved: dict[bytes, list[bytes]] = {}

    @abstractmethod
    def step(self, board: bytes, places: Sequence[int], harder: bool) -> Solved | None:
        """A random edit near one of these cells, or anywhere if there are none. It often fails.

        `harder` says which way the puzzle is to go.
        """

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

    def advice(self) -> str:
        """What to try if tuning gets nowhere."""
        return "another seed or a larger board"

    def solutions(self, board: bytes, is_random: bool = False) -> list[bytes]:
        """Up to two. A board that the kernel cannot settle has no use here, and counts as having none."""
        clues, seed = self.clues, self.random.getrandbits(64) | 1 if is_random else 0
        clues.budget.check()
        self.effort += EFFORT_OF_A_SEARCH + SEARCH_PER_CELL * len(board)
        found = self._solved.get(board)
        if found is None or (is_random and len(found) > 1):
            found, rest = clues.search.attempt(board, clues.width, True, seed, clues.budget)
            self._solved[board] = found = found if rest is None else []
        return found.copy()


class ClueTrader(Editor):
    """Trades numbers or tiles, like the {-1 +1} search of Sudoku setters.

    A step takes out a few clues, picks any solution of what is left, and adds clues until it is the only one.
    """

    def __init__(self, clues: Clues, random: Random, sites: list[int] | None = None) -> None:
        """With `sites`, no other clue changes."""
        super().__init__(clues, random)
        self._take_up(clues, clues.sites() if sites is None else sites)

    def _take_up(self, clues: Clues, sites: list[int]) -> None:
        self.clues, self._cleared, self._sites = clues, clues.cleared(), sites
        self._site_set, self._near = set(sites), cache(self._sites_near)

    def step(self, board: bytes, places: Sequence[int], harder: bool) -> Solved | None:
        if not self._sites:
            return None
        near = self._near(self.random.choice(places or self._sites))
        edited, shown = bytearray(board), [site for site in near if board[site] != self._cleared[site]]
        hidden = self.random.sample(shown, min(self.random.choice(HIDDEN[harder]), len(shown)))
        for site in hidden:
            edited[site] = self._cleared[site]
        if not (found := self.solutions(bytes(edited), is_random=True)):
            return None
        if not hidden and len(found) == 1 and self._show_one(edited, near, harder, *found):
            found = self.solutions(bytes(edited))
        for _ in range(len(hidden) + 1):
            if len(found) < 2:
                break
            self.random.shuffle(found)
            if not self._show_one(edited, self._sites, harder, *found):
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
            own = self._clues_of(found[0])
            edits += [(site, own[site]) for site in self._plain(board, self._sites)]
        elif found:
            plain = self._plain(board, self._sites_that_see(differences(*found)))
            edits += [(site, clue) for site in plain for clue in symbols_in(opened[site])]
        self.random.shuffle(edits)
        return edits

    def _sites_that_see(self, cells: list[int]) -> Iterable[int]:
        """The cells whose clues may tell what these hold."""
        return cells

    def _clues_of(self, solution: bytes) -> bytes:
        """For each cell, the clue that this solution would give it."""
        return solution

    def _choose(self, options: list[tuple[int, int]], harder: bool) -> tuple[int, int] | None:
        """Which site to give which clue."""
        return self.random.choice(options) if options else None

    def _sites_near(self, cell: int) -> list[int]:
        width = self.clues.width
        row, column = divmod(cell, width)
        left, right = max(column - REACH, 0), min(column + REACH + 1, width)
        starts = range((row - REACH) * width, (row + REACH + 1) * width, width)
        return [site for at in starts for site in range(at + left, at + right) if site in self._site_set]

    def _plain(self, board: bytes, cells: Iterable[int]) -> list[int]:
        cleared = self._cleared
        return [site for site in sorted(self._site_set.intersection(cells)) if board[site] == cleared[site]]

    def _show_one(
        self, board: bytearray, sites: list[int], harder: bool, solution: bytes, rival: bytes = b""
    ) -> bool:
        """Add a clue, on one of these sites, that the solution meets and its rival does not."""
        own, cleared = self._clues_of(solution), self._cleared
        other = self._clues_of(rival) if rival else cleared
        options = [(at, own[at]) for at in sites if own[at] != other[at] and board[at] == cleared[at]]
        if chosen := self._choose(options, harder):
            board[chosen[0]] = chosen[1]
        return chosen is not None
