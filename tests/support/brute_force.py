"""Every solution of a small board, least first, by trying cells in reading order. No engine is used."""

from lampline import lightup
from lampline.meander.tiles import ARCS, EAST, NORTH, OPPOSITE, SIDES, SOUTH, STEPS, TILES, WEST


def all_solutions(puzzle):
    return lightup_solutions(puzzle) if isinstance(puzzle, lightup.Puzzle) else meander_solutions(puzzle)


def seen_from(whites, cell):
    for down, right in STEPS.values():
        seen = cell
        while (seen := (seen[0] + down, seen[1] + right)) in whites:
            yield seen


def neighbours(cell):
    return {(cell[0] + down, cell[1] + right) for down, right in STEPS.values()}


def lightup_solutions(puzzle):
    puzzle = puzzle.bare()
    whites = puzzle.cells_with(".")
    reach = {cell: {cell, *seen_from(set(whites), cell)} for cell in whites}
    decided_at = {cell: [other for other in whites if max(reach[other]) == cell] for cell in whites}
    placements = [frozenset()]
    for cell in whites:
        grown = [new for old in placements for new in ([old] if reach[cell] & old else [old, old | {cell}])]
        placements = [bulbs for bulbs in grown if all(reach[other] & bulbs for other in decided_at[cell])]
    for row, column in puzzle.cells_with("01234"):
        near, number = neighbours((row, column)), int(puzzle.grid[row][column])
        placements = [bulbs for bulbs in placements if len(near & bulbs) == number]
    return [puzzle.edited((*cell, "*") for cell in bulbs).grid for bulbs in placements]


def meander_solutions(puzzle):
    width, fillings = puzzle.width, [()]
    for r, row in enumerate(puzzle.grid):
        for c, given in enumerate(row):
            rim = SOUTH * (r == puzzle.height - 1) | EAST * (c == width - 1)
            tiles = [
                t for t in ([given] if given else TILES) if not SIDES[t] & rim and (puzzle.doubles or t < 7)
            ]
            fillings = [
                (*f, t) for f in fillings for t in tiles if SIDES[t] & (NORTH | WEST) == arriving(f, width)
            ]
    grids = (tuple(f[start : start + width] for start in range(0, len(f), width)) for f in fillings)
    return [grid for grid in grids if is_one_loop(grid)]


def arriving(filling, width):
    from_above = len(filling) >= width and SIDES[filling[-width]] & SOUTH
    from_left = len(filling) % width and SIDES[filling[-1]] & EAST
    return NORTH * bool(from_above) | WEST * bool(from_left)


def is_one_loop(grid):
    """For a grid whose arcs all meet."""
    arcs = {(r, c, arc) for r, row in enumerate(grid) for c, tile in enumerate(row) for arc in ARCS[tile]}
    r, c, arc = min(arcs)
    side = arc & -arc
    while (r, c, arc) in arcs:
        arcs.remove((r, c, arc))
        out = arc ^ side
        r, c, side = r + STEPS[out][0], c + STEPS[out][1], OPPOSITE[out]
        arc = next(arc for arc in ARCS[grid[r][c]] if arc & side)
    return not arcs
