import pytest

from lampline.book.rules import LIGHT_UP, MEANDER, SIMPLE_LOOP
from support.brute_force import all_solutions


@pytest.mark.parametrize("rules", (LIGHT_UP, MEANDER, SIMPLE_LOOP), ids=lambda rules: rules.name)
def test_the_worked_example_reaches_the_only_solution(rules):
    worked = rules.read([*rules.stages][-1])
    (solution,) = all_solutions(rules.example)
    assert str(worked.grid).replace("+", ".") == str(solution)
    assert not rules.ornament().overlay.sentences
