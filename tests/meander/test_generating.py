import pytest

from lampline import BadInputError, LimitError, meander
from lampline.meander.tiles import TILES

pytestmark = pytest.mark.kernel


@pytest.mark.parametrize("doubles", [True, False])
@pytest.mark.parametrize("level", ["easy", "expert"])
def test_a_large_puzzle_gives_few_tiles(level, doubles):
    made = next(meander.generate(size=20, grade=level, doubles=doubles, seed=1))
    assert made.puzzle.doubles == doubles
    assert len(made.puzzle.cells_with(TILES)) < 160
    assert meander.solve(made.puzzle).status == "unique"
    assert meander.check(made.puzzle, made.solution)


@pytest.mark.parametrize("order", [{"size": 3}, {"size": (1, 8)}, {"size": 9, "doubles": False}])
def test_a_board_without_a_loop_is_refused(order):
    with pytest.raises(BadInputError, match="no closed path"):
        next(meander.generate(**order))


def test_an_impossible_grade_says_what_to_change():
    with pytest.raises(LimitError, match="larger size"):
        next(meander.generate(size=2, grade="expert"))


def test_an_easy_puzzle_leaves_some_doubles_to_draw():
    batch = list(meander.generate(size=8, grade="easy", count=10, seed=1))
    hidden = [any(made.solution[r][c] > 6 for r, c in made.puzzle.cells_with([0])) for made in batch]
    assert sum(hidden) >= 5
