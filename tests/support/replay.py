"""Replays every step of a path, and of its chains, on a board that knows only the rules.

A chain starts from something false, so no solution can vouch for its steps. Instead each must follow from one
rule, applied at the step's first cell to the facts that have been stated so far.
"""

from lampline.meander.tiles import ARCS, OPPOSITE, SIDES, STEPS, TILES
from support.brute_force import neighbours, seen_from
from support.teaching import facts


class LightUpRules:
    def __init__(self, puzzle):
        self.grid, self.whites = puzzle.grid, set(puzzle.cells_with("."))

    def is_broken(self, known, cell):
        if cell not in self.whites:
            near = [known.get(other) for other in neighbours(cell) & self.whites]
            return not near.count("*") <= int(self.grid[cell[0]][cell[1]]) <= len(near) - near.count("+")
        seen = [known.get(other) for other in seen_from(self.whites, cell)]
        return "*" in seen if known.get(cell) == "*" else {known.get(cell), *seen} == {"+"}

    def opposite(self, value):
        return "*" if value == "+" else "+"


class MeanderRules:
    def __init__(self, puzzle):
        self.doubles, self.cells = puzzle.doubles, set(puzzle.cells_with(range(9)))
        self.givens = {cell: puzzle.grid[cell[0]][cell[1]] for cell in puzzle.cells_with(TILES)}

    def beyond(self, cell, side):
        return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]

    def tiles(self, known, cell):
        given = known.get(cell) or self.givens.get(cell)
        tiles = [given] if given else [tile for tile in TILES if self.doubles or tile < 7]
        for side in STEPS:
            other = self.beyond(cell, side)
            joined = known.get(tuple(sorted([cell, other]))) if other in self.cells else False
            tiles = [tile for tile in tiles if joined in (None, bool(SIDES[tile] & side))]
        return tiles

    def closes_early(self, known, start, tile, arc):
        """Whether this arc is on a loop of finished cells that is not the whole path."""
        links = {tuple(sorted([start, self.beyond(start, side)])): bool(SIDES[tile] & side) for side in STEPS}
        known, cell, side, length = known | links, start, arc & -arc, 0
        while length <= 2 * len(self.cells):
            tiles = [tile] if cell == start else self.tiles(known, cell)
            if len(tiles) != 1 or not SIDES[tiles[0]] & side:
                return False
            out = next(arc for arc in ARCS[tiles[0]] if arc & side) ^ side
            cell, side, length = self.beyond(cell, out), OPPOSITE[out], length + 2 // len(ARCS[tiles[0]])
            if (cell, side) == (start, arc & -arc):
                return length < 2 * len(self.cells)
        return False

    def is_broken(self, known, cell):
        return all(
            any(self.closes_early(known, cell, tile, arc) for arc in ARCS[tile])
            for tile in self.tiles(known, cell)
        )

    def opposite(self, value):
        return not value if isinstance(value, bool) else 15 - value


def check_step(rules, known, step):
    if step.technique == "either-way":
        second = max(at for at, inner in enumerate(step.chain) if inner.technique == "suppose")
        assert facts(step.chain[0]) == opposite(rules, step.chain[second])
        for case in (step.chain[:second], step.chain[second:]):
            replayed(rules, known, case)
            assert facts(case[-1]).items() <= facts(step).items()
    elif step.chain:
        assert [step.chain[0].technique, step.chain[-1].technique] == ["suppose", "contradiction"]
        assert opposite(rules, step.chain[0]).items() <= facts(step).items()
        assert rules.is_broken(replayed(rules, known, step.chain[:-1]), step.chain[-1].cells[0]), step


def opposite(rules, step):
    return {place: rules.opposite(value) for place, value in facts(step).items()}


def replayed(rules, known, chain):
    known = known | facts(chain[0])
    for step in chain[1:]:
        assert facts(step)
        assert not facts(step).keys() & known.keys(), step
        check_step(rules, known, step)
        for place, value in opposite(rules, step).items() if not step.chain else ():
            assert rules.is_broken(known | {place: value}, step.cells[0]), step
        known |= facts(step)
    return known
