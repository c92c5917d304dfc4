"""Seeded random puzzles."""

from functools import cache
from itertools import product
from random import Random

from lampline import lightup, meander
from support.brute_force import meander_solutions, neighbours, seen_from

CLUES = {lightup: "01234", meander: range(1, 9)}
NO_CLUE = {lightup: "#", meander: 0}


def planted_lightup(width, height, rng, blocks=0.2, numbered=0.5):
    """A solvable board, whose numbers are read off a random placement of bulbs."""
    cells = [(row, column) for row in range(height) for column in range(width)]
    whites = {cell for cell in cells if rng.random() >= blocks}
    bulbs, lit = set(), set()
    for cell in rng.sample(sorted(whites), len(whites)):
        if cell not in lit:
            bulbs.add(cell)
            lit.update(seen_from(whites, cell))
    shown = {cell: str(len(neighbours(cell) & bulbs)) for cell in cells if rng.random() < numbered}
    return lightup.Puzzle.blank(width, height).edited(
        (*c, shown.get(c, "#")) for c in cells if c not in whites
    )


def small_lightup(rng):
    """Small enough for brute force, with none, one or many solutions."""
    puzzle = planted_lightup(rng.randint(1, 6), rng.randint(1, 5), rng, rng.uniform(0.1, 0.4), rng.random())
    blocks = puzzle.cells_with("#01234")
    if blocks and rng.random() < 0.3:
        return puzzle.edited([(*rng.choice(blocks), rng.choice("0123"))])
    return puzzle


def revealed(solution, share, rng, doubles=True):
    """A meander puzzle that gives this share of a solution's tiles, and all its holes."""
    grid = [[tile if tile < 0 or rng.random() < share else 0 for tile in row] for row in solution]
    return meander.Puzzle(grid, doubles=doubles)


@cache
def blank_solutions(width, height, doubles):
    return meander_solutions(meander.Puzzle.blank(width, height, doubles=doubles))


def small_meander(rng):
    """Small enough for brute force; some have holes, a stray tile or no doubles."""
    width, height, doubles = rng.randint(2, 5), rng.randint(2, 5), rng.random() < 0.75
    puzzle = meander.Puzzle.blank(width, height, doubles=doubles)
    if (known := blank_solutions(width, height, doubles)) and rng.random() < 0.7:
        puzzle = revealed(rng.choice(known), rng.uniform(0, 0.4), rng, doubles)
    else:
        puzzle = puzzle.edited(
            (rng.randrange(height), rng.randrange(width), -1) for _ in range(rng.randint(1, 3))
        )
    if rng.random() < 0.25:
        return puzzle.edited(
            [(rng.randrange(height), rng.randrange(width), rng.randint(1, 8 if doubles else 6))]
        )
    return puzzle


def small_puzzles(kind, number, seed=0):
    rng = Random(seed)
    return [(small_lightup if kind is lightup else small_meander)(rng) for _ in range(number)]


def loose_puzzle(kind, size, seed=0, clues=0.3):
    """A solvable square board with many solutions."""
    if kind is lightup:
        return planted_lightup(size, size, Random(seed), numbered=clues)
    [solution] = meander.sample(meander.Puzzle.blank(size, size), seed=seed, fast=True)
    return revealed(solution, clues, Random(seed))


def loose_meander(size, rng, doubles):
    """Up to half of the tiles of a random meander."""
    [solution] = meander.sample(
        meander.Puzzle.blank(size, size, doubles=doubles), seed=rng.getrandbits(32), fast=True
    )
    return revealed(solution, rng.uniform(0, 0.5), rng, doubles)


def mistyped(puzzle, how, rng):
    """The puzzle with one clue changed, added or removed. A meander's new tile may be any."""
    kind = lightup if puzzle.kind == "lightup" else meander
    places = puzzle.cells_with([NO_CLUE[kind]] if kind is meander else "#") if how == "added" else []
    row, column = rng.choice(places or puzzle.cells_with(CLUES[kind]))
    clues = [c for c in CLUES[kind] if c != puzzle.grid[row][column] and (c not in (7, 8) or puzzle.doubles)]
    return puzzle.edited([(row, column, NO_CLUE[kind] if how == "removed" else rng.choice(clues))])


def with_holes(size, rng, share=0.03, doubles=False):
    """An even board with scattered holes, in pairs side by side and clear of the rim. Most have solutions."""
    holes = set()
    for _ in range(round(share * size * size / 2)):
        row, column, down = rng.randrange(2, size - 3), rng.randrange(2, size - 3), rng.randrange(2)
        pair = {(row, column), (row + down, column + 1 - down)}
        if all(abs(r - y) > 2 or abs(c - x) > 2 for r, c in pair for y, x in holes):
            holes |= pair
    return meander.Puzzle.blank(size, size, doubles=doubles).edited((*hole, -1) for hole in holes)


def lattice(size, step):
    """Ones on a skew lattice, which backtracking and local search both find hard."""
    rows = ["".join(".1"[(column - 2 * row) % step == 0] for column in range(size)) for row in range(size)]
    return lightup.Puzzle(rows).edited([(0, 0, "#")])


def lone_ones(size, share, rng):
    """Ones that touch neither each other nor the rim. Nearly every lane then needs a bulb."""
    ones = set()
    for row, column in product(range(1, size - 1), repeat=2):
        if rng.random() < share and ones.isdisjoint(product((row - 1, row), range(column - 1, column + 2))):
            ones.add((row, column))
    return lightup.Puzzle.blank(size, size).edited((*one, "1") for one in ones)


def transposed(puzzle):
    """The puzzle mirrored in its main diagonal, which has as many solutions."""
    columns = zip(*puzzle.grid, strict=True)
    if isinstance(puzzle, lightup.Puzzle):
        return lightup.Puzzle(["".join(column) for column in columns])
    mirrored = {1: 2, 2: 1, 4: 6, 6: 4}
    return meander.Puzzle(
        [[mirrored.get(t, t) for t in column] for column in columns], doubles=puzzle.doubles
    )


TWO_SOLUTIONS = "10x10:d1cBlBa1g101d1bBdBf1d0b1dBB1gBa2lBc1d"
