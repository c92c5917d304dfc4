"""A link, a text or a file holds what was chosen, and opens as it was sent."""

import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from lampline import lightup, meander
from lampline.model.grid import cell_name

UNIQUE = lightup.Puzzle(["...", ".4.", "..."], id="Mine")
SOLUTION = ["r1c2", "r2c1", "r2c3", "r3c2"]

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
    visitor.press("Close", "Download…")
    assert visitor.download("PNG") == visitor.titled(meander.draw(blank.marked(shown))).png()


@pytest.mark.everywhere
def test_a_players_own_line_is_plotted_once_it_is_closed(visit):
    blank = meander.Puzzle.blank(4, 3)
    visitor = visit(blank)
    visitor.drag("r1c1 r1c2 r2c2 r2c3")
    visitor.press("Share", "Plotter SVG")
    expect(visitor.page.locator("#share-note")).to_contain_text("finish it")
    visitor.field("What to share").select_option("shown")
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
    visitor.field("What to share").select_option("shown")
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
    expect(visitor.page.locator("#title")).to_have_text("Tea & cake #2 (2)")
    assert visitor.bulbs() == ["r1c2"]


def link_of(visitor, content=None):
    visitor.press("Share")
    if content:
        visitor.field("What to share").select_option(content)
    expect(visitor.page.locator("#share-text")).not_to_have_value("")
    link, text = (visitor.page.locator(f"#share-{name}").input_value() for name in ("link", "text"))
    visitor.press("Close")
    return link, text


def test_share_gives_the_puzzle_alone_unless_asked(visit):
    visitor = visit(UNIQUE)
    untouched = link_of(visitor)
    for cell in SOLUTION:
        visitor.click(cell)
        assert link_of(visitor) == untouched
    expect(visitor.coach).to_contain_text("Solved")
    assert unquote(link_of(visitor, "shown")[0]).count("*") == 4
    visitor.press("Set")
    visitor.await_verdict("One solution")
    assert link_of(visitor) == untouched
    visitor.press("Random")
    expect(visitor.page.locator("#finding")).to_contain_text("A random solution")
    assert link_of(visitor) == untouched


def test_a_half_played_board_that_comes_into_set_opens_as_a_game(visit):
    visitor = visit("../..")
    visitor.press("Set")
    visitor.paste("+*.\n.4.\n...")
    expect(visitor.button("Play")).to_have_attribute("aria-pressed", "true")
    assert visitor.cells_with("bulb") == ["r1c1", "r1c2"]


def test_a_half_played_picture_that_comes_into_set_opens_as_a_game(visit):
    pytest.importorskip("cv2", reason="the vision extra is not installed")
    made = next(lightup.generate(size=7, grade="easy", seed=1))
    bulbs = made.puzzle.marked(made.solution).cells_with("*")[:2]
    half_played = made.puzzle.edited([(*cell, "*") for cell in bulbs])
    visitor = visit("../..")
    visitor.press("Set")
    visitor.drop(lightup.draw(half_played).png())
    visitor.press("Open this board")
    expect(visitor.button("Play")).to_have_attribute("aria-pressed", "true")
    assert visitor.bulbs() == list(map(cell_name, bulbs))


def test_a_curve_that_comes_into_set_is_the_one_that_was_sent(visit):
    blank = meander.Puzzle.blank(4, 4)
    sent = meander.solve(blank, goal="fewest").solution
    visitor = visit(blank)
    visitor.press("Set", "Most double tiles")
    expect(visitor.page.locator("#finding")).to_contain_text("It has 4 double")
    visitor.paste(json.dumps(blank.marked(sent).record()))
    expect(visitor.page.locator("#finding")).to_contain_text("It has 0 double")
    assert tiles_shown(visitor, 4) == list(map(list, sent))
    visitor.press("Open")
    expect(visitor.page.locator("#choices li", has_text="being set")).to_have_count(2)


@pytest.mark.parametrize(
    "link", ["https://puzz.link/p?akari/12/10/zz2.zzzx", "https://puzz.link/p?simpleloop/4/4/g00g"]
)
def test_a_puzzlink_that_is_cut_at_any_length_opens_no_board_unasked(visit, link):
    visitor = visit(UNIQUE)
    complaint = visitor.page.locator("#reading-dialog[open] #reading-words, [data-topic=general]")
    first_with_a_size = link.rindex("/", 0, link.rindex("/")) + 2
    for length in range(1, len(link)):
        visitor.paste(link[:length])
        expect(complaint).to_contain_text("cut off" if length >= first_with_a_size else "")
        expect(visitor.page.locator("#title")).to_have_text("Mine")
    visitor.paste(link)
    expect(visitor.page.locator("#title")).not_to_have_text("Mine")


def test_a_share_link_that_is_cut_short_says_so(visit):
    visitor = visit(UNIQUE)
    link, _ = link_of(visitor)
    for cut in (link[:-20], link[: link.index("=")]):
        visitor.page.goto(cut)
        expect(visitor.notices).to_contain_text("This link seems cut off")
        visitor.press("Dismiss")
    visitor.paste(link[:-1])
    expect(visitor.notices).to_contain_text("This link seems cut off")


def test_links_of_release_1_0_0_open(visit, host):
    visitor = visit(UNIQUE)
    visitor.page.goto(
        f"{host.address}#puzzle=%7B%22kind%22:%22lightup%22,%22grid%22:%5B%22*%2B.%22,%22.1.%22,%22...%22%5D,"
        "%22id%22:%22Tea%20%26%20cake%20%232%22%7D"
    )
    expect(visitor.page.locator("#title")).to_have_text("Tea & cake #2")
    assert visitor.cells_with("bulb") == ["r1c1", "r1c2"]
    visitor.paste(
        "http://127.0.0.1:5267/#puzzle=%7B%22kind%22:%22meander%22,%22grid%22:%5B%5B0,0,0,0%5D,%5B0,0,0,0%5D,"
        "%5B0,0,0,0%5D%5D,%22doubles%22:true,%22marks%22:%5B%5B0,6,0,0%5D,%5B0,0,0,0%5D,%5B0,0,0,0%5D%5D,"
        "%22drawn%22:%7B%22marks%22:%22.8...8......%22,%22links%22:%22-..-......-.............%22%7D%7D"
    )
    expect(visitor.cell("r3c4")).to_be_visible()
    assert visitor.cells_with("line") == ["r1c1", "r1c2", "r2c2", "r2c3"]
