"""Confirms that a formula says no more than its puzzle's rules. It uses nothing of Lampline.

    python check_formula.py PUZZLE.txt FORMULA.cnf

The puzzle is a typed grid: rows such as `.2#..` for Light Up, or of tiles such as `0 6 -1` for a meander,
under the line `no doubles` if it allows none, as a Simple Loop does not.
docs/proofs.md says why each sort of clause is true.
"""

import re
import sys
from itertools import combinations, permutations
from math import prod
from pathlib import Path

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
BACK = {"N": "S", "E": "W", "S": "N", "W": "E"}
ARCS = {1: ["WE"], 2: ["NS"], 3: ["WN"], 4: ["NE"], 5: ["ES"], 6: ["SW"], 7: ["WN", "ES"], 8: ["NE", "SW"]}


def step(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def exactly(number, variables):
    yield from ([-variable for variable in some] for some in combinations(variables, number + 1))
    yield from combinations(variables, max(len(variables) - number + 1, 0))


class LightUp:
    def __init__(self, rows):
        self.symbol = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
        self.bulb = {cell: i + 1 for i, cell in enumerate(self.symbol)}
        self.white = {cell for cell, symbol in self.symbol.items() if symbol in ".*+"}
        self.name = "a Light Up"

    def rules(self):
        for cell, symbol in self.symbol.items():
            if cell in self.white:
                seen = [self.bulb[other] for side in STEPS for other in self.ray(cell, side)]
                yield [self.bulb[cell], *seen]
                yield from ([-self.bulb[cell], -other] for other in seen)
            else:
                yield [-self.bulb[cell]]
            if symbol.isdigit():
                near = [step(cell, side) for side in STEPS]
                yield from exactly(int(symbol), [self.bulb[other] for other in near if other in self.white])

    def ray(self, cell, side):
        while (cell := step(cell, side)) in self.white:
            yield cell

    def is_cut(self, clause, comment):
        return False

    def bars_a_solution(self, clause):
        """It must name every white cell, and what it negates must meet every rule."""
        true = {-literal for literal in clause} | {-self.bulb[cell] for cell in self.bulb.keys() - self.white}
        names_each_once = sorted(map(abs, true)) == sorted(self.bulb.values())
        return names_each_once and all(true.intersection(rule) for rule in self.rules())

    def shown(self, cell, clause):
        if cell not in self.white:
            return self.symbol[cell]
        return "*" if -self.bulb[cell] in clause else "."


class Meander:
    def __init__(self, rows, doubles):
        cells = {(r, c): int(tile) for r, row in enumerate(rows) for c, tile in enumerate(row.split())}
        self.index, self.doubles = {cell: i for i, cell in enumerate(cells)}, doubles
        self.given = {cell: tile for cell, tile in cells.items() if tile != -1}
        holes, tiles = len(cells) - len(self.given), sum(map(bool, self.given.values()))
        self.name = f"a meander with {holes} holes, {tiles} given tiles and {'' if doubles else 'no '}doubles"

    def tile(self, cell, tile):
        return 8 * self.index[cell] + tile

    def link(self, cell, side):
        return 2 * self.index[min(cell, step(cell, side))] + (side in "NS")

    def linked(self, cell, side):
        return 8 * len(self.index) + 1 + self.link(cell, side)

    def sides(self, cell):
        return [side for side in STEPS if cell in self.given and step(cell, side) in self.given]

    def fitting(self, cell):
        allowed = range(1, 9 if self.doubles else 7)
        return [tile for tile in allowed if set("".join(ARCS[tile])) <= set(self.sides(cell))]

    def rules(self):
        for cell in self.index:
            yield from ([-self.tile(cell, tile)] for tile in ARCS if tile not in self.fitting(cell))
        for cell, given in self.given.items():
            yield from exactly(1, [self.tile(cell, tile) for tile in ARCS])
            if given:
                yield [self.tile(cell, given)]
            for tile in self.fitting(cell):
                for side in self.sides(cell):
                    sign = 1 if side in "".join(ARCS[tile]) else -1
                    yield [-self.tile(cell, tile), sign * self.linked(cell, side)]
        yield from self.one_loop()

    def one_loop(self):
        """A solution meets these if its links are directed, and counted from the first open cell on."""
        size, start, primes = len(self.index), 12 * len(self.index) + 1, []
        while prod(primes) <= 2 * size:
            primes.append((2, 3, 5, 7, 11, 13, 17, 19)[len(primes)])
        for prime in primes:
            for cell in self.given:
                count = {
                    side: [start + prime * self.link(cell, side) + r for r in range(prime)]
                    for side in self.sides(cell)
                }
                enters = {
                    side: (10 * size + 1 + self.link(cell, side)) * (1 if side in "NW" else -1)
                    for side in count
                }
                yield from (clause for counts in count.values() for clause in exactly(1, counts))
                passages = [
                    (t, *ends) for t in self.fitting(cell) for arc in ARCS[t] for ends in permutations(arc)
                ]
                for tile, entry, exit in passages:
                    unless = -self.tile(cell, tile)
                    yield from ([unless, *clause] for clause in exactly(1, [enters[entry], enters[exit]]))
                    for r in range(prime) if cell != next(iter(self.given)) else ():
                        yield [unless, -enters[entry], -count[entry][r], count[exit][(r + 1) % prime]]
            start += 2 * size * prime

    def is_cut(self, clause, comment):
        named = {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", comment)}
        if not comment.startswith("c Cut") or not named or not named <= self.given.keys():
            return False
        ways_out = {
            self.linked(cell, side)
            for cell in named
            for side in self.sides(cell)
            if step(cell, side) not in named
        }
        if ways_out <= clause and len(named) < len(self.given):
            return True
        tiles = self.barred(clause)
        loops = [self.loop_length(tiles, cell, arc[0]) for cell in tiles for arc in ARCS[tiles[cell]]]
        return any(0 < length < self.least_arcs(tiles) for length in loops)

    def bars_a_solution(self, clause):
        tiles = self.barred(clause)
        if len(clause) != len(tiles) or tiles.keys() != self.given.keys():
            return False
        fits = all(
            tile in self.fitting(cell) and self.given[cell] in (0, tile) for cell, tile in tiles.items()
        )
        first = next(iter(tiles))
        return fits and self.loop_length(tiles, first, ARCS[tiles[first]][0][0]) == self.least_arcs(tiles)

    def shown(self, cell, clause):
        return f"{self.barred(clause).get(cell, -1):2} "

    def barred(self, clause):
        """The tiles that a clause says are not all there."""
        return {cell: tile for cell in self.given for tile in ARCS if -self.tile(cell, tile) in clause}

    def least_arcs(self, tiles):
        """How many arcs a board with these tiles has, at least."""
        return len(self.given) + sum(tile > 6 for tile in tiles.values())

    def loop_length(self, tiles, cell, side):
        """The number of arcs in the loop that enters this cell by this side, or 0 if the path ends."""
        start, length = (cell, side), 0
        while cell in tiles and (arc := next((arc for arc in ARCS[tiles[cell]] if side in arc), None)):
            way_on = arc.replace(side, "")
            cell, side, length = step(cell, way_on), BACK[way_on], length + 1
            if (cell, side) == start:
                return length
        return 0


def clauses_of(text):
    """Each clause, with the comment above it. A checker reads just as many clauses as the header says."""
    comment, found, stated = "", [], None
    for line in filter(str.strip, text.splitlines()):
        if line.startswith("c"):
            comment = line
        elif line.startswith("p"):
            stated = int(line.split()[3])
        else:
            *literals, end = map(int, line.split())
            if end or 0 in literals:
                sys.exit(f"REJECTED: the line {line!r} is not one clause")
            found.append((frozenset(literals), comment))
    return found if stated == len(found) else sys.exit("REJECTED: the header has another number of clauses")


def read(text):
    """The puzzle, and the cells of each of its rows."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    rows = [line for line in lines if line != "no doubles"]
    if rows == lines and all(re.fullmatch(r"[.#0-4*+]+", row) for row in rows):
        puzzle, widths = LightUp(rows), {len(row) for row in rows}
    elif all(re.fullmatch(r"-1|[0-8]", tile) for row in rows for tile in row.split()):
        puzzle, widths = Meander(rows, doubles=rows == lines), {len(row.split()) for row in rows}
    else:
        widths = set()
    if len(widths) != 1:
        sys.exit(
            "NOT CHECKED: the puzzle is no typed grid. `convert --to text`, or `--to matrix`, makes one."
        )
    [width] = widths
    return puzzle, [[(r, c) for c in range(width)] for r in range(len(rows))]


def main(puzzle_file, formula_file):
    puzzle, rows = read(Path(puzzle_file).read_text("utf-8-sig"))
    rules, clauses = set(map(frozenset, puzzle.rules())), clauses_of(Path(formula_file).read_text("utf-8"))
    bars_one = bool(clauses) and puzzle.bars_a_solution(clauses[-1][0])
    for number, (clause, comment) in enumerate(clauses[:-1] if bars_one else clauses, 1):
        if clause not in rules and not puzzle.is_cut(clause, comment):
            sys.exit(f"REJECTED: the puzzle reads as {puzzle.name}, and clause {number} is no rule of that.")
    if not bars_one:
        print(f"FAITHFUL to {puzzle.name}. If the formula is refuted, the puzzle has no solution.")
        return
    print(f"FAITHFUL to {puzzle.name}. If the formula is refuted, this is the only solution:")
    for row in rows:
        print("".join(puzzle.shown(cell, clauses[-1][0]) for cell in row))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
