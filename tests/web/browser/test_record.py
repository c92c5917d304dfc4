"""The record of solves, and the backup."""

import json

import pytest

from lampline import lightup

expect = pytest.importorskip("playwright.sync_api").expect

CROSS = lightup.Puzzle(["...", ".4.", "..."], id="Cross")
SIDE = lightup.Puzzle(["...", "3..", "..."], id="Side")


def solve_cross(visitor):
    visitor.click("r1c2 r2c1 r2c3 r3c2")
    expect(visitor.coach).to_contain_text("Solved")


def rows(visitor):
    return visitor.page.locator("#record tr:has(td)")


def restore(visitor, content):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
    visitor.page.locator("#backup-file").set_input_files(file)
    return visitor.page.locator("#backup-note")


def test_it_tells_unaided_solves_from_others_and_outlasts_their_boards(visit, phone):
    visitor = visit(CROSS, phone=phone)
    expect(visitor.page.locator("#grade")).to_have_text("easy")
    solve_cross(visitor)
    visitor.paste(json.dumps(SIDE.record()))
    expect(visitor.page.locator("#title")).to_have_text("Side")
    expect(visitor.page.locator("#grade")).to_have_text("easy")
    visitor.press("Hint", "Skip to the move", "Make the move")
    visitor.click(" ".join(sorted({"r1c1", "r2c2", "r3c1"} - set(visitor.bulbs()))))
    expect(visitor.coach).to_contain_text("and 1 hint")
    visitor.paste(json.dumps(lightup.Puzzle(["*1"]).record()))
    expect(visitor.coach).to_contain_text("came solved")
    visitor.press("Open", "Delete Cross")
    expect(visitor.button("Restore Cross")).to_be_visible()
    visitor.press("Close", "Open")
    visitor.page.get_by_text("Recently deleted").click()
    visitor.press("Delete all for good", "Delete 1 board")
    expect(visitor.page.locator("#bin")).to_be_hidden()
    visitor.page.reload()
    visitor.press("Open", "Record and backup")
    expect(rows(visitor).locator("> *")).to_contain_text(["3\u00d73 easy", "2", "1", "0:"])
    expect(rows(visitor)).to_have_count(1)
    expect(visitor.page.locator("#next-step")).to_contain_text("Light Up 3\u00d73 easy")


@pytest.mark.everywhere
def test_a_backup_restores_everything_and_replaces_no_other_work(visit, host):
    visitor = visit(CROSS)
    solve_cross(visitor)
    visitor.press("Record")
    backup = visitor.download("Download a backup")
    expect(restore(visitor, backup)).to_contain_text("here already")
    expect(restore(visitor, backup[:-40])).to_contain_text("cut short")
    damaged = json.loads(backup)
    damaged["saves"] |= {"a": next(iter(damaged["saves"].values())) | {"at": 99}}
    expect(restore(visitor, json.dumps(damaged).encode())).to_contain_text("Nothing was restored")
    visitor.press("Close", "Undo", "Undo", "Undo")
    visitor.click("r3c3")
    visitor.press("Open", "Record and backup")
    expect(restore(visitor, backup)).to_contain_text("Restored 1 board")
    expect(restore(visitor, backup)).to_contain_text("here already")
    assert visitor.page.locator("#r3c3").get_attribute("aria-label") == "r3c3, bulb"
    visitor.press("Close", "Open")
    expect(visitor.page.locator("#choices strong")).to_have_text(["Cross", "Cross (2)"])


@pytest.mark.site
def test_a_first_solve_asks_for_lasting_storage_and_safari_is_offered_more(browser, site):
    from support.visitor import Visitor, new_page

    site.withheld = ("pyodide.asm.wasm",)
    page = new_page(browser, phone=True, service_workers="block")
    with page.context:
        page.add_init_script(
            """Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
            navigator.storage.persist = async () => !(window.asked = true);"""
        )
        visitor = Visitor(page, site, CROSS)
        solve_cross(visitor)
        assert page.evaluate("asked") and visitor.sees(visitor.coach.get_by_role("button"))
        visitor.press("Back it up")
        expect(page.locator("#storage-note")).to_contain_text("Add to Home Screen")
