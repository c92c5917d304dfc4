import pytest

from lampline import meander
from lampline.book.language import language
from lampline.book.rules import LIGHT_UP, MEANDER, SIMPLE_LOOP, rules_for
from support.brute_force import all_solutions


@pytest.mark.parametrize("rules", (LIGHT_UP, MEANDER, SIMPLE_LOOP), ids=lambda rules: rules.key)
def test_the_worked_example_reaches_the_only_solution(rules):
    worked = rules.read([*rules.stages][-1])
    (solution,) = all_solutions(rules.example)
    assert str(worked.grid).replace("+", ".") == str(solution)
    assert not rules.ornament().overlay.sentences


def test_a_meander_with_tiles_and_no_doubles_has_a_name_and_rules_of_its_own():
    say, tiled = language(), meander.Puzzle([[5, 0], [0, 0]], doubles=False)
    rules = rules_for(tiled)
    assert say(rules.name) not in (say(SIMPLE_LOOP.name), say(MEANDER.name))
    assert "exactly once" in rules.sentences(say, [tiled])[0]
    assert say("given_tiles") in rules.sentences(say, [tiled])
    assert say("given_tiles") not in SIMPLE_LOOP.sentences(say, [SIMPLE_LOOP.example, tiled])
