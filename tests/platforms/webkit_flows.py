"""The page's main flows in Safari's engine. `.ci/platforms webkit` runs them, and the gate does not.

They know only the cells, `#hint`, `#coach`, `#verdict`, the button Set, and links with `#puzzle=`.
"""

import json
from urllib.parse import quote

import pytest

from lampline import lightup, meander
from lampline.web.questions import reply_to
from support.command import json_lines, lampline
from support.firefox import eventually
from support.site import BUILT, FileServer, answers
from support.web import Server
from support.webkit import webkit

LIGHT_UP, BULBS = lightup.Puzzle(["...", ".4.", "..."]), ["r1c2", "r2c1", "r2c3", "r3c2"]
MEANDER = meander.Puzzle([[-1, 0, 0], [0, 0, 0], [0, 0, -1]])
CURVE = "r1c2 r1c3 r2c3 r2c2 r3c2 r3c1 r2c1 r2c2 r1c2"


@pytest.fixture
def browser():
    with webkit() as browser:
        yield browser


def open_link(browser, address, puzzle):
    browser.visit("about:blank")
    browser.visit(f"{address}#puzzle={quote(json.dumps(puzzle.record()))}")


def play_light_up(browser, is_saved=lambda: True):
    """Place a bulb, find it again after a reload, take a hint and finish."""
    browser.draw(BULBS[0])
    browser.wait_for(f"#{BULBS[0]}", "bulb")
    browser.click("#hint")
    browser.wait_for("#cells *", "look here")
    eventually(is_saved, "the save")
    browser.reload()
    browser.wait_for(f"#{BULBS[0]}", "bulb")
    for cell in BULBS[1:]:
        browser.draw(cell)
    browser.wait_for("#coach", "Solved")


def play_meander(browser):
    browser.draw(CURVE)
    browser.wait_for("#coach", "Solved")


def test_the_local_app_plays_saves_and_sets(browser, tmp_path):
    with Server(tmp_path) as server:
        open_link(browser, server.address, LIGHT_UP)
        play_light_up(browser, lambda: any("*" in save.read_text() for save in tmp_path.glob("[!.]*.json")))
        browser.click("button", "Set")
        browser.draw("r1c1")
        browser.wait_for("#verdict[data-complete=true]", "solution")
        open_link(browser, server.address, MEANDER)
        play_meander(browser)


@pytest.mark.parametrize(("puzzle", "play"), [(LIGHT_UP, play_light_up), (MEANDER, play_meander)])
def test_a_book_plays_from_the_disk(browser, tmp_path, puzzle, play):
    assert lampline("book", "-o", tmp_path / "book.html", stdin=json_lines([puzzle])).status == 0
    browser.visit((tmp_path / "book.html").as_uri())
    play(browser)


def test_the_site_plays_and_generates_what_the_library_does(browser):
    assert BUILT, "LAMPLINE_SITE does not name a built site"
    orders = [
        ("generate", {"genre": genre, "size": 8, "grade": "hard", "seed": 1})
        for genre in ("lightup", "meander", "simpleloop")
    ]
    with FileServer(BUILT) as site:
        open_link(browser, site.address, LIGHT_UP)
        made = answers(browser, orders)
        play_light_up(browser)
    assert all("grid" in json.dumps(reply) for reply in made), made
    assert made == [json.loads(reply_to(name, json.dumps(body).encode(), {}).body) for name, body in orders]
