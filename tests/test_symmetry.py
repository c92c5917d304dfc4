import pytest

from lampline.model import symmetry

SQUARE = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]


def test_a_quarter_turn_and_a_mirror():
    assert symmetry.CLOCKWISE.of_rows([(1, 2, 3), (4, 5, 6)]) == [(4, 1), (5, 2), (6, 3)]
    assert symmetry.CLOCKWISE.of_step(0, 1) == (1, 0)
    assert symmetry.LEFT_RIGHT.of_rows([(1, 2, 3)]) == [(3, 2, 1)]


@pytest.mark.parametrize("isometry", symmetry.ISOMETRIES)
def test_a_cell_goes_where_its_board_takes_it(isometry):
    moved = [cell for row in isometry.of_rows(SQUARE) for cell in row]
    assert [isometry.of_cell(3, 3, cell) for cell in moved] == list(range(9))


@pytest.mark.parametrize(
    ("cells", "width", "orbit"),
    [("....", 2, {0, 1, 2, 3}), ("#...", 2, {0}), ("......", 3, {0, 2, 3, 5}), (".#....", 3, {0, 2})],
)
def test_the_orbit_of_a_corner(cells, width, orbit):
    assert {image(0) for image in symmetry.symmetries([cell == "#" for cell in cells], width)} == orbit
