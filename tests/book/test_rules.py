import pytest

from lampline import meander
from lampline.book.language import language
from lampline.book.rules import LIGHT_UP, MEANDER, SIMPLE_LOOP
from support.brute_force import all_solutions


@pytest.mark.parametrize("rules", (LIGHT_UP, MEANDER, SIMPLE_LOOP), ids=lambda rules: rules.key)
def test_the_worked_example_reaches_the_only_solution(rules):
    worked = rules.read([*rules.stages][-1])
    (solution,) = all_solutions(rules.example)
    assert str(worked.grid).replace("+", ".") == str(solution)
    assert not rules.ornament().overlay.sentences


def test_a_simple_loop_explains_given_tiles_only_if_it_has_some():
    say, tiled = language(), meander.Puzzle([[5, 0], [0, 0]], doubles=False)
    assert say("given_tiles") not in SIMPLE_LOOP.sentences(say, [SIMPLE_LOOP.example, MEANDER.example])
    assert say("given_tiles") in SIMPLE_LOOP.sentences(say, [tiled])
