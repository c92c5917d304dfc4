"""The board and the words stay in view together, and nothing moves under a finger."""

import pytest
from playwright.sync_api import expect

from lampline import lightup, meander

SCROLLS = """() => [document.documentElement, document.body].some(page =>
    page.scrollTop || page.scrollHeight > innerHeight || page.scrollWidth > innerWidth)"""


def named_cells(visitor):
    return visitor.page.locator("[aria-label*='look here'], [aria-label*='concluded']")


@pytest.mark.parametrize(("phone", "size"), [(False, 25), (True, (18, 10)), (True, 25)], ids=str)
def test_a_hints_cells_and_words_are_both_on_screen(visit, phone, size):
    visitor = visit(next(lightup.generate(size=size, grade="medium", seed=1)).puzzle, phone=phone)
    hint, seen = visitor.page.locator("#hint"), set()
    place = hint.bounding_box()
    for _ in range(10):
        hint.click()
        expect(visitor.coach).not_to_have_attribute("data-tone", "busy")
        assert hint.bounding_box() == place
        if visitor.coach.get_attribute("data-tone") == "idea":
            assert visitor.sees(visitor.coach.locator("p").first)
            assert visitor.sees(named_cells(visitor))
            seen.add(named_cells(visitor).first.get_attribute("id"))
    assert len(seen) > 1
    assert not visitor.page.evaluate(SCROLLS)


def test_a_walk_follows_its_steps_over_a_large_board(visit):
    visitor = visit(next(lightup.generate(size=25, grade="easy", seed=1)).puzzle, phone=True)
    visitor.press("Walk through")
    slider, scrolled = visitor.page.get_by_role("slider"), set()
    for step in range(0, 60, 10):
        slider.fill(str(step))
        assert visitor.sees(named_cells(visitor))
        assert visitor.sees(visitor.page.locator("#walk-card p"))
        scrolled.add(visitor.page.locator("#viewport").evaluate("node => node.scrollLeft"))
    assert len(scrolled) > 1


def test_a_large_board_pans_and_pinches_without_a_mark(visit):
    visitor = visit(lightup.Puzzle.blank(25, 25), phone=True)
    width = visitor.cell("r1c1").bounding_box()["width"]
    x, y = visitor.centre("r8c8")
    visitor.fingers([(x, y)], [(x - 60, y - 40)], [(x - 150, y - 100)])
    assert visitor.centre("r8c8") == pytest.approx((x - 150, y - 100), abs=1)
    for ruler in ("#top-ruler", "#side-ruler"):
        assert visitor.sees(visitor.page.locator(ruler).get_by_text("8", exact=True))

    visitor.press("Move")
    visitor.fingers([(150, 200)], [(150, 260)], [(150, 260), (250, 260)], [(125, 260), (275, 260)])
    assert visitor.cell("r1c1").bounding_box()["width"] == pytest.approx(1.5 * width, abs=1)
    assert visitor.cells_with("bulb") == []
    expect(visitor.button("Undo")).to_have_attribute("aria-disabled", "true")

    x, y = visitor.centre("r11c11")
    visitor.fingers([(x + 0.7 * width, y)], [(x + 0.7 * width + 9, y)])
    assert visitor.cells_with("bulb") == visitor.bulbs() == ["r11c11"]

    visitor.page.reload()
    expect(visitor.cell("r11c11")).to_be_visible()
    assert visitor.centre("r11c11") == pytest.approx((x, y), abs=1)
    assert visitor.coach.locator(".lines").evaluate("node => node.scrollHeight <= node.clientHeight")
    assert visitor.sees(visitor.button("How to play"))


@pytest.mark.parametrize("screen", [(320, 568), (720, 390)], ids=str)
def test_every_control_is_on_a_screen_of_any_size(visit, screen):
    visitor = visit(meander.Puzzle.blank(30, 20), phone=True)
    usual = visitor.page.viewport_size
    visitor.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    try:
        for button in ("Set", "Play it"):
            visitor.press(button)
            assert not visitor.page.evaluate(SCROLLS)
            assert visitor.sees(visitor.page.locator(":is(.top, .bar) button:visible, .card:visible h3"))
    finally:
        visitor.page.set_viewport_size(usual)


def test_a_newcomer_sees_the_rules_until_the_first_win(visit):
    visitor = visit(".1./.../..#", phone=True)
    expect(visitor.coach).to_contain_text("not diagonally")
    assert visitor.sees(visitor.coach.locator("figure"))
    for cell in ("r1c1", "r2c3", "r3c2"):
        visitor.draw(cell)
    expect(visitor.coach).to_contain_text("Solved")
    assert visitor.sees(visitor.button("Another puzzle"))
    visitor.press("Restart")
    expect(visitor.coach.locator("figure")).to_have_count(0)


def test_the_last_columns_number_is_whole_over_tiny_cells(visit):
    visitor = visit(lightup.Puzzle.blank(100, 100), phone=True)
    visitor.fingers([(20, 260), (370, 260)], [(100, 260), (290, 260)], [(185, 260), (205, 260)])
    right = visitor.page.locator("#top-ruler span").last.evaluate(
        "node => { const text = new Range(); text.selectNodeContents(node);"
        " return text.getBoundingClientRect().right }"
    )
    assert right <= visitor.page.viewport_size["width"]


def test_a_hint_outlasts_move_and_check_and_its_zoom_does_not_outlast_it(visit):
    visitor = visit(lightup.Puzzle(["1" + "." * 24, "0" + "." * 24, *["#" * 25] * 23]), phone=True)
    width = visitor.cell("r1c1").bounding_box()["width"]
    visitor.press("Hint", "Move", "Which idea?", "Am I right so far?")
    expect(visitor.coach).to_contain_text("Right so far")
    visitor.press("Back to the hint")
    expect(visitor.coach.locator(".idea")).to_be_visible()
    visitor.page.evaluate(
        """async () => (await import("/static/board/layout.js")).reveal([[0, 0], [24, 24]])"""
    )
    assert visitor.cell("r1c1").bounding_box()["width"] < width
    visitor.draw("r1c2")
    assert visitor.bulbs() == ["r1c2"] and visitor.cell("r1c1").bounding_box()["width"] == width


def test_a_broken_rule_and_a_notice_hide_no_button(visit, phone):
    visitor = visit(lightup.Puzzle(["...", ".4.", "..."]), phone=phone)
    visitor.press("Try an idea from here")
    visitor.click("r1c1")
    visitor.paste("https://example.org/#puzzle=")
    expect(visitor.notices).to_contain_text("cut off")
    assert visitor.sees(visitor.button("Drop it")) and visitor.sees(visitor.button("Share"))
    visitor.press("Drop it")
    expect(visitor.notices).not_to_contain_text("cut off")


def test_the_first_tab_stop_leads_to_the_board(visit):
    visitor = visit(lightup.Puzzle(["...", ".4.", "..."]))
    for key in ("Tab", "Enter", "Space"):
        visitor.page.keyboard.press(key)
    assert visitor.bulbs() == ["r1c1"]
