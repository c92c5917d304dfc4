"""The site and the book to play, in the other browser engine."""

import json
from urllib.parse import quote

import pytest

from lampline import lightup
from support.firefox import FIREFOX, eventually, firefox

pytest.importorskip("websockets", reason="websockets is not installed")
pytestmark = [pytest.mark.site, pytest.mark.skipif(not FIREFOX, reason="Firefox is not on PATH")]

PUZZLE = lightup.Puzzle(["...", ".4.", "..."])


def test_the_site_works_offline_and_its_playable_page_from_the_disk(site, tmp_path):
    with firefox(tmp_path, downloads=tmp_path) as browser:
        browser.resize(1280, 720)
        browser.visit(f"{site.address}#puzzle={quote(json.dumps(PUZZLE.record()))}")
        browser.draw("r1c2")
        eventually(lambda: browser.value("navigator.serviceWorker.controller?.state"), "the offline copy")
        site.stop()
        browser.visit(f"{site.address}index.html")
        browser.wait_for("#r1c2", "bulb")
        browser.press("Edit", "Fewest bulbs")
        browser.wait_for("#finding", "It has 4 bulbs")
        browser.press("Share", "Playable page")
        file = eventually(
            lambda: next((f for f in tmp_path.glob("*.html") if f.stat().st_size), 0), "the file"
        )
        browser.visit(file.as_uri())
        browser.press("Hint")
        browser.wait_for("#coach", "Where to look")
        for cell in ("r1c2", "r2c1", "r2c3", "r3c2"):
            browser.draw(cell)
        browser.wait_for("#coach", "Solved")
