from random import Random
from xml.etree import ElementTree

import pytest

from lampline import Report, Step, lightup
from support.brute_force import all_solutions, seen_from
from support.makers import small_puzzles
from support.pictures import grey


def rows(grid, **shown):
    """The terminal's picture, without its rim and its words."""
    text = lightup.draw(lightup.Puzzle(grid.split("/")), **shown).text()
    return [line.split("│")[1] for line in text.splitlines() if "│" in line]


def test_a_position_shows_its_light_and_its_marks():
    assert rows("*.#./+1.+") == ["░●░░░░███ · ", "░\u00d7░█1█ ·  \u00d7 "]


def test_faults_are_flagged_and_named():
    assert rows("*1*") == ["░●░!1!░●░"]
    assert "r1c1 and r1c3 light each other" in lightup.draw(lightup.Puzzle(["*.*"])).text()
    assert rows("+1+") == [" \u00d7 !1! \u00d7 "]


def test_part_of_a_solution_has_no_fault():
    rng = Random(1)
    for puzzle in small_puzzles(lightup, 60):
        for solution in all_solutions(puzzle)[:1]:
            bulbs = [cell for cell in puzzle.marked(solution).cells_with("*") if rng.random() < 0.5]
            assert "!" not in lightup.draw(puzzle.edited((*cell, "*") for cell in bulbs)).text()


def test_lit_cells_are_darker_than_unlit_ones_in_greyscale():
    puzzle = lightup.Puzzle(["..#..", ".*.#.", "#...."])
    image, whites = grey(lightup.draw(puzzle).png()), set(puzzle.cells_with(".*"))
    shaded = {(r, c) for r, c in whites if image.getpixel((24 + 80 * c + 14, 24 + 80 * r + 14)) < 245}
    assert shaded == {(1, 1), *seen_from(whites, (1, 1))}


def test_a_wrong_solution_shows_every_fault():
    assert rows(".#./.##", solution=["**.", ".##"]) == ["░●░!█!!·!", "░░░██████"]


def test_a_report_shows_doubts_and_the_first_fix():
    report = Report("multiple", ("..#", "..#"), ((0, 0), (0, 1), (1, 0), (1, 1)), fixes=(((0, 2, "1"),),))
    assert rows("..#/..#", report=report) == [" ?  ? [1]", " ?  ? ███"]


def test_a_step_shows_its_evidence_its_what_if_and_what_came_before():
    before = Step("any", "easy", "", ((0, 0),), ((0, 0, "+"),))
    guess = Step("any", "easy", "Suppose.", ((0, 3),), ((0, 2, "*"), (0, 3, "*")))
    step = Step("any", "expert", "", ((0, 1),), ((0, 2, "+"),), chain=(guess,))
    assert rows(".0..", step=step, earlier=[before]) == [" \u00d7 (0)[○] ○ "]


@pytest.mark.parametrize(
    ("row", "dimmed"),
    [("*1.#2.", "1"), ("*2*#1.", "2"), ("*1*", ""), (".0+", ""), ("+0.*", "0"), ("#0#.", "")],
)
def test_a_finished_number_is_dimmed(row, dimmed):
    svg = ElementTree.fromstring(lightup.draw(lightup.Puzzle([row])).svg())
    digits = [item for item in svg if (item.text or "").isdigit() and item.get("font-weight") == "600"]
    assert "".join(digit.text for digit in digits if digit.get("fill") != "#ffffff") == dimmed
