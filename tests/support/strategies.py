"""Hypothesis strategies for puzzles that are small enough for brute force."""

from hypothesis import HealthCheck, given, settings, strategies as st

from lampline import lightup, meander
from support.makers import small_lightup, small_meander


@st.composite
def grids(draw, cells, most_width, most_height):
    width = draw(st.integers(1, most_width))
    row = st.lists(st.sampled_from(cells), min_size=width, max_size=width)
    return draw(st.lists(row, min_size=1, max_size=most_height))


# Any grid at all finds the odd cases and shrinks well. Planted ones are likelier to have solutions.
SMALL_PUZZLES = {
    lightup: grids("......##01234", 6, 5).map(lambda rows: lightup.Puzzle(list(map("".join, rows))))
    | st.randoms(use_true_random=True).map(small_lightup),
    meander: grids([0] * 30 + [-1, -1, *range(1, 9)], 5, 4)
    .filter(lambda rows: max(map(max, rows)) >= 0)
    .map(meander.Puzzle)
    | st.randoms(use_true_random=True).map(small_meander),
}


def for_small_puzzles(examples):
    """Runs a test on the same examples every time. It draws its puzzle from `data`."""
    seeded = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seeded(given(data=st.data())(test))
