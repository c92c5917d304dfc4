"""Simple Loops are checked by a plain search for Hamiltonian cycles, which shares nothing with the kernel."""

from random import Random

import pytest

from lampline import BadInputError, Report, meander
from lampline.meander.analysis import advice
from lampline.meander.cells import to_cells
from lampline.meander.simple_loop import hole_fixes
from lampline.runtime.budget import Budget
from support.command import lampline

pytestmark = pytest.mark.kernel


def cycles(grid):
    cells = {(r, c) for r, row in enumerate(grid) for c, tile in enumerate(row) if tile == 0}
    near = {(r, c): {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & cells for r, c in cells}
    start = min(cells)

    def onward(cell, left):
        if not left:
            return int(start in near[cell])
        if any(len(near[other] & (left | {cell, start})) < 2 for other in left):
            return 0
        return sum(onward(other, left - {other}) for other in near[cell] & left)

    return onward(start, cells - {start}) // 2


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert"])
def test_a_puzzle_has_holes_alone_one_loop_and_its_grade(grade):
    for made in meander.generate(size=7, grade=grade, count=4, seed=1, clues="holes"):
        tiles = [tile for row in made.puzzle.grid for tile in row]
        assert set(tiles) == {0, -1} and not made.puzzle.doubles
        assert 0.1 <= tiles.count(-1) / 49 <= 0.3
        assert cycles(made.puzzle.grid) == 1
        assert meander.check(made.puzzle, made.solution)
        assert (meander.grade(made.puzzle).grade, meander.grade(made.puzzle).score) == (grade, made.score)


def test_the_command_makes_the_same_puzzles_on_two_workers():
    order = (
        "simpleloop",
        "generate",
        "--size",
        "8..11",
        "--grade",
        "easy..expert",
        "--count",
        4,
        "--seed",
        2,
    )
    printed = lampline(*order).out
    assert lampline(*order, "--jobs", 2).out == printed
    graded = lampline("simpleloop", "grade", "--json", stdin=printed).records
    assert [(len(r["grid"]), r["grade"], r["doubles"]) for r in graded] == [
        (8, "easy", False),
        (9, "medium", False),
        (10, "hard", False),
        (11, "expert", False),
    ]


@pytest.mark.parametrize(
    ("order", "cause"),
    [({"size": (1, 8)}, "at least 2"), ({"grade": "extreme"}, "easy to expert"), ({"clues": "dots"}, "dots")],
)
def test_an_impossible_order_is_refused(order, cause):
    with pytest.raises(BadInputError, match=cause):
        next(meander.generate(**{"clues": "holes"} | order))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_fixes_leave_one_loop_whether_there_were_many_or_none(seed):
    holes = Random(seed).sample([(r, c, -1) for r in range(6) for c in range(6)], seed % 4)
    puzzle = meander.Puzzle.blank(6, 6, doubles=False).edited(holes)
    fixes = list(hole_fixes(to_cells(puzzle), 6, Budget()))
    assert 0 < min(map(len, fixes)) <= 6
    for fix in fixes[:3]:
        assert (
            cycles(puzzle.edited((*divmod(cell, 6), 0 if new else -1) for cell, new in fix.items()).grid) == 1
        )


@pytest.mark.parametrize(
    ("rows", "image"),
    [
        ("000000 010000 000000 000000 000010 000000", lambda grid: tuple(row[::-1] for row in grid[::-1])),
        ("100001 000000 000000 000000 000000 000000", lambda grid: tuple(row[::-1] for row in grid)),
    ],
    ids=["half turn, no loop", "mirror, many loops"],
)
def test_fixes_keep_the_symmetry_of_the_holes(rows, image):
    puzzle = meander.Puzzle([[-int(cell) for cell in row] for row in rows.split()], doubles=False)
    mended = [puzzle.edited(fix).grid for fix in meander.analyze(puzzle, clues="holes").fixes]
    assert mended
    assert all(grid == image(grid) and cycles(grid) == 1 for grid in mended)


def test_a_fix_that_breaks_the_symmetry_is_said_to():
    board = meander.Puzzle.blank(4, 4, doubles=False).edited([(0, 0, -1), (0, 3, -1)])
    said = [
        "symmetry" in " ".join(advice(board, Report("multiple", fixes=(fix,))))
        for fix in (((3, 0, -1), (3, 3, -1)), ((3, 0, -1), (3, 1, -1)))
    ]
    assert said == [False, True]
