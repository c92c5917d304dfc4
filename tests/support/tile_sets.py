"""Boards whose cells allow any set of tiles, and two slow, plain ways to count on them."""

from collections import Counter
from functools import cache
from pathlib import Path

from lampline.meander.tiles import ARCS, EAST, NORTH, SIDES, SOUTH, TILES, WEST
from lampline.model.grid import split_rows
from support.brute_force import is_one_loop


def published(*sequences, widest):
    """Width, height and count of blank boards."""
    lines = (Path(__file__).parents[1] / "meander/data/blank_counts.txt").read_text().splitlines()
    terms = [line.split() for line in lines if line.startswith(sequences)]
    terms = [(*map(int, size.split("x")), int(count)) for _, size, count in terms]
    return [term for term in terms if term[0] <= widest]


@cache
def tiles_in(bits):
    return [tile for tile in TILES if bits >> (tile - 1) & 1] or [-1]


def random_cell(rng, holes, clues, blank=0xFF):
    if rng.random() < holes:
        return 0
    if rng.random() < clues:
        return rng.choice([1 << rng.randrange(8), rng.randrange(1, 256), 0xFF ^ 1 << rng.randrange(8)])
    return blank


def fitting(cells, width, index, sides):
    rim = SOUTH * (index + width >= len(cells)) | EAST * (index % width == width - 1)
    return [t for t in tiles_in(cells[index]) if SIDES[t] & (NORTH | WEST) == sides and not SIDES[t] & rim]


def listed(cells, width):
    """Every solution, from all the fillings whose arcs meet."""

    @cache
    def fillings(index, from_above, from_left):
        if index == len(cells):
            return [()]
        return [
            (tile, *rest)
            for tile in fitting(cells, width, index, NORTH * from_above[0] | WEST * from_left)
            for rest in fillings(
                index + 1, (*from_above[1:], SIDES[tile] & SOUTH > 0), SIDES[tile] & EAST > 0
            )
        ]

    whole = fillings(0, (False,) * width, False) if any(cells) else []
    return list(filter(is_one_loop, (split_rows(filling, width) for filling in whole)))


def counted(cells, width):
    """A sweep whose state is the set of paths, each a pair of links that end it."""
    last = max(index for index, bits in enumerate(cells) if bits)
    states = Counter({frozenset(): 1})
    for index in range(last + 1):
        link = {NORTH: (index - width, "S"), WEST: (index - 1, "E"), SOUTH: (index, "S"), EAST: (index, "E")}
        fits = {s: fitting(cells, width, index, s) for s in (0, NORTH, WEST, NORTH | WEST)}
        earlier, states = states, Counter()
        for paths, count in earlier.items():
            ends = frozenset().union(*paths)
            for tile in fits[NORTH * (link[NORTH] in ends) | WEST * (link[WEST] in ends)]:
                grown = _with_arcs(paths, [{link[s] for s in link if arc & s} for arc in ARCS[tile]])
                if frozenset() not in grown or index == last:
                    states[grown] += count
    return states[frozenset([frozenset()])]


def _with_arcs(paths, arcs):
    """A closed loop is a path without ends."""
    for arc in arcs:
        met = {path for path in paths if path & arc}
        paths = paths - met | {frozenset().union(*met) ^ arc}
    return paths
