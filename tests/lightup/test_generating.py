from itertools import combinations, count, islice, takewhile
from statistics import mean

import pytest
from pysat.solvers import Solver

from lampline import BadInputError, LimitError, lightup
from lampline.model.steps import LEVELS
from support.brute_force import neighbours

pytestmark = pytest.mark.kernel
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


def blocks_of(puzzle):
    return set(puzzle.cells_with("#01234"))


def touching(puzzle):
    blocks = blocks_of(puzzle)
    return mean(bool(neighbours(block) & blocks) for block in blocks)


def checked(**order):
    """The puzzles of an order, each proved by plain SAT and graded afresh."""
    for made in lightup.generate(seed=1, **order):
        assert has_one_solution(made.puzzle)
        assert lightup.check(made.puzzle, made.solution).ok
        assert lightup.grade(made.puzzle).grade == made.grade == order.get("grade", "medium")
        yield made.puzzle


def has_one_solution(puzzle):
    """The rules as clauses, with no code of Lampline's."""
    whites = {cell: number for number, cell in enumerate(puzzle.cells_with("."), 1)}
    with Solver() as sat:
        for (row, column), own in whites.items():
            seen = []
            for down, right in neighbours((0, 0)):
                ray = zip(count(row + down, down), count(column + right, right))
                seen += [whites[cell] for cell in takewhile(whites.__contains__, ray)]
            sat.append_formula([[own, *seen], *([-own, -other] for other in seen)])
        for row, column in puzzle.cells_with("01234"):
            near = [whites[cell] for cell in neighbours((row, column)) if cell in whites]
            number = int(puzzle.grid[row][column])
            sat.append_formula([[-cell for cell in some] for some in combinations(near, number + 1)])
            sat.append_formula([list(some) for some in combinations(near, len(near) - number + 1)])
        return len(list(islice(sat.enum_models(), 2))) == 1


def test_the_varied_style_varies_and_keeps_most_blocks_apart():
    puzzles = list(checked(size=17, grade="easy", count=60))
    shares = [touching(puzzle) for puzzle in puzzles]
    assert mean(shares) < 0.35
    assert shares.count(0) > 20
    assert max(shares) > 0.6
    assert len({len(blocks_of(puzzle)) for puzzle in puzzles}) > 15


@pytest.mark.parametrize("symmetry", IMAGES)
@pytest.mark.parametrize("size", [9, 10])
def test_spaced_blocks_never_touch(symmetry, size):
    for puzzle in checked(size=size, style="spaced", symmetry=symmetry, digits="012", count=4):
        assert touching(puzzle) == 0
        assert abs(len(blocks_of(puzzle)) - size * size * 0.22) <= 2


@pytest.mark.parametrize("digits", ["0", "1", "2", "3", "34"])
def test_only_the_digits_appear(digits):
    for puzzle in checked(digits=digits, count=2):
        assert set(str(puzzle)) <= set(digits + ".#\n")


@pytest.mark.parametrize("size", [7, 11, 16])
def test_extreme_puzzles_come_at_any_size(size):
    assert [puzzle.width for puzzle in checked(size=size, grade="extreme")] == [size]


HOOKED = ["#.###", "#.#..", "#####", "..#.#", "###.#"]


def test_no_hooked_cross_is_delivered():
    order = {"size": 7, "grade": "easy", "symmetry": "quarter-turn", "style": "random", "blocks": 35}
    for made in lightup.generate(**order, count=100, seed=1):
        blocks = {(row - 3, column - 3) for row, column in blocks_of(made.puzzle)}
        for arm in range(1, 4):
            if all((0, step) in blocks for step in range(1, arm + 1)):
                assert ((1, arm) in blocks) == ((-1, arm) in blocks)


@pytest.mark.parametrize("rows", [HOOKED, HOOKED[::-1], ["." * 9, *(f"...{row}." for row in HOOKED)]])
def test_a_pattern_with_a_hooked_cross_is_refused(rows):
    with pytest.raises(BadInputError, match="hooked cross"):
        lightup.generate(pattern=rows)


HEART = lightup.Puzzle(
    [".##...#1.", "#..#.#..#", "#...#...#", "#..*....#", ".#.....#.", "..#...#..", "...#.#...", "....2...."]
)


@pytest.mark.parametrize("grade", LEVELS[:4])
def test_a_pattern_keeps_its_blocks_and_numbers(grade):
    puzzles = set(checked(pattern=HEART, grade=grade, digits="123", count=2))
    assert len(puzzles) == 2
    for puzzle in puzzles:
        assert blocks_of(puzzle) == blocks_of(HEART)
        assert (puzzle.grid[0][7], puzzle.grid[7][4]) == ("1", "2")
        assert not puzzle.cells_with("04*")


@pytest.mark.parametrize("grade", LEVELS[:4])
def test_the_layout_of_a_puzzle_is_refilled_at_its_grade(grade):
    for made in lightup.generate(size=(12, 9), grade=grade, count=4, seed=2):
        layout = made.puzzle.edited((*cell, "#") for cell in blocks_of(made.puzzle))
        assert blocks_of(next(checked(pattern=layout, grade=grade))) == blocks_of(layout)


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (["..", "#."], "found on it: easy$"),
        (["..", ".."], "unsettled: r1c1, r1c2, r2c1 and r2c2"),
        (["4."], "already there clash: the number on r1c1"),
    ],
)
def test_a_pattern_without_such_a_puzzle_says_why(rows, complaint):
    with pytest.raises(LimitError, match=complaint):
        next(lightup.generate(pattern=rows, grade="hard", seed=1))


def test_a_pattern_says_when_its_numbers_are_the_obstacle():
    [made] = lightup.generate(size=8, grade="medium", seed=1)
    with pytest.raises(LimitError, match=r"numbers that are already there.* found on it: .*medium"):
        next(lightup.generate(pattern=made.puzzle, grade="hard", seed=1))
    blocks = made.puzzle.edited((*cell, "#") for cell in blocks_of(made.puzzle))
    assert next(checked(pattern=blocks, grade="hard"))


def test_an_extreme_puzzle_keeps_to_its_pattern_and_digits():
    [made] = lightup.generate(size=9, grade="expert", digits="12", seed=1)
    pattern = made.puzzle.edited((*cell, "#") for cell in made.puzzle.cells_with("12")[1:])
    [puzzle] = checked(pattern=pattern, grade="extreme", digits="12")
    assert blocks_of(puzzle) == blocks_of(pattern)
    assert all(puzzle.grid[r][c] == pattern.grid[r][c] for r, c in pattern.cells_with("12"))
    assert not puzzle.cells_with("034")


def test_a_pattern_gets_advice_at_a_time_limit_too(clock):
    clock.tick = 1e-5
    with pytest.raises(
        LimitError, match=r"time limit .* more time, or try a grade that was found on it: easy$"
    ):
        next(lightup.generate(pattern=["..#", "...", "#.."], grade="hard", seed=1, time_limit=1e-4))


@pytest.mark.parametrize(
    ("order", "complaint"),
    [
        ({"digits": "5"}, "0 to 4"),
        ({"digits": ""}, "0 to 4"),
        ({"style": "bold"}, "varied"),
        ({"pattern": HEART, "size": 9}, "leave out size="),
        ({"technique": "diagonal-1-3", "digits": "12"}, "not among the digits"),
        ({"pattern": HEART, "digits": "1"}, "2 on r8c5"),
        ({"pattern": ["##"]}, "no white cell"),
        ({"pattern": 7}, "expected a"),
    ],
)
def test_a_bad_wish_is_named(order, complaint):
    with pytest.raises(BadInputError, match=complaint):
        lightup.generate(**order)
