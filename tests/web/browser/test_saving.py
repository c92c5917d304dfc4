import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.web import Server

STORED = Path(__file__).parents[1] / "saves"
"""Saves as released versions wrote them. Never change them: later releases must open them as they are."""

PUZZLE = ".../.#./..."


def test_work_survives_a_reload_and_a_new_server_and_browser(visit, tmp_path):
    with Server(tmp_path) as first:
        visitor = visit(PUZZLE, at=first)
        visitor.click("r1c1")
        visitor.click("r1c2", button="right")
        before = visitor.labels()
        assert before["r1c2"] == "lit, marked no bulb"
        visitor.page.reload()
        expect(visitor.cell("r1c1")).to_be_visible()
        assert visitor.labels() == before

    visitor.click("r3c2")
    expect(visitor.notices).to_contain_text("The server has gone away")
    expect(visitor.button("Download the save")).to_be_visible()
    assert visitor.bulbs() == ["r1c1", "r3c2"]
    with Server(tmp_path, port=first.port):
        visitor.await_save(lambda: expect(visitor.button("Download the save")).to_be_hidden())

    with Server(tmp_path) as elsewhere:
        newcomer = visit(at=elsewhere)
        assert newcomer.bulbs() == ["r1c1", "r3c2"]
        newcomer.press("Undo")
        assert newcomer.labels() == before
    assert len(list(tmp_path.iterdir())) == 1


def test_two_browsers_do_not_overwrite_each_other(visit, server):
    one = visit(PUZZLE)
    one.await_save(lambda: one.click("r1c1"))
    other = visit()
    other.await_save(lambda: other.click("r3c3"))
    one.await_save(lambda: one.click("r2c3"))
    expect(one.notices).to_contain_text("Both versions")
    last_moves = [json.loads(save.read_text())["moves"][-1] for save in server.saves.iterdir()]
    assert sorted(index for move in last_moves for index in move["marks"]) == ["5", "8"]


def test_version_1_saves_open(visit, server):
    shutil.copy(STORED / "version-1-lightup.json", server.saves)
    visitor = visit()
    expect(visitor.page.locator("#title")).to_have_text("Board A")
    expect(visitor.page.get_by_role("timer")).to_contain_text("1:")
    assert visitor.cells_with("bulb") == ["r1c2", "r1c3", "r2c1"]
    visitor.press("Redo")
    assert visitor.bulbs() == ["r1c2", "r2c1", "r3c4"]
    visitor.press("Drop the idea")
    assert visitor.cells_with("bulb") == ["r1c2", "r1c3"]

    visitor.drop((STORED / "version-1-meander.json").read_bytes())
    expect(visitor.cell("r2c2")).to_have_accessible_name("r2c2, line north to east and south to west")
    assert visitor.labels()["r3c3"] == "empty, closed east"

    visitor.drop((STORED / "version-1-setting.json").read_bytes())
    expect(visitor.page.locator("#width")).to_have_value("4")
    visitor.press("Undo", "Undo")
    assert len(visitor.labels()) == 9
    assert visitor.cells_with("hole") == ["r1c1"]


@pytest.mark.parametrize("stored", sorted(STORED.iterdir()), ids=lambda path: path.stem)
def test_a_stored_save_is_written_again_with_nothing_lost(visit, server, stored):
    shutil.copy(stored, server.saves)
    visitor, old = visit(), json.loads(stored.read_text())
    visitor.press("Share")
    new = json.loads(visitor.download("Save file"))
    assert new["version"] == 4 and new["seconds"] >= old["seconds"]
    assert new["ideas"] == ([] if old["checkpoint"] is None else [{"from": old["checkpoint"], "to": None}])
    kept = old.keys() - {"version", "seconds", "checkpoint"}
    assert {field: new[field] for field in kept} == {field: old[field] for field in kept}


@pytest.mark.everywhere
def test_what_release_1_0_0_left_in_the_browser_opens_with_its_solve_and_idea(visit, host):
    visitor = visit(PUZZLE)
    save = json.loads((STORED / "version-2-restarted.json").read_text())
    stored = {
        "unsent:3c1f09a7be42:0a1b2c3d4e5f": {"name": "0a1b2c3d4e5f", "base": None, "save": save},
        "preference:theme": "dark",
    }
    visitor.page.evaluate(
        "stored => { for (const key in stored) localStorage[key] = JSON.stringify(stored[key]) }",
        stored,
    )
    visitor.page.reload()
    expect(visitor.cell("r3c3")).to_be_visible()
    expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")
    visitor.press("Open")
    visitor.page.locator("#choices .choice", has_text="solved in 1:23").click()
    expect(visitor.page.locator("#picture .bulb.tentative")).to_have_count(1)
    visitor.press("Undo", "Undo")
    expect(visitor.coach).to_contain_text("In 1:23, with 2 moves")


def test_a_downloaded_save_loads_again(visit):
    visitor = visit("*+./.#./...")
    visitor.click("r3c3")
    before = visitor.labels()
    visitor.press("Share")
    save = visitor.download("Save file")
    visitor.press("Close", "Restart", "Open")
    assert visitor.bulbs() == []
    file = {"name": "save.json", "mimeType": "application/json", "buffer": save}
    visitor.page.locator("#file").set_input_files(file)
    expect(visitor.cell("r3c3")).to_have_accessible_name("r3c3, bulb")
    assert visitor.labels() == before


def test_saves_that_cannot_be_read_are_named_and_left_alone(visit, server):
    good = json.loads((STORED / "version-1-lightup.json").read_text())
    contents = {
        "cut.json": json.dumps(good)[:100],
        "newer.json": json.dumps(good | {"version": 5}),
        "stray.json": json.dumps(good | {"moves": [*good["moves"], {"marks": {"99": "*"}}]}),
    }
    for name, content in contents.items():
        (server.saves / name).write_text(content)
    visitor = visit(PUZZLE)
    visitor.await_save(lambda: visitor.click("r1c1"))
    for name, content in contents.items():
        expect(visitor.notices).to_contain_text(name)
        assert (server.saves / name).read_text() == content
    expect(visitor.notices).to_contain_text("from a newer Lampline")
