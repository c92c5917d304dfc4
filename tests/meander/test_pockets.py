from collections import Counter
from itertools import chain
from random import Random

import pytest

from lampline import meander
from lampline.meander.cells import to_cells
from lampline.meander.pockets import sites_of_fixes
from lampline.meander.solving import SEARCH
from lampline.runtime.budget import Budget
from lampline.solve.search import open_cells
from support.makers import revealed

SIZE = 10


def with_two_gaps(rng, doubles):
    [solution] = meander.sample(
        meander.Puzzle.blank(SIZE, SIZE, doubles=doubles), seed=rng.getrandbits(32), fast=True
    )
    corners = [(rng.randrange(SIZE - 3), rng.randrange(SIZE - 3)) for _ in range(2)]
    gaps = [(r + y, c + x, 0) for r, c in corners for y in range(3) for x in range(3 if doubles else 4)]
    return revealed(solution, 1, rng, doubles).edited(gaps)


@pytest.mark.parametrize("doubles", [False, True])
def test_no_fix_is_lost_where_only_a_pocket_is_tried(doubles):
    spared = 0
    for seed in range(200):
        puzzle = with_two_gaps(Random(seed), doubles)
        cells = SEARCH.narrow(to_cells(puzzle), SIZE, Budget())
        sites = sites_of_fixes(cells, SIZE, Budget())
        if sites == open_cells(cells):
            continue
        spared += 1
        solutions = [list(chain(*grid)) for grid in meander.solutions(puzzle)]
        outsides = Counter(str([t for at, t in enumerate(s) if at not in sites]) for s in solutions)
        assert min(outsides.values()) > 1
        uses = Counter(chain(*map(enumerate, solutions)))
        singles = sorted(((*divmod(cell, SIZE), tile),) for (cell, tile), n in uses.items() if n == 1)
        assert [fix for fix in meander.analyze(puzzle).fixes if len(fix) == 1] == singles
    assert spared > 10
