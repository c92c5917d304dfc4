import pytest

from lampline import lightup, meander
from lampline.book.language import language
from lampline.book.rules import picture_of, rules_for
from lampline.lightup.picture import PRIMER as LIGHT_UP
from lampline.meander.primers import MEANDER, SIMPLE_LOOP
from support.brute_force import all_solutions


@pytest.mark.parametrize("rules", (LIGHT_UP, MEANDER, SIMPLE_LOOP), ids=lambda rules: rules.name)
def test_the_worked_example_reaches_the_only_solution(rules):
    (solution,) = all_solutions(rules.example)
    assert str(rules.stages[-1]).replace("+", ".") == str(solution)
    assert not picture_of(rules.showpiece).overlay.sentences


def test_each_dark_cell_before_the_last_stage_has_one_way_to_be_lit():
    def lit_by(*cells):
        bulbs = LIGHT_UP.example.edited([(*cell, "*") for cell in cells])
        dark = {cell for fault in lightup.check(bulbs).faults if fault.rule == "dark" for cell in fault.cells}
        return set(LIGHT_UP.example.cells_with(".")) - dark

    position = lightup.Puzzle(LIGHT_UP.stages[-2])
    dark = set(position.cells_with(".+")) - lit_by(*position.cells_with("*"))
    places = dark.intersection(position.cells_with("."))
    assert [sum(cell in lit_by(place) for place in places) for cell in dark] == [1] * 4


def test_a_meander_with_tiles_and_no_doubles_has_a_name_and_rules_of_its_own():
    say, tiled = language(), meander.Puzzle([[5, 0], [0, 0]], doubles=False)
    rules = rules_for(tiled)
    assert say(rules.name) not in (say(SIMPLE_LOOP.name), say(MEANDER.name))
    assert "exactly once" in say(f"{rules.section}.rules")
    assert (rules.further_rules, SIMPLE_LOOP.further_rules) == (("given_tiles",), ())
