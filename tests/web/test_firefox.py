"""The main flows, in the other browser engine."""

from urllib.parse import quote

import pytest

from lampline import meander
from support.firefox import FIREFOX, eventually, firefox

pytest.importorskip("websockets", reason="websockets is not installed")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not on PATH")


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(tmp_path_factory, downloads):
    with firefox(tmp_path_factory.mktemp("profile"), downloads) as browser:
        yield browser


def test_a_light_up_is_played_in_two_tabs_and_set(browser, server):
    browser.resize(1280, 720)
    browser.visit(f"{server.address}#puzzle={quote('.1./.../..#')}")
    browser.draw("r1c1")
    first = browser.tab
    eventually(lambda: any('"*"' in save.read_text() for save in server.saves.glob("[!.]*.json")), "the save")
    browser.switch_to()
    browser.visit(server.address)
    browser.wait_for("#r1c1", "bulb")
    assert browser.value("document.visibilityState", first) == "hidden"
    browser.draw("r2c3")
    browser.switch_to(first)
    browser.wait_for("#r2c3", "bulb")
    browser.press("Hint")
    browser.wait_for("#cells *", "look here")
    browser.draw("r3c2")
    browser.wait_for("#coach", "Solved")
    browser.press("Set")
    browser.draw("r2c2")
    browser.wait_for("#verdict[data-complete=true]", "solution")
    browser.press("Open")
    browser.wait_for("#choices li:has(.bulb)", "solved in")


def test_a_meander_is_drawn_by_touch_and_plotted(browser, server, downloads):
    blank = meander.Puzzle([[-1, 0, 0], [0, 0, 0], [0, 0, -1]])
    browser.switch_to()
    browser.resize(390, 720)
    browser.visit(f"{server.address}#puzzle={quote(str(blank))}")
    browser.draw("r1c2 r1c3 r2c3 r2c2 r3c2 r3c1 r2c1 r2c2 r1c2", "touch")
    assert browser.wait_for("#coach", "Solved")["y"] < 720
    browser.press("Share", "Plotter SVG")
    plot = meander.draw(blank, solution=meander.solve(blank).solution, plot=True).svg()
    eventually(lambda: plot in [file.read_text() for file in downloads.glob("*.svg")], "the plot")
