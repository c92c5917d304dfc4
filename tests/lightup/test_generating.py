import pytest

from lampline import BadInputError, LimitError, lightup
from support.brute_force import neighbours

IMAGES = {
    "none": lambda r, c, height, width: [],
    "half-turn": lambda r, c, height, width: [(height - 1 - r, width - 1 - c)],
    "mirror": lambda r, c, height, width: [(r, width - 1 - c)],
    "four-mirror": lambda r, c, height, width: [(r, width - 1 - c), (height - 1 - r, c)],
    "quarter-turn": lambda r, c, height, width: [(c, height - 1 - r)],
}


def is_connected(cells):
    reached = [min(cells)]
    for cell in reached:
        reached += neighbours(cell) & cells - set(reached)
    return len(reached) == len(cells)


@pytest.mark.parametrize("symmetry", IMAGES)
@pytest.mark.parametrize("size", [(9, 9), (10, 10), (9, 8), (8, 9)])
@pytest.mark.parametrize("share", [18, 23, 45])
def test_blocks_are_symmetric_and_leave_the_white_cells_connected(symmetry, size, share):
    width, height = size
    if symmetry == "quarter-turn" and width != height:
        with pytest.raises(BadInputError, match="square"):
            lightup.generate(size=size, symmetry=symmetry)
        return
    for made in lightup.generate(size=size, symmetry=symmetry, blocks=share, count=3, seed=1):
        blocks = set(made.puzzle.cells_with("#01234"))
        assert all(blocks.issuperset(IMAGES[symmetry](*cell, height, width)) for cell in blocks)
        assert abs(len(blocks) - width * height * share / 100) <= 2
        assert is_connected(set(made.puzzle.cells_with(".")))


@pytest.mark.parametrize(("share", "blocks"), [(5, 31), (20, 125)])
def test_the_share_of_blocks_is_the_share_delivered(share, blocks):
    puzzle = next(lightup.generate(size=25, blocks=share, seed=1)).puzzle
    assert len(puzzle.cells_with("#01234")) == blocks
    assert lightup.solve(puzzle).status == "unique"


def test_half_turn_is_the_default():
    assert list(lightup.generate(seed=1)) == list(lightup.generate(seed=1, symmetry="half-turn"))


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_no_number_is_spare(level):
    for made in lightup.generate(size=8, grade=level, count=5, seed=1):
        for cell in made.puzzle.cells_with("01234"):
            path = lightup.explain(made.puzzle.edited([(*cell, "#")]))
            assert not path.solved or any(step.level not in ("easy", level) for step in path.steps)


@pytest.mark.parametrize("order", [{"size": 2}, {"size": 3, "grade": "expert", "symmetry": "quarter-turn"}])
def test_an_impossible_order_says_what_to_change(order):
    with pytest.raises(LimitError, match="a larger size"):
        next(lightup.generate(**order, seed=1))


@pytest.mark.parametrize(
    "order", [{"blocks": 100}, {"blocks": -1}, {"blocks": float("nan")}, {"symmetry": "odd"}]
)
def test_a_senseless_order_is_bad_input(order):
    with pytest.raises(BadInputError, match=r"blocks|symmetry"):
        lightup.generate(**order)
