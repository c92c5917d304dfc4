from random import Random

import pytest

from lampline import BadInputError, lightup
from lampline.lightup.cells import to_cells, to_solution
from lampline.lightup.solving import SEARCH
from lampline.runtime.budget import Budget
from support.makers import lattice, lone_ones, mistyped, planted_lightup, transposed

pytestmark = pytest.mark.kernel


def drawn(masks, width, symbol):
    return [f"{mask:0{width}b}".replace("0", ".").replace("1", symbol) for mask in masks]


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        ("../..", "multiple"),
        ("1", "none"),
        ("4./..", "none"),
        ("#", "unique"),
        (".#.", "unique"),
        ("0", "unique"),
    ],
)
def test_boards_that_other_solvers_get_wrong(rows, status):
    assert lightup.solve(lightup.Puzzle(rows.split("/"))).status == status


def test_masks_are_solved():
    rng = Random(0)
    for width, height in [(5, 5)] * 100 + [(70, 3), (1, 4)]:
        masks = [rng.getrandbits(width) for _ in range(height)]
        bulbs = lightup.solve_masks(masks, width=width)
        assert lightup.check(lightup.Puzzle(drawn(masks, width, "#")), drawn(bulbs, width, "*"))


@pytest.mark.parametrize(
    ("masks", "place"), [([1, 4], "row 2"), ([-1], "row 1"), (["1"], "row 1"), ([], "0x0")]
)
def test_bad_masks_are_refused(masks, place):
    with pytest.raises(BadInputError, match=place):
        lightup.solve_masks(masks)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([".5."], "r1c2"),
        (["..", "."], "row 2"),
        ("..", "list of rows"),
        ([1], "list of rows"),
        (["." * 2001] * 2000, "limit"),
    ],
)
def test_bad_grids_are_refused(grid, cause):
    with pytest.raises(BadInputError, match=cause):
        lightup.Puzzle(grid)


@pytest.mark.parametrize(
    "rows",
    [
        ["0" + "." * 14] * 14,
        ["." * 40 + "0"] * 40,
        ["0" + "." * 300] * 300,
        ["." * 30, ".1." * 10, "." * 30] * 10,
    ],
)
def test_counting_arguments_need_no_sat(rows):
    puzzle = lightup.Puzzle(rows)
    for board in (puzzle, transposed(puzzle)):
        assert SEARCH.attempt(to_cells(board, False), board.width, True, 0, Budget()) == ([], None)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("rivals", "is_refuted"), [(30, False), (31, True)])
def test_rows_that_share_thirty_columns_are_refuted_only_if_there_are_more(seed, rivals, is_refuted):
    rng, size = Random(seed), 120
    columns = rng.sample(range(size), size)
    choices = [{columns[row], *rng.sample(columns, 50)} for row in range(rivals, size)]
    choices += [{columns[row % 30], *rng.sample(columns[:30], 6)} for row in range(rivals)]
    # The first column can hold no bulb, so each row needs its own.
    rows = ["+" + "".join("+."[column in allowed] for column in range(size)) for allowed in choices]
    cells = to_cells(lightup.Puzzle(rows), True)
    assert (SEARCH.attempt(cells, size + 1, False, 0, Budget()) == ([], None)) == is_refuted


def test_a_stubborn_part_is_handed_to_sat_beside_easy_ones():
    hard, rooms = lattice(20, 5), ["#" * 20, "..#" + "#" * 17, "..#" + "#" * 17]
    assert SEARCH.attempt(to_cells(hard, False), 20, True, 0, Budget())[1] is not None
    assert lightup.solve(hard).status == "unique"
    both = lightup.Puzzle([*hard.grid, *rooms])
    result = lightup.solve(both)
    assert result.status == "multiple"
    assert lightup.check(both, result.solution)


@pytest.mark.parametrize(("size", "step"), [(45, 9), (50, 9), (50, 11)])
def test_local_search_solves_wide_lattices_without_sat(size, step):
    puzzle = lattice(size, step)
    [found], _ = SEARCH.attempt(to_cells(puzzle), size, False, 0, Budget())
    assert lightup.check(puzzle, to_solution(found, size))


def test_a_vast_open_board_needs_no_sat():
    found, rest = SEARCH.attempt(to_cells(lightup.Puzzle.blank(500, 500), False), 500, True, 0, Budget())
    assert (len(found), rest) == (2, None)


def test_planted_boards_of_every_density_are_solved():
    rng = Random(0)
    for _ in range(40):
        puzzle = planted_lightup(rng.randint(30, 90), 60, rng, rng.uniform(0.05, 0.3), rng.random())
        assert lightup.check(puzzle, lightup.solve(puzzle).solution)


@pytest.mark.parametrize("seed", range(3))
def test_boards_of_lone_ones_are_solved(seed):
    puzzle = lone_ones(70, 0.08, Random(seed))
    result = lightup.solve(puzzle)
    assert result.status == "multiple"
    assert lightup.check(puzzle, result.solution)


@pytest.mark.parametrize("size", [(12, 12), (32, 5), (62, 4), (4, 62), (63, 4)])
def test_bitboards_agree_with_counting_up_to_the_size_of_a_word(size):
    rng, statuses = Random(1), set()
    for made in lightup.generate(size=size, grade="any", count=10, seed=1):
        for puzzle in made.puzzle, *(mistyped(made.puzzle, how, rng) for how in ("changed", "removed")):
            result = lightup.solve(puzzle)
            assert result.status == ("none", "unique", "multiple")[min(lightup.count(puzzle), 2)]
            assert result.solution is None or lightup.check(puzzle, result.solution)
            statuses.add(result.status)
    assert len(statuses) == 3
