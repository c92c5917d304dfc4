"""The peer for solving and counting: each puzzle encoded whole for one of python-sat's solvers, or Ganak.

python sat_peer.py lightup|any-lightup|any-meander|count SOLVER < puzzles.jsonl
"""

import json
import re
import sys
from itertools import combinations, count

from pysat import solvers

NORTH_TILES, EAST_TILES, SOUTH_TILES = {2, 3, 4, 7, 8}, {1, 4, 5, 7, 8}, {2, 5, 6, 7, 8}


def lightup_formula(grid):
    """A variable for each white cell, then one for each group of a lane, which the cells determine."""
    fresh = count(1)
    spots = {(r, m.start()): next(fresh) for r, row in enumerate(grid) for m in re.finditer(r"\.", row)}
    clauses, lighters = [], {variable: set() for variable in spots.values()}
    columns = map("".join, zip(*grid, strict=True))
    lanes = [
        [spots[r, c] for c in range(*m.span())]
        for r, row in enumerate(grid)
        for m in re.finditer(r"\.+", row)
    ]
    lanes += [
        [spots[r, c] for r in range(*m.span())]
        for c, line in enumerate(columns)
        for m in re.finditer(r"\.+", line)
    ]
    for lane in lanes:
        name = name_lane(lane, fresh, clauses)
        for variable in lane:
            lighters[variable].add(name)
    clauses += map(list, lighters.values())
    for r, row in enumerate(grid):
        for clue in re.finditer(r"\d", row):
            c, number = clue.start(), int(clue[0])
            near = [spots[at] for at in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if at in spots]
            clauses += ([-v for v in group] for group in combinations(near, number + 1))
            clauses += map(list, combinations(near, len(near) - number + 1))
    return len(spots), clauses


def name_lane(lane, fresh, clauses):
    name = lane[0]
    for start in range(1, len(lane), 5):
        group, name = [name, *lane[start : start + 5]], next(fresh)
        clauses.append([-name, *group])
        clauses += ([name, -member] for member in group)
        clauses += ([-a, -b] for a, b in combinations(group, 2))
    return name


def lightup_solvable(record, make_solver):
    with make_solver(bootstrap_with=lightup_formula(record["grid"])[1]) as solver:
        return "solved" if solver.solve() else "none"


def lightup_status(record, make_solver):
    spots, clauses = lightup_formula(record["grid"])
    with make_solver(bootstrap_with=clauses) as solver:
        if not solver.solve():
            return "none"
        solver.add_clause([-literal for literal in solver.get_model()[:spots] if literal > 0])
        return "multiple" if solver.solve() else "unique"


def lightup_count(record, _):
    from pyganak import Counter

    counter = Counter()
    counter.add_clauses(lightup_formula(record["grid"])[1])
    return str(counter.count())


class Meander:
    """Corners are inside or outside the loop. Pieces are ruled out lazily, by cuts."""

    def __init__(self, grid, doubles):
        self.doubles = doubles
        self.tiles, self.width = [tile for row in grid for tile in row], len(grid[0])
        self.fresh = count(len(self.tiles) + self.width + 2)

    def corners(self, cell):
        """Clockwise from the north-west. The east rim shares its variables with the west."""
        return cell + 1, cell + 2, cell + self.width + 2, cell + self.width + 1

    def clauses(self):
        size, width = len(self.tiles), self.width
        yield from (
            [-corner - 1]
            for corner in (*range(width), *range(0, size, width), *range(size, size + width + 1))
        )
        for cell, tile in enumerate(self.tiles):
            a, b, c, d = self.corners(cell)
            if not tile:
                yield from ([a, b, c, d], [-a, -b, -c, -d])
                yield from () if self.doubles else ([a, -b, c, -d], [-a, b, -c, d])
                continue
            for one, other, touching in (a, b, NORTH_TILES), (b, c, EAST_TILES), (c, d, SOUTH_TILES):
                other = other if tile in touching else -other
                yield from ([one, other], [-one, -other])

    def cuts(self, model):
        """For each piece, the links that could lead out of it; nothing if there is one piece."""
        parent, shut = list(range(2 * len(self.tiles))), []

        def root(arc):
            while parent[arc] != arc:
                parent[arc] = arc = parent[parent[arc]]
            return arc

        tiles = self.tiles
        for cell, tile in enumerate(tiles):
            _, b, c, d = self.corners(cell)
            for one, other, far, is_south in (b, c, cell + 1, False), (d, c, cell + self.width, True):
                if (model[one - 1] > 0) != (model[other - 1] > 0):
                    near_arc = 2 * cell + (tile == 7 or (tile == 8 and is_south))
                    parent[root(near_arc)] = root(2 * far + (tiles[far] == 8 and not is_south))
                elif far < len(tiles) and not tile and not tiles[far] and (is_south or far % self.width):
                    shut.append((2 * cell, 2 * far, one, other))
        ways_out = {
            root(2 * cell + half): []
            for cell, tile in enumerate(tiles)
            for half in range((tile >= 0) + (tile > 6))
        }
        for near, far, *ends in shut:
            if root(near) != root(far):
                ways_out[root(near)].append(ends)
                ways_out[root(far)].append(ends)
        return list(ways_out.values()) if len(ways_out) > 1 else []


def meander_solvable(record, make_solver):
    board = Meander(record["grid"], record.get("doubles", True))
    clauses = list(board.clauses())
    solver = make_solver(bootstrap_with=clauses)
    while solver.solve():
        if not (cuts := board.cuts(solver.get_model())):
            return "solved"
        new = []
        for ways_out in cuts:
            links = [next(board.fresh) for _ in ways_out]
            for link, (one, other) in zip(links, ways_out, strict=True):
                new += [[-link, one, other], [-link, -one, -other]]
            new.append(links)
        if make_solver is solvers.Kissat404:  # It takes no clauses once it has run.
            clauses += new
            solver = make_solver(bootstrap_with=clauses)
        else:
            solver.append_formula(new)
    return "none"


JOBS = {
    "lightup": lightup_status,
    "any-lightup": lightup_solvable,
    "any-meander": meander_solvable,
    "count": lightup_count,
}

if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(JOBS[sys.argv[1]](json.loads(line), getattr(solvers, sys.argv[2]))))
