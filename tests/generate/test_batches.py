from concurrent.futures import ThreadPoolExecutor

import pytest

from lampline import BadInputError, LimitError, lightup, meander
from lampline.generate.batches import canonical_form
from lampline.meander.cells import to_cells
from lampline.meander.generating import MIRRORED, TRANSPOSED
from lampline.model.steps import LEVELS


@pytest.mark.parametrize("level", LEVELS)
def test_puzzles_are_as_ordered(kind, level):
    count = 1 if level == "extreme" else 6
    batch = list(kind.generate(size=(12, 10), grade=level, count=count, seed=1))
    assert len({made.puzzle for made in batch}) == count
    for made in batch:
        result, grade = kind.solve(made.puzzle), kind.grade(made.puzzle)
        assert (made.puzzle.width, made.puzzle.height) == (12, 10)
        assert (result.status, result.solution) == ("unique", made.solution)
        assert (grade.grade, grade.score) == (level, made.score)
        assert made.grade == level


def test_a_seed_gives_the_same_batch_with_any_executor(kind):
    order = {"size": 6, "grade": "hard", "count": 12, "seed": 7}
    batch = list(kind.generate(**order))
    with ThreadPoolExecutor(3) as executor:
        assert list(kind.generate(**order, executor=executor)) == batch
    assert list(kind.generate(**order | {"count": 3})) == batch[:3]
    assert list(kind.generate(**order | {"seed": 8})) != batch


def images(grid):
    for _ in range(4):
        grid = tuple("".join(column) for column in zip(*reversed(grid), strict=True))
        yield from (grid, grid[::-1])


def test_no_puzzle_comes_twice_even_turned_or_mirrored():
    batch = []
    with pytest.raises(LimitError, match=r"gave up after \d+ puzzles.*Ask for fewer"):
        batch.extend(lightup.generate(size=3, grade="easy", count=1000, seed=1, symmetry="none"))
    assert len(batch) > 5
    assert len({min(images(made.puzzle.grid)) for made in batch}) == len(batch)


def test_turned_and_mirrored_meanders_are_alike():
    blank = meander.Puzzle.blank(4, 4)
    loops = [to_cells(meander.Puzzle(grid)) for grid in meander.solutions(blank)]
    unlike = {canonical_form(cells, 4, MIRRORED, TRANSPOSED) for cells in loops}
    assert len(unlike) == meander.count(blank, up_to_symmetry=True)


@pytest.mark.parametrize(
    "order",
    [{"size": 0}, {"size": "9"}, {"size": (3, 4, 5)}, {"size": 2001}, {"grade": "tough"}, {"count": -1}],
)
def test_a_bad_order_is_refused_at_once(kind, order):
    with pytest.raises(BadInputError):
        kind.generate(**order)


def test_the_time_limit_holds_for_a_puzzle(kind):
    with pytest.raises(LimitError, match="time limit"):
        next(kind.generate(size=4, grade="extreme", seed=1, time_limit=0.01))
