"""The rules of a meander as plain clauses for outside solvers, which docs/proofs.md sets out.

That there is one loop is said by Heule's Chinese remainder encoding: the links of a loop count on, modulo a
few primes, except in the first cell. A loop that misses that cell would need more links than there are.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from math import prod
from typing import TypeVar

from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import (
    ARCS,
    DOUBLES,
    EAST,
    HOLE,
    NORTH,
    OPPOSITE,
    SIDES,
    SOUTH,
    STEPS,
    TILES,
    WEST,
)
from lampline.model.grid import cell_name
from lampline.proof.cnf import Clause, Encoding, Group, dimacs_codec

NodeT = TypeVar("NodeT")

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)


def tile_on(cell: int, tile: int) -> int:
    return 8 * cell + tile


class PlainEncoding(Encoding):
    """The link to the east of cell i is number 2i, and the one to its south 2i + 1."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._given, self._width, self._doubles = list(chain(*puzzle.grid)), puzzle.width, puzzle.doubles
        self._size = size = len(self._given)
        self._open = [cell for cell, tile in enumerate(self._given) if tile != HOLE]
        self.cell_variables = 8 * size
        self.heading = [
            f"A meander, {puzzle.width} wide and {puzzle.height} high:",
            *str(puzzle).splitlines(),
            "Cells are numbered i from 0 in reading order. Variable 8i + t is tile t on cell i.",
            f"Variable {8 * size + 1} + k is link k: 2i joins cell i to the east, and 2i + 1 to the south.",
        ]

    def local_rules(self) -> Iterator[Group]:
        cells = range(self._size)
        yield Group(
            "No tile is on a hole, leads off the board or into a hole, or is a barred double.",
            ([-tile_on(cell, tile)] for cell in cells for tile in TILES if tile not in self._fitting(cell)),
        )
        yield Group(
            "Each given tile is in place.",
            ([tile_on(cell, tile)] for cell, tile in enumerate(self._given) if tile in TILES),
        )
        yield Group("Each open cell has exactly one tile.", self._one_tile())
        yield Group("Two neighbours are linked just where their tiles lead to each other.", self._links())

    def whole_rules(self) -> Iterator[Group]:
        yield from self.local_rules()
        size, first = self._size, self._place(self._open[0])
        primes = next(
            PRIMES[:count] for count in range(1, len(PRIMES) + 1) if prod(PRIMES[:count]) > 2 * size
        )
        yield Group(
            f"There is one loop. Variable {10 * size + 1} + k says that link k runs east or south, "
            "and the path enters each arc by one link and leaves by the other.",
            self._directions(),
        )
        start = 12 * size + 1
        for prime in primes:
            yield Group(
                f"Variable {start} + {prime}k + r says that link k has the count r modulo {prime}. "
                f"It has one count, which is 1 more than the link before it has, except across {first}.",
                self._counts(prime, start),
            )
            start += 2 * size * prime

    def barring(self, solution: Grid) -> Clause:
        return [-tile_on(cell, tile) for cell, tile in enumerate(chain(*solution)) if tile != HOLE]

    def cuts(self, model: Sequence[int]) -> list[Group]:
        """Each region that is cut off must have a way out. Loops that meet in doubles cannot all stay."""
        tiles = {cell: next(t for t in TILES if model[tile_on(cell, t) - 1] > 0) for cell in self._open}

        def cells_joined(cell: int) -> Iterator[int]:
            return (near for side, near in self._neighbours(cell).items() if SIDES[tiles[cell]] & side)

        def arcs_joined(arc: tuple[int, int]) -> Iterator[tuple[int, int]]:
            for side, near in self._neighbours(arc[0]).items():
                yield from (
                    (near, far) for far in ARCS[tiles[near]] if arc[1] & side and far & OPPOSITE[side]
                )

        if len(regions := _components(self._open, cells_joined)) > 1:
            return [self._way_out(region) for region in sorted(regions, key=len)[:-1]]
        loops = _components([(cell, arc) for cell in self._open for arc in ARCS[tiles[cell]]], arcs_joined)
        return [
            self._not_closed({cell: tiles[cell] for cell, _ in loop}) for loop in sorted(loops, key=len)[:-1]
        ]

    def _way_out(self, region: set[int]) -> Group:
        sides = (
            (cell, side, near) for cell in sorted(region) for side, near in self._neighbours(cell).items()
        )
        links = [self._linked(cell, side) for cell, side, near in sides if near not in region]
        return Group(f"Cut: the path leaves the region {self._places(region)}", [links])

    def _not_closed(self, tiles: dict[int, int]) -> Group:
        clause = [-tile_on(cell, tile) for cell, tile in sorted(tiles.items())]
        return Group(f"Cut: no short loop closes through {self._places(tiles)}", [clause])

    def _one_tile(self) -> Iterator[Clause]:
        for cell in self._open:
            yield from _exactly_one([tile_on(cell, tile) for tile in TILES])

    def _links(self) -> Iterator[Clause]:
        for cell in self._open:
            for side in self._neighbours(cell):
                link = self._linked(cell, side)
                yield from (
                    [-tile_on(cell, t), link if SIDES[t] & side else -link] for t in self._fitting(cell)
                )

    def _directions(self) -> Iterator[Clause]:
        for cell, tile, entry, exit in self._passages():
            if entry < exit:
                enters, returns = self._enters(cell, entry), self._enters(cell, exit)
                yield from (
                    [-tile_on(cell, tile), enters, returns],
                    [-tile_on(cell, tile), -enters, -returns],
                )

    def _counts(self, prime: int, start: int) -> Iterator[Clause]:
        def count(cell: int, side: int, remainder: int) -> int:
            return start + prime * self._link(cell, side) + remainder % prime

        for cell in self._open:
            for side in self._neighbours(cell).keys() & {EAST, SOUTH}:
                yield from _exactly_one([count(cell, side, remainder) for remainder in range(prime)])
        for cell, tile, entry, exit in self._passages():
            if cell != self._open[0]:
                unless = [-tile_on(cell, tile), -self._enters(cell, entry)]
                yield from ([*unless, -count(cell, entry, r), count(cell, exit, r + 1)] for r in range(prime))

    def _passages(self) -> Iterator[tuple[int, int, int, int]]:
        """Each cell and tile, with the sides by which the path may enter and leave one of its arcs."""
        for cell in self._open:
            for tile in self._fitting(cell):
                for arc in ARCS[tile]:
                    one, other = (side for side in STEPS if side & arc)
                    yield from ((cell, tile, one, other), (cell, tile, other, one))

    def _neighbours(self, cell: int) -> dict[int, int]:
        """The open cells beside an open cell, by side."""
        row, column = divmod(cell, self._width)
        near = {side: cell + down * self._width + right for side, (down, right) in STEPS.items()}
        is_on_board = {
            NORTH: row > 0,
            WEST: column > 0,
            EAST: column < self._width - 1,
            SOUTH: near[SOUTH] < self._size,
        }
        return {side: near[side] for side in STEPS if is_on_board[side] and self._given[near[side]] != HOLE}

    def _fitting(self, cell: int) -> list[int]:
        if self._given[cell] == HOLE:
            return []
        sides = sum(self._neighbours(cell))
        return [tile for tile in TILES if not SIDES[tile] & ~sides and (self._doubles or tile not in DOUBLES)]

    def _link(self, cell: int, side: int) -> int:
        return 2 * cell + {EAST: 0, SOUTH: 1, WEST: -2, NORTH: 1 - 2 * self._width}[side]

    def _linked(self, cell: int, side: int) -> int:
        return 8 * self._size + 1 + self._link(cell, side)

    def _enters(self, cell: int, side: int) -> int:
        """The literal that says that the path comes into the cell by this side."""
        runs_on = 10 * self._size + 1 + self._link(cell, side)
        return runs_on if side in (WEST, NORTH) else -runs_on

    def _place(self, cell: int) -> str:
        return cell_name(divmod(cell, self._width))

    def _places(self, cells: Iterable[int]) -> str:
        return " ".join(map(self._place, sorted(cells)))


def _exactly_one(variables: list[int]) -> Iterator[Clause]:
    yield variables
    yield from ([-one, -other] for one, other in combinations(variables, 2))


def _components(nodes: Sequence[NodeT], joined: Callable[[NodeT], Iterable[NodeT]]) -> list[set[NodeT]]:
    components: list[set[NodeT]] = []
    seen: set[NodeT] = set()
    for start in nodes:
        if start not in seen:
            members = [start]
            seen.add(start)
            for node in members:
                members += (new := set(joined(node)) - seen)
                seen |= new
            components.append(set(members))
    return components


DIMACS = dimacs_codec(PlainEncoding)
