"""A book and the site on one host keep their work apart."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from lampline import lightup
from support.command import json_lines, lampline
from support.site import BUILT, FileServer

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = [
    pytest.mark.site,
    pytest.mark.skipif(not BUILT, reason="LAMPLINE_SITE does not name a built site"),
]

PUZZLES = [
    lightup.Puzzle(["...", ".4.", "..."], id="Cross"),
    lightup.Puzzle(["...", "3..", "..."], id="Side"),
]

STORED = Path(__file__).with_name("site-and-book-1.0.0.json")
"""A browser's storage as that release left it, with a move of each page unsent. Never change it."""

RESTORE = """async (text) => {
    const stored = JSON.parse(text);
    Object.assign(localStorage, stored.localStorage);
    const opening = indexedDB.open("lampline");
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("saves");
        for (const [name, save] of Object.entries(stored.indexedDB)) store.put(save, name);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
}"""


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    folder = shutil.copytree(BUILT, tmp_path_factory.mktemp("host") / "site")
    assert lampline("book", "-o", folder / "book.html", stdin=json_lines(PUZZLES)).status == 0
    (folder / "blank.html").touch()
    with FileServer(folder) as host:
        host.withheld = ("pyodide.asm.wasm",)  # Saves need no solver.
        yield host


@pytest.fixture
def page(browser, shared_host):
    from support.visitor import new_page

    page = new_page(browser, service_workers="block")
    with page.context:
        page.goto(f"{shared_host.address}blank.html")
        page.evaluate(RESTORE, STORED.read_text())
        yield page


@pytest.fixture
def go(page, shared_host):
    from support.visitor import Visitor

    return lambda file: Visitor(page, SimpleNamespace(address=shared_host.address + file))


def check_site(site):
    assert site.bulbs() == ["r1c1", "r3c4"]
    site.press("Open")
    expect(site.page.locator("#choices strong")).to_have_text(["My own"])


def check_book(book):
    assert book.bulbs() == ["r1c2", "r2c3"]
    book.press("Puzzles")
    expect(book.page.locator("#choices strong")).to_have_text(["1. Cross", "2. Side"])
    expect(book.page.locator("#choices li")).to_contain_text(["1 move", "2 moves"])


@pytest.mark.parametrize("files", [("index.html", "book.html"), ("book.html", "index.html")])
def test_each_finds_its_own_earlier_work_whole(go, files):
    for file in files:
        (check_book if file == "book.html" else check_site)(go(file))


def test_deleting_everything_on_the_site_leaves_the_book_alone(go):
    site = go("index.html")
    site.press("Open", "Delete My own")
    expect(site.button("Restore My own")).to_be_visible()
    site.press("Close", "Open")
    site.page.get_by_text("Recently deleted").click()
    site.press("Delete all for good", "Delete 1 board")
    expect(site.page.locator("#bin")).to_be_hidden()
    expect(site.page.locator("#choices li")).to_have_count(0)
    check_book(go("book.html"))


def test_neither_takes_up_the_others_moves_when_storage_fails(go, page):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('', 'UnknownError'); };")
    waiting = {key for key in json.loads(STORED.read_text())["localStorage"] if ":book-" in key}
    check_site(go("index.html"))
    assert waiting <= set(page.evaluate("Object.keys(localStorage)"))
