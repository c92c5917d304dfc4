from math import dist
from xml.etree import ElementTree

import pytest

from lampline import BadInputError, meander
from lampline.meander.tiles import ARCS
from support.pictures import plotted_points


def plot(width, height, **options):
    puzzle = meander.Puzzle.blank(width, height)
    solution = meander.solve(puzzle, uniqueness=False).solution
    return solution, meander.draw(puzzle, solution=solution, plot=True, **options).svg()


@pytest.mark.parametrize("size", [(2, 2), (7, 4), (30, 41), (97, 90)])
def test_the_path_draws_each_arc_once_and_closes_exactly(size):
    solution, svg = plot(*size)
    points = plotted_points(svg)
    assert len({(round(x, 3), round(y, 3)) for x, y in points}) == len(points) - 1
    assert len(points) - 1 == sum(len(ARCS[tile]) for row in solution for tile in row)
    assert dist(points[0], points[-1]) < 1e-6


@pytest.mark.parametrize(
    ("size", "paper", "expected"),
    [((10, 20), "a4", (210, 297)), ((20, 10), "A3", (420, 297)), ((20, 10), "100x150.5", (100, 150.5))],
)
def test_the_curve_is_centred_within_the_margins(size, paper, expected):
    svg = plot(*size, paper=paper, margin=20)[1]
    root = ElementTree.fromstring(svg)
    assert (root.get("width"), root.get("height")) == tuple(f"{side}mm" for side in expected)
    for side, values in zip(expected, zip(*plotted_points(svg), strict=True), strict=True):
        assert min(values) >= 20
        assert min(values) == pytest.approx(side - max(values), abs=0.01)


@pytest.mark.parametrize("options", [{"paper": "b9"}, {"margin": 200}, {"margin": float("nan")}, {"pen": 0}])
def test_a_page_that_cannot_be_is_refused(options):
    with pytest.raises(BadInputError):
        plot(4, 4, **options)


@pytest.mark.parametrize("solution", [None, [[5, 6, 5, 6], [4, 3, 4, 3]]])
def test_only_one_whole_loop_is_plotted(solution):
    with pytest.raises(BadInputError, match="no solution"):
        meander.draw(meander.Puzzle.blank(4, 2), solution=solution, plot=True)
