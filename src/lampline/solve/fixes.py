"""Edits that leave a loose puzzle with exactly one solution."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Protocol

from lampline.model.grid import Edit
from lampline.runtime.budget import Budget
from lampline.solve.search import Search, open_cells, with_cell

Changes = dict[int, int]
"""Cells, each with its new byte."""

MOST_LONG_FIXES = 3
MORE_TRIES, SHORT_FIX = 7, 12
"""Other fixes are sought only while the first has at most this many edits."""

MOST_CELLS_TO_PRUNE = 5_000_000
"""Pruning solves the board once for each edit. Past this many cells in all, a fix is left as found."""

MOST_DOUBTFUL_TO_TRY_ALL = 40
MOST_KNOWN = 60
CELLS_PER_EDIT = 12
"""Where solutions differ widely, one round makes an edit for every so many places."""


class Clues(Protocol):
    """What analysis needs to know of a kind's clues, on boards in the kernel's form."""

    search: Search
    blocks: Sequence[int]
    """What a cell can be turned into where no clue tells solutions apart, the plainest first."""

    def cleared(self, cells: bytes) -> bytes:
        """The board without its clues."""

    def value(self, symbol: int) -> str | int:
        """A cell's byte as an edit gives it."""

    def sites(self, cells: bytes, width: int, doubtful: Iterable[int]) -> list[int]:
        """The cells at which a new clue could tell something about the doubtful ones."""

    def choices(self, cells: bytes, width: int, site: int) -> Iterable[int]:
        """The clues that a site can take."""

    def clue(self, solution: bytes, width: int, site: int) -> int:
        """The clue that a solution gives at a site."""

    def insisting(self, solution: bytes, width: int, differing: list[int]) -> Changes:
        """Changes that are sure to keep a solution, and to rule out a rival that differs at these cells."""


class Fixer:
    def __init__(self, clues: Clues, cells: bytes, width: int, budget: Budget) -> None:
        self.clues, self.cells, self.width, self.budget = clues, cells, width, budget
        self.random = Random(0)

    def fixes(self, forced: bytes, known: list[bytes]) -> tuple[tuple[Edit, ...], ...]:
        """Every fix of one clue; if there is none, a few others."""
        doubtful = open_cells(forced)
        found = list(self.single_clues(forced, doubtful, set(known)))
        found = found or list(self.single_blocks(doubtful)) or self.long_fixes()
        edits = {
            tuple((*divmod(c, self.width), self.clues.value(fix[c])) for c in sorted(fix)) for fix in found
        }
        return tuple(sorted(edits, key=lambda fix: (len(fix), fix)))

    def find(self, cells: bytes, wanted: int = 2, seed: int = 0) -> list[bytes]:
        self.budget.check()
        return self.clues.search.find(cells, self.width, self.budget, wanted, seed)

    def single_clues(self, forced: bytes, doubtful: list[int], known: set[bytes]) -> Iterator[Changes]:
        """A clue that two known solutions agree with needs no search."""
        for site in self.clues.sites(forced, self.width, doubtful):
            self.budget.check()
            agreeing = Counter(self.clues.clue(solution, self.width, site) for solution in known)
            for clue in self.clues.choices(forced, self.width, site):
                if agreeing[clue] > 1:
                    continue
                found = self.find(with_cell(forced, site, clue), seed=len(known))
                if len(known) < MOST_KNOWN:
                    # A number that was tried becomes a plain block again, or one solution would count twice.
                    known.update(with_cell(s, site, s[site] & forced[site] or forced[site]) for s in found)
                if len(found) == 1:
                    yield {site: clue}

    def single_blocks(self, doubtful: list[int]) -> Iterator[Changes]:
        for cell in doubtful if len(doubtful) <= MOST_DOUBTFUL_TO_TRY_ALL else ():
            unique = (b for b in self.clues.blocks if len(self.find(with_cell(self.cells, cell, b))) == 1)
            if symbol := next(unique, None):
                yield {cell: symbol}

    def long_fixes(self) -> list[Changes]:
        found = [self.pruned(self.grown())]
        if len(found[0]) <= SHORT_FIX:
            found += [self.pruned(self.grown()) for _ in range(MORE_TRIES)]
        return sorted(found, key=len)[:MOST_LONG_FIXES]

    def grown(self) -> Changes:
        """Changes, each made where two solutions still differed."""
        changes: Changes = {}
        found = self.find(self.cells, seed=self.seed())
        while len(found) > 1:
            board = self.changed(changes)
            for more in self.proposals(board, *found):
                if found := self.find(self.changed(changes | more), seed=self.seed()):
                    changes |= more
                    break
        return changes

    def proposals(self, board: bytes, kept: bytes, other: bytes) -> Iterator[Changes]:
        """Changes against `other` and one more rival of `kept`, best first. One of them leaves a solution."""
        rivals = other, self.find(board, 1, self.seed())[0]
        differing = [
            cell for cell in open_cells(board) if not kept[cell] == rivals[0][cell] == rivals[1][cell]
        ]
        clue = partial(self.clues.clue, width=self.width)
        sites = self.clues.sites(board, self.width, differing)
        telling = [s for s in sites if any(clue(rival, site=s) != clue(kept, site=s) for rival in rivals)]
        self.budget.check()
        if telling:
            yield {
                s: clue(kept, site=s) for s in self.shuffled(telling)[: 1 + len(telling) // CELLS_PER_EDIT]
            }
        differing = self.shuffled(differing)
        yield from self.blockings(differing)
        yield self.clues.insisting(kept, self.width, differing)

    def blockings(self, differing: list[int]) -> Iterator[Changes]:
        number = len(differing) // CELLS_PER_EDIT
        while number > 1:
            yield dict.fromkeys(differing[:number], self.clues.blocks[0])
            number //= 2
        yield from ({cell: block} for cell in differing for block in self.clues.blocks)

    def pruned(self, changes: Changes) -> Changes:
        """Without each change that the kernel alone shows to be spare."""
        if len(changes) * len(self.cells) > MOST_CELLS_TO_PRUNE:
            return changes
        for cell in list(changes):
            self.budget.check()
            fewer = {other: symbol for other, symbol in changes.items() if other != cell}
            found, rest = self.clues.search.attempt(self.changed(fewer), self.width, True, 0, self.budget)
            if len(found) == 1 and rest is None:
                changes = fewer
        return changes

    def changed(self, changes: Changes) -> bytes:
        board = bytearray(self.cells)
        for cell, symbol in changes.items():
            board[cell] = symbol
        return bytes(board)

    def seed(self) -> int:
        return 1 + int(self.random.random() * 2**32)

    def shuffled(self, cells: list[int]) -> list[int]:
        return sorted(cells, key=lambda _: self.random.random())
