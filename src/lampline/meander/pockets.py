"""Pockets: small groups of doubtful cells with every link to the rest of the board known.

The rest of the board sees only how a pocket pairs its ends. So if each pairing can be had in two ways, every
solution has a twin that differs only there, and no clue elsewhere can be a fix.
"""

from collections import Counter
from collections.abc import Iterator

from lampline.meander.cells import TILE_BITS, TOUCHING
from lampline.meander.tiles import ARCS, EAST, NORTH, SOUTH, TILES, WEST
from lampline.runtime.budget import Budget
from lampline.solve.search import open_cells

MOST_CELLS, MOST_PAIRINGS = 24, 100

Pairing = frozenset[tuple[int, int]]
"""Each end of a strand, with its other end. An end is a link: 2 * cell to the east, the next to the south."""


def sites_of_fixes(forced: bytes, width: int, budget: Budget) -> list[int]:
    """Doubtful cells, among them all on which one new tile could leave one solution."""
    doubtful = open_cells(forced)
    for pocket in _pockets(forced, width, doubtful, budget):
        if min(_fillings(forced, width, pocket).values(), default=0) > 1:
            return pocket
    return doubtful


def _pockets(cells: bytes, width: int, doubtful: list[int], budget: Budget) -> Iterator[list[int]]:
    steps, seen = {NORTH: -width, EAST: 1, SOUTH: width, WEST: -1}, set[int]()
    for start in doubtful:
        if start in seen:
            continue
        group, waiting = {start}, [start]
        while waiting:
            budget.check()
            tiles = cells[cell := waiting.pop()]
            for side, step in steps.items():
                if tiles & TOUCHING[side] and tiles & ~TOUCHING[side] and cell + step not in group:
                    group.add(cell + step)
                    waiting.append(cell + step)
        seen |= group
        if len(group) <= MOST_CELLS:
            yield sorted(group)


def _fillings(cells: bytes, width: int, pocket: list[int]) -> Counter[Pairing]:
    """How many ways, with no closed loop, give each pairing. Empty if there are too many to follow."""
    ways = Counter[Pairing]([frozenset()])
    for cell in pocket:
        links = {NORTH: 2 * (cell - width) + 1, WEST: 2 * (cell - 1), EAST: 2 * cell, SOUTH: 2 * cell + 1}
        behind = [links[side] for side in (NORTH, WEST) if links[side] // 2 in pocket]
        before, ways = ways, Counter()
        for tile in (tile for tile in TILES if TILE_BITS[tile] & cells[cell]):
            arcs = [[link for side, link in links.items() if side & arc] for arc in ARCS[tile]]
            for pairing, number in before.items():
                ends = dict(pairing)
                if all(_join(ends, *arc) for arc in arcs) and ends.keys().isdisjoint(behind):
                    ways[frozenset(ends.items())] += number
        if len(ways) > MOST_PAIRINGS:
            return Counter()
    return ways


def _join(ends: dict[int, int], one: int, other: int) -> bool:
    """False if that closes a loop."""
    first, last = ends.pop(one, one), ends.pop(other, other)
    ends[first], ends[last] = last, first
    return first != other
