from random import Random

import pytest

from lampline import BadInputError, lightup
from support.brute_force import all_solutions
from support.makers import small_puzzles


def faults(rows, answer=None):
    verdict = lightup.check(lightup.Puzzle(rows.split("/")), answer and answer.split("/"))
    return [(fault.rule, fault.cells) for fault in verdict.faults]


@pytest.mark.parametrize(
    ("rows", "answer", "expected"),
    [
        ("*.*", None, [("bulbs-meet", ((0, 0), (0, 2)))]),
        ("*/+/*", None, [("bulbs-meet", ((0, 0), (2, 0)))]),
        ("*#+", None, [("dark", ((0, 2),))]),
        ("*1*", None, [("number", ((0, 1),))]),
        (".#.", "***", [("on-block", ((0, 1),))]),
        (".2.", "*.*", []),
        ("#", None, []),
    ],
)
def test_each_broken_rule_is_named_with_its_cells(rows, answer, expected):
    assert faults(rows, answer) == expected


@pytest.mark.parametrize(("answer", "cause"), [("*#", "is 2x1"), ("*1*", "r1c2"), ("#.*", "r1c1")])
def test_an_answer_for_another_board_is_refused(answer, cause):
    with pytest.raises(BadInputError, match=cause):
        faults(".2.", answer)


def test_the_checker_agrees_with_brute_force():
    rng = Random(0)
    for puzzle in small_puzzles(lightup, 200):
        every = all_solutions(puzzle)
        flips = [(*cell, rng.choice(".*")) for cell in puzzle.cells_with(".") if rng.random() < 0.1]
        answer = lightup.Puzzle(rng.choice(every or [puzzle.grid])).edited(flips).grid
        assert lightup.check(puzzle, answer).ok == (answer in every), answer
