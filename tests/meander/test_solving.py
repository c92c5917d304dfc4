from random import Random

import pytest

from lampline import BadInputError, meander
from lampline.meander.cells import to_cells, to_grid
from lampline.meander.solving import SEARCH
from lampline.runtime.budget import Budget
from support.makers import loose_meander, revealed

pytestmark = pytest.mark.kernel


def test_a_grid_is_completed():
    assert meander.complete([[0, 6], [0, 0]]) == [[5, 6], [4, 3]]
    assert meander.complete([[0, 0, 0]] * 3) is None
    assert meander.complete([[0, 0, 0], [0, -1, 0], [0, 0, 0]]) == [[5, 1, 6], [2, -1, 2], [4, 1, 3]]


def test_an_odd_board_needs_double_tiles():
    assert meander.solve(meander.Puzzle.blank(41, 41, doubles=False)).status == "none"
    assert meander.solve(meander.Puzzle.blank(41, 41)).status == "multiple"


def test_a_region_that_its_colours_seal_off_is_refuted_without_search():
    tiles = [(1, 8, 4), (2, 8, 6), (4, 9, 2), (7, 2, 5), (7, 5, 3), (7, 7, 3), (9, 2, 2), (10, 0, 4)]
    board = meander.Puzzle.blank(30, 30, doubles=False)
    assert SEARCH.narrow(to_cells(board.edited(tiles)), 30, Budget()) is None
    for spare in tiles:
        puzzle = board.edited(tile for tile in tiles if tile != spare)
        assert meander.check(puzzle, meander.solve(puzzle).solution)


def test_narrowing_keeps_every_solution():
    for seed in range(200):
        cells = to_cells(loose_meander(8, Random(seed), doubles=False))
        boards = cells, SEARCH.narrow(cells, 8, Budget())
        before, after = (SEARCH.list_few(board, 8, 10**6, 10**6, Budget()) for board in boards)
        assert set(before[0]) <= set(after[0]) or not after[1]


@pytest.mark.parametrize("doubles", [True, False])
@pytest.mark.parametrize("share", [0, 0.1, 0.4, 0.8])
def test_large_boards_with_holes_are_solved(doubles, share):
    rng = Random(share)
    corners = [(r, c) for r in range(4, 56, 6) for c in range(4, 56, 6) if rng.random() < 0.4]
    holes = [(r + down, c + right, -1) for r, c in corners for down in (0, 1) for right in (0, 1)]
    [planted] = meander.sample(meander.Puzzle.blank(60, 60, doubles=doubles).edited(holes), seed=1, fast=True)
    puzzle = revealed(planted, share, rng, doubles)
    assert meander.check(puzzle, meander.solve(puzzle).solution)


@pytest.mark.parametrize(("size", "seed"), [(120, 90), (150, 274)])
def test_subtours_that_local_search_leaves_are_joined_without_sat(size, seed):
    [planted] = meander.sample(meander.Puzzle.blank(size, size, doubles=False), seed=seed, fast=True)
    puzzle = revealed(planted, 0.2, Random(seed), doubles=False)
    [found], _ = SEARCH.attempt(to_cells(puzzle), size, False, 0, Budget())
    assert meander.check(puzzle, to_grid(found, size))


@pytest.mark.parametrize(
    ("grid", "options", "cause"),
    [
        ([[0, 9]], {}, "r1c2"),
        ([[0, 0.5]], {}, "r1c2"),
        ([[True]], {}, "r1c1"),
        ([[0, 0], [0]], {}, "row 2"),
        ([[-1]], {}, "all holes"),
        ([[0, 7]], {"doubles": False}, "r1c2"),
        ([[0, 0]], {"marks": [[0]]}, "marks are 1x1"),
    ],
)
def test_bad_grids_are_refused(grid, options, cause):
    with pytest.raises(BadInputError, match=cause):
        meander.Puzzle(grid, **options)
