"""A link, a text or a file holds what is on show."""

import json

import pytest
from playwright.sync_api import expect

from lampline import lightup, meander

TILES = {
    "east to west": 1,
    "north to south": 2,
    "north to west": 3,
    "north to east": 4,
    "east to south": 5,
    "south to west": 6,
    "north to west and east to south": 7,
    "north to east and south to west": 8,
}


def tiles_shown(visitor, width):
    tiles = [TILES[label.split(", ")[0].removeprefix("line ")] for label in visitor.labels().values()]
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]


def test_the_downloaded_curve_is_the_one_on_show(visit, phone):
    blank = meander.Puzzle.blank(8, 8)
    visitor = visit(blank, phone=phone)
    visitor.press("Set", "Random")
    expect(visitor.page.locator("#finding")).to_contain_text("A random solution")
    shown = tiles_shown(visitor, 8)
    visitor.page.reload()
    expect(visitor.page.locator("#finding")).to_contain_text("A solution")
    assert tiles_shown(visitor, 8) == shown
    visitor.press("Share")
    assert visitor.download("Plotter SVG").decode() == meander.draw(blank, solution=shown, plot=True).svg()
    assert visitor.download("PNG") == visitor.titled(meander.draw(blank.marked(shown))).png()


@pytest.mark.everywhere
def test_a_players_own_line_is_plotted_once_it_is_closed(visit):
    blank = meander.Puzzle.blank(4, 3)
    visitor = visit(blank)
    visitor.drag("r1c1 r1c2 r2c2 r2c3")
    visitor.press("Share", "Plotter SVG")
    expect(visitor.page.locator("#share-note")).to_contain_text("finish it")
    assert visitor.download("SVG").decode() != visitor.titled(meander.draw(blank)).svg()
    visitor.press("Close")
    visitor.drag("r2c3 r1c3 r1c4 r3c4 r3c1 r1c1")
    shown = tiles_shown(visitor, 4)
    visitor.press("Share")
    assert visitor.download("Plotter SVG").decode() == meander.draw(blank, solution=shown, plot=True).svg()


@pytest.mark.everywhere
def test_the_title_and_the_marks_go_along_or_are_said_not_to(visit):
    visitor = visit(lightup.Puzzle(["...", ".1.", "..."], id="Tea & cake #2"))
    visitor.draw("r1c2")
    visitor.press("Share")
    formats = visitor.page.get_by_role("combobox", name="Format")
    expect(visitor.page.locator("#share-text")).not_to_have_value("")
    assert lightup.parse(visitor.download("Download")).has_marks
    formats.select_option("json")
    assert json.loads(visitor.download("Download"))["id"] == "Tea & cake #2"
    assert b">Tea &amp; cake<" in visitor.download("SVG")
    formats.select_option("tatham")
    expect(visitor.page.locator("#format-note")).to_have_text(
        "This format leaves out the marks and the title."
    )

    link = visitor.page.locator("#share-link").input_value()
    visitor.press("Close")
    visitor.draw("r3c3")
    visitor.page.goto(link)
    expect(visitor.cell("r3c3")).to_have_accessible_name("r3c3, dark")
    expect(visitor.page.locator("#title")).to_have_text("Tea & cake #2")
    assert visitor.bulbs() == ["r1c2"]
