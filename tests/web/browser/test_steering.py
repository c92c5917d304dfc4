"""A setter makes a puzzle harder or easier, and looks along its solving path."""

import pytest

from lampline import lightup

expect = pytest.importorskip("playwright.sync_api").expect

MADE = next(lightup.generate(size=7, grade="medium", seed=1))


def setter(visit, phone):
    visitor = visit(MADE.puzzle, phone=phone)
    visitor.press("Set")
    visitor.await_verdict("One solution")
    return visitor


@pytest.mark.everywhere
@pytest.mark.parametrize("aim", ["Harder", "Easier"])
def test_one_click_applies_a_choice_and_undo_takes_it_back(visit, phone, aim):
    visitor = setter(visit, phone)
    before = visitor.cells_with("^block with")
    visitor.press(aim)
    choice = visitor.page.locator("#finding .fix").first
    grade, score = choice.inner_text().split()[-2:]
    assert (float(score) > MADE.score) == (aim == "Harder")
    choice.click()
    visitor.await_verdict(f"Score {float(score):g} ")
    expect(visitor.page.locator("#grade")).to_have_text(grade)
    visitor.press("Undo")
    visitor.await_verdict("medium")
    assert visitor.cells_with("^block with") == before


def test_pointing_at_the_strip_shows_where_a_step_is(visit, phone):
    steps = lightup.explain(MADE.puzzle).steps
    at = next(at for at, step in enumerate(steps) if step.level == "medium")
    visitor = setter(visit, phone)
    strip = visitor.page.get_by_role("slider", name="Solving path")
    assert visitor.sees(strip)
    position = {"x": strip.bounding_box()["width"] * (at + 0.5) / len(steps), "y": 10}
    (strip.tap if phone else strip.hover)(position=position)
    expect(visitor.verdict).to_contain_text(
        f"Step {at + 1}: {steps[at].technique.replace('-', ' ')} (medium)"
    )
    assert set(visitor.cells_with("look here")) == {
        f"r{row + 1}c{column + 1}" for row, column in steps[at].cells
    }
    assert visitor.bulbs() == []  # The game of this puzzle is unfinished.
