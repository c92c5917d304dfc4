"""A hint teaches its idea, goes through its parts on the board, and ends in a bulb."""

import pytest
from playwright.sync_api import expect

from lampline import lightup, meander
from lampline.explain.ideas import catalogue
from lampline.model.grid import cell_name

COUNT = lightup.parse("....../..22../......")
CHAIN = lightup.parse("1../.+./.1.")
TILES = "51000006 00034002 00100032 00008113 40078116 53573562 25776222 43434343"
MEANDER = meander.Puzzle([list(map(int, row)) for row in TILES.split()])


def tags(visitor, look):
    return sorted(visitor.page.locator(f"#picture .tag.{look} text").all_text_contents())


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_count_is_lettered_part_by_part_and_ends_in_bulbs(visit, phone):
    hint = lightup.hint(COUNT)
    visitor = visit(COUNT, phone=phone)
    visitor.press("Hint")
    visitor.button("Which idea?").click()
    expect(visitor.coach).to_contain_text(catalogue("lightup")["shared-lanes"]["text"])
    expect(visitor.coach.locator("svg .tag.letter").first).to_be_visible()
    visitor.press("Show the step")
    assert tags(visitor, "letter") == []
    for part in hint.step.parts[1:]:
        before = visitor.page.locator("#picture").inner_html()
        visitor.press("Go on")
        assert visitor.page.locator("#picture").inner_html() != before
        expect(visitor.coach.get_by_text(part.text)).to_be_in_viewport(ratio=1)
    assert tags(visitor, "letter") == list("AABBCD")
    visitor.press("Go back")
    expect(visitor.coach).to_contain_text(hint.step.parts[-2].text)
    visitor.press("Go on", "Make the move")
    assert visitor.bulbs() == [cell_name(edit[:2]) for edit in hint.step.sets]


def test_a_supposed_bulb_is_drawn_as_a_bulb_and_then_taken_back(visit):
    visitor = visit(CHAIN)
    visitor.press("Hint", "Which idea?", "Show the step")
    expect(visitor.coach).to_contain_text("Suppose that r1c3 holds a bulb")
    assert (visitor.bulbs(), tags(visitor, "order")) == (["r1c3"], ["1"])
    visitor.press("Go on", "Go on")
    assert tags(visitor, "order") == ["1", "2"]
    assert visitor.cells_with("at fault")
    expect(visitor.coach).to_contain_text("no bulb (supposed)")
    expect(visitor.coach).not_to_contain_text("So ")
    visitor.press("Go on")
    assert (visitor.bulbs(), visitor.cells_with("concluded")) == ([], ["r1c3"])
    expect(visitor.coach).to_contain_text("So r1c3 has no bulb")


def test_a_meander_what_if_draws_only_the_crosses_that_it_states(visit):
    visitor, step = visit(MEANDER), meander.hint(MEANDER).step
    visitor.press("Hint", "Which idea?", "Show the step")
    stated = 0
    for inner in step.chain:
        stated += sum(not joined for *_, joined in inner.links)
        assert visitor.page.locator("#picture .cross.tentative").get_attribute("d").count("M") == stated
        visitor.press("Go on")
    visitor.press("Next step", "Make the move", "Walk through")
    expect(visitor.page.locator("#walk-card")).to_contain_text("goes on from your marks")
