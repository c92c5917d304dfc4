"""What is particular to the static site. Tests that are marked `everywhere` run against it too."""

import gzip
import json
import re
import shutil
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

from lampline import lightup, meander
from lampline.web.questions import reply_to
from lampline.web.saves import Saves
from support.makers import lattice, small_puzzles
from support.site import BUILT, FileServer, answers

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = [
    pytest.mark.site,
    pytest.mark.skipif(not BUILT, reason="LAMPLINE_SITE does not name a built site"),
]

PUZZLE = lightup.Puzzle(["...", ".4.", "..."])
ENDLESS = meander.Puzzle.blank(16, 16)
"""Counting it takes many minutes."""


@pytest.fixture
def host(site):
    return site


@pytest.fixture
def keeping_visit(browser):
    """A visit in a browser that runs service workers."""
    from support.visitor import Visitor, new_page

    with new_page(browser).context as context:
        yield lambda host, puzzle=PUZZLE: Visitor(context.new_page(), host, puzzle)


def await_offline_copy(visitor):
    visitor.page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def fewest_bulbs(visitor):
    """The lattice takes the SAT solver, and the room below it has two solutions."""
    rows = [*lattice(20, 5).grid, "#" * 20, *[".." + "#" * 18] * 2]
    visitor.paste(json.dumps(lightup.Puzzle(rows).record()))
    visitor.press("Edit", "Fewest bulbs")
    return visitor.page.locator("#finding")


def test_its_answers_are_the_librarys(visit):
    questions = [
        (question, {"puzzle": puzzle.record()})
        for kind in (lightup, meander)
        for puzzle in small_puzzles(kind, 12)
        for question in ("solve", "analyze", "count", "explain", "grade", "write")
    ]
    questions += [
        ("generate", {"genre": kind, "size": 8, "grade": "hard", "seed": 1})
        for kind in ("lightup", "meander")
    ]
    questions += [("count", {"puzzle": meander.Puzzle.blank(10, 10).record()})]
    expected = [json.loads(reply_to(name, json.dumps(body).encode(), {}).body) for name, body in questions]
    assert answers(visit(PUZZLE).page, questions) == expected


def test_a_link_is_played_before_the_solver_has_loaded(visit, site):
    site.withheld = ("pyodide.asm.wasm",)
    visitor = visit(PUZZLE)
    visitor.click("r1c2")
    assert visitor.bulbs() == ["r1c2"]
    visitor.press("Hint")
    expect(visitor.coach).to_contain_text("could not be loaded")
    visitor.click("r2c1 r2c3 r3c2")
    expect(visitor.coach).to_contain_text("Solved")
    site.withheld = ()
    visitor.press("Restart", "Hint")
    expect(visitor.coach).to_contain_text("Where to look")


def test_starters_are_hinted_and_finished_though_the_solver_never_comes(visit, site, phone):
    site.withheld = ("pyodide.asm.wasm",)
    visitor, boards = visit(phone=phone), []
    for button in ("Another puzzle", "A harder one", "Meander", "Simple Loop", "Record"):
        expect(visitor.coach).to_contain_text(re.compile("still dark|to go"))
        boards.append(json.dumps(visitor.labels()))
        visitor.solve_by_hints()
        visitor.press(button)
    assert len(set(boards)) == 5
    expect(visitor.page.locator("#record th[scope=row]")).to_contain_text(["easy", "medium", "easy", "easy"])


def test_sat_loads_when_it_is_first_needed(visit, site):
    visitor = visit(PUZZLE)
    visitor.press("Edit")
    visitor.await_verdict("One solution")
    assert "sat.zip" not in [file.name for file in site.sent]
    visitor.press("Play")
    expect(fewest_bulbs(visitor)).to_contain_text("It has 81 bulbs")
    assert "sat.zip" in [file.name for file in site.sent]


def test_a_hard_question_holds_up_no_other_and_an_edit_withdraws_it(visit):
    visitor = visit(ENDLESS)
    visitor.press("Edit")
    visitor.await_verdict("A blank board")
    visitor.press("Count")
    assert answers(visitor.page, [("solve", {"puzzle": PUZZLE.record()})])[0]["status"] == "unique"
    expect(visitor.page.locator("#finding")).to_contain_text("Working")
    # With room for three workers, the last verdict would not come if these counts went on.
    for key in "123":
        visitor.keys(key)
        expect(visitor.page.locator("#finding")).to_be_hidden()
        visitor.keys("Delete")
        visitor.press("Count")
    visitor.keys("1")
    visitor.await_verdict("No solution")


def test_one_visit_of_at_most_8_mb_is_enough_to_work_offline(keeping_visit, site):
    visitor, elsewhere = keeping_visit(site), []
    await_offline_copy(visitor)
    expect(visitor.notices).to_contain_text("works offline")
    assert [
        file.name for file in site.sent if site.sent.count(file) > 1 and file.stat().st_size > 100_000
    ] == []
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in site.sent) < 8_000_000
    assert visitor.page.context.new_cdp_session(visitor.page).send("Page.getAppManifest")["errors"] == []
    visitor.await_save(lambda: visitor.click("r1c2"))
    visitor.page.context.on(
        "request", lambda request: site.address[:-12] in request.url or elsewhere.append(request.url)
    )
    visitor.page.close()
    site.stop()
    visitor = keeping_visit(site, None)
    assert visitor.bulbs() == ["r1c2"]
    expect(fewest_bulbs(visitor)).to_contain_text("It has 81 bulbs")
    assert visitor.errors == elsewhere == []


def test_a_new_release_comes_whole_and_the_old_one_lasts_while_it_is_open(
    keeping_visit, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "tools")
    release = shutil.copytree(next(BUILT.glob("release-*")), tmp_path / "next")
    with (release / "static" / "backends" / "site" / "page.js").open("a") as module:
        module.write("globalThis.isNew = true;")
    with FileServer(shutil.copytree(BUILT, tmp_path / "site")) as site:
        await_offline_copy(old := keeping_visit(site))
        import_module("build_site").publish(release, site.folder)
        assert len(list(site.folder.glob("release-*"))) == 1
        new = keeping_visit(site)
        assert new.page.evaluate("globalThis.isNew") and not old.page.evaluate("globalThis.isNew")
        old.page.bring_to_front()
        expect(fewest_bulbs(old)).to_contain_text("It has 81 bulbs")


def test_saves_follow_the_servers_rule(visit, tmp_path):
    stamps = ("a:1", "a:2", "b:1")
    cases = list(product(stamps, stamps, (*stamps, None)))
    folder, expected = Saves(tmp_path), []
    for name, (stored, stamp, base) in enumerate(cases):
        folder.write(str(name), {"stamp": stored, "is": "old"}, None)
        given = folder.write(str(name), {"stamp": stamp, "is": "new"}, base)
        expected.append([folder.all()[key]["is"] for key in dict.fromkeys([str(name), given])])
    found = visit(PUZZLE).page.evaluate(
        """async (cases) => {
            const { request } = await import(document.querySelector("script").src);
            return Promise.all(cases.map(async ([stored, stamp, base], name) => {
                await request("PUT", `/api/saves/${name}?base=null`, { stamp: stored, is: "old" });
                const given = await request("PUT", `/api/saves/${name}?base=${base}`, { stamp, is: "new" });
                const { saves } = await request("GET", "/api/saves");
                return [...new Set([String(name), given.name])].map((key) => saves[key].is);
            }));
        }""",
        [list(case) for case in cases],
    )
    assert found == expected


def test_a_board_moves_to_the_local_app_and_back_as_a_file(visit, server):
    on_site, at_home = visit(PUZZLE), visit(at=server)
    for giver, taker, cell in ((on_site, at_home, "r1c2"), (at_home, on_site, "r2c1")):
        giver.click(cell)
        giver.press("Share")
        taker.drop(giver.download("Save file"))
        giver.press("Close")
        expect(taker.cell(cell)).to_have_accessible_name(f"{cell}, bulb")
    assert on_site.bulbs() == ["r1c2", "r2c1"]


def test_full_storage_is_named_and_the_board_is_kept(browser, site):
    from support.visitor import Visitor, new_page

    page = new_page(browser, service_workers="block")
    with page.context:
        quota = {"origin": site.address.removesuffix("/some/where/"), "quotaSize": 1}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
        visitor = Visitor(page, site, PUZZLE)
        visitor.click("r1c2")
        expect(visitor.notices).to_contain_text("storage is full")
        page.reload()
        expect(visitor.cell("r1c2")).to_have_accessible_name("r1c2, bulb")


def test_forbidden_storage_is_named_and_play_goes_on(browser, site):
    from support.visitor import Visitor, new_page

    page = new_page(browser, service_workers="block")
    with page.context:
        page.add_init_script(
            """const get = () => { throw new DOMException("", "SecurityError"); };
            for (const name of ["indexedDB", "localStorage", "sessionStorage"])
                Object.defineProperty(window, name, { get });"""
        )
        visitor = Visitor(page, site, PUZZLE)
        visitor.click("r1c2 r2c1 r2c3 r3c2")
        expect(visitor.notices).to_contain_text("store nothing")
        expect(visitor.coach).to_contain_text("Solved")
        assert visitor.errors == []


def test_what_needs_an_installation_is_left_out_and_licences_are_there(visit):
    visitor = visit(PUZZLE)
    visitor.press("Share")
    assert visitor.download("SVG").startswith((b"<svg", b"<?xml"))
    for name in ("PNG", "PDF"):
        expect(visitor.button(name)).to_be_hidden()
    licences = (BUILT / visitor.page.locator("link[rel=license]").get_attribute("href")).read_text()
    assert all(
        name in licences for name in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "python-sat")
    )
