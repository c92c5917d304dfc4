"""What the setter's report needs of a Light Up. A clue is a number, or a mark where marks are read."""

from collections.abc import Iterable, Iterator

from lampline._kernel.search import lightup_components
from lampline.lightup.blocking import Blocker
from lampline.lightup.cells import BLOCK_BIT, BULB_BIT, OPEN, ZERO_BIT, to_position
from lampline.lightup.numbering import numberings
from lampline.lightup.solving import SEARCH
from lampline.model.grid import beside
from lampline.solve.clues import Changes, Clues
from lampline.solve.fixes import changed_clues, first_to_give, greedy_clues, shortest, single_clues, targets
from lampline.solve.search import open_cells

ANY_NUMBER = 0b11111 * ZERO_BIT
COMPONENTS_BESIDE_A_BLOCK = 4
_CLEARED = bytes(OPEN if symbol <= OPEN else BLOCK_BIT for symbol in range(256))


class Numbers(Clues):
    search = SEARCH

    def cleared(self) -> bytes:
        return self.cells.translate(_CLEARED)

    def sites(self) -> list[int]:
        return [cell for cell, symbols in enumerate(self.cells) if symbols > OPEN]

    def opened(self, board: bytes, sites: list[int]) -> bytes:
        opened = bytearray(board)
        for site in sites:
            opened[site] = ANY_NUMBER if board[site] == BLOCK_BIT else board[site]
        return bytes(opened)

    def clues_at(self, sites: list[int], solution: bytes) -> bytes:
        near = ([solution[cell] for cell in beside(site, self.width, len(solution))] for site in sites)
        return bytes(ZERO_BIT << symbols.count(BULB_BIT) for symbols in near)

    def value(self, symbol: int) -> str:
        return to_position(bytes([symbol]), 1)[0]

    def corrections(self, clash: list[int]) -> Iterator[Changes]:
        return changed_clues(self, clash)

    def fixes(self, forced: bytes, found: list[bytes]) -> Iterator[Changes]:
        # A single number must touch every component, since each has several solutions of its own.
        borders = [
            set(self._plain_blocks_beside(component, forced))
            for component in lightup_components(forced, self.width)[: COMPONENTS_BESIDE_A_BLOCK + 1]
        ]
        sites = self._plain_blocks_beside(open_cells(forced), forced)
        return first_to_give(
            single_clues(self, forced, sorted(set.intersection(*borders)), found[0]),
            shortest(
                numberings(self.cells, self.width, self.budget), greedy_clues(self, forced, sites, found[0])
            ),
            shortest(Blocker(self, *target).fix() for target in targets(self, forced, found)),
        )

    def _plain_blocks_beside(self, cells: Iterable[int], board: bytes) -> Iterator[int]:
        for cell in cells:
            yield from (near for near in beside(cell, self.width, len(board)) if board[near] == BLOCK_BIT)
