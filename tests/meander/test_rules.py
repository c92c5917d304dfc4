from random import Random

import pytest

from lampline import BadInputError, meander
from support.brute_force import all_solutions
from support.makers import small_puzzles

RING = [[5, 6], [4, 3]]
WITH_DOUBLES = [[5, 6, 5, 6], [4, 8, 3, 2], [5, 7, 6, 2], [4, 3, 4, 3]]


def faults(grid, answer, **rules):
    return [
        (fault.rule, fault.cells) for fault in meander.check(meander.Puzzle(grid, **rules), answer).faults
    ]


def test_each_broken_rule_is_named_with_its_cells():
    assert faults([[0, 0]] * 2, RING) == []
    assert faults([[0, 0]] * 2, [[5, 6], [4, 0]]) == [("unfilled", ((1, 1),))]
    assert faults([[0, 1], [0, 0]], RING) == [("clue-changed", ((0, 1),))]
    assert faults([[0, -1], [0, 0]], RING) == [("clue-changed", ((0, 1),))]
    assert faults([[0, 0]] * 2, [[5, 1], [4, 3]]) == [
        ("loose-end", ((0, 1),)),
        ("loose-end", ((1, 1), (0, 1))),
    ]
    assert faults([[0] * 4] * 2, [row * 2 for row in RING]) == [
        ("several-loops", ((0, 2), (0, 3), (1, 2), (1, 3)))
    ]
    assert faults([[0] * 4] * 4, WITH_DOUBLES, doubles=False) == [("double", ((1, 1), (2, 1)))]


def test_marks_are_judged_without_an_answer():
    early_loop = meander.Puzzle([[5, 0, 0], [0, 0, 0]], marks=[[0, 6, 0], [4, 3, 0]])
    assert [fault.rule for fault in meander.check(early_loop).faults] == ["unfilled", "several-loops"]


def test_an_answer_of_another_size_is_refused():
    with pytest.raises(BadInputError, match="2x2, but the board is 3x2"):
        faults([[0, 0, 0]] * 2, RING)


def test_the_checker_agrees_with_brute_force():
    rng = Random(0)
    for puzzle in small_puzzles(meander, 300):
        if every := all_solutions(puzzle):
            answer = [list(row) for row in rng.choice(every)]
            row, column = rng.randrange(puzzle.height), rng.randrange(puzzle.width)
            tile = answer[row][column]
            answer[row][column] = 15 - tile if tile > 6 else rng.choice((tile, rng.randint(1, 8)))
            assert meander.check(puzzle, answer).ok == (tuple(map(tuple, answer)) in every), answer
