from random import Random

import pytest

from lampline import BadInputError, meander
from support.makers import revealed


def test_a_grid_is_completed():
    assert meander.complete([[0, 6], [0, 0]]) == [[5, 6], [4, 3]]
    assert meander.complete([[0, 0, 0]] * 3) is None
    assert meander.complete([[0, 0, 0], [0, -1, 0], [0, 0, 0]]) == [[5, 1, 6], [2, -1, 2], [4, 1, 3]]


def test_an_odd_board_needs_double_tiles():
    assert meander.solve(meander.Puzzle.blank(41, 41, doubles=False)).status == "none"
    assert meander.solve(meander.Puzzle.blank(41, 41)).status == "multiple"


@pytest.mark.parametrize("doubles", [True, False])
@pytest.mark.parametrize("share", [0, 0.1, 0.4, 0.8])
def test_large_boards_with_holes_are_solved(doubles, share):
    rng = Random(share)
    corners = [(r, c) for r in range(4, 56, 6) for c in range(4, 56, 6) if rng.random() < 0.4]
    holes = [(r + down, c + right, -1) for r, c in corners for down in (0, 1) for right in (0, 1)]
    [planted] = meander.sample(meander.Puzzle.blank(60, 60, doubles=doubles).edited(holes), seed=1, fast=True)
    puzzle = revealed(planted, share, rng, doubles)
    assert meander.check(puzzle, meander.solve(puzzle).solution)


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
