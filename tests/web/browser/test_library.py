"""Boards are easy to find again, and nothing that is done by accident loses one."""

import json
from pathlib import Path
from time import time

import pytest
from playwright.sync_api import expect

from lampline import lightup, meander
from lampline.model.grid import cell_name

PUZZLE = lightup.Puzzle(["....", ".#..", "..1.", "...."], id="First")


def rows(visitor):
    return visitor.page.locator("#choices li")


def test_boards_have_names_pictures_and_states(visit):
    visitor = visit(PUZZLE, phone=True)
    visitor.draw("r1c1")
    visitor.press("Set")
    visitor.draw("r4c4")
    visitor.await_verdict("Several solutions")
    visitor.press("Rename")
    visitor.field("Name").fill("Second")
    visitor.press("Save the name", "Open")
    expect(rows(visitor).locator("strong")).to_have_text(["Second", "First"])
    expect(rows(visitor)).to_contain_text(["being set · several solutions", "1 move in"])
    expect(rows(visitor).last.locator(".bulb")).to_have_count(1)
    rows(visitor).last.locator(".choice").click()
    assert visitor.bulbs() == ["r1c1"]
    visitor.press("Open")
    expect(rows(visitor).locator("strong")).to_have_text(["Second", "First"])


@pytest.mark.everywhere
def test_a_deletion_can_be_undone_even_after_a_reload(visit):
    visitor = visit(PUZZLE)
    visitor.draw("r1c1")
    visitor.press("Open")
    visitor.button("Delete First").dblclick(delay=100)
    expect(visitor.button("Restore First")).to_be_visible()
    expect(visitor.page.locator("#title")).not_to_have_text("First")
    visitor.page.reload()
    visitor.button("Open").click()
    visitor.page.get_by_text("Recently deleted").click()
    visitor.press("Restore First")
    rows(visitor).get_by_text("First").click()
    assert visitor.bulbs() == ["r1c1"]


@pytest.mark.everywhere
def test_deleting_for_good_asks_first(visit):
    visitor = visit(PUZZLE)
    visitor.draw("r1c1")
    visitor.press("Open", "Delete First")
    expect(visitor.button("Restore First")).to_be_visible()
    visitor.press("Close", "Open")
    visitor.page.get_by_text("Recently deleted").click()
    visitor.press("Delete all for good")
    expect(visitor.page.get_by_role("dialog", name="Delete for good?")).to_contain_text("cannot be undone")
    visitor.page.keyboard.press("Enter")
    expect(visitor.button("Delete 1 board")).to_be_hidden()
    expect(visitor.button("Restore First")).to_be_visible()
    visitor.press("Delete all for good", "Delete 1 board")
    expect(visitor.page.locator("#bin")).to_be_hidden()


def test_a_board_restored_elsewhere_during_the_question_is_spared(visit, server):
    stored = Path(__file__).parents[1] / "saves" / "version-2-simpleloop.json"
    save = json.loads(stored.read_text()) | {"deleted": int(time() * 1000), "stamp": "a:1"}
    for name in ("spared", "gone"):
        server.request("PUT", f"/api/saves/{name}", save)
    visitor = visit(PUZZLE)
    visitor.press("Open")
    visitor.page.get_by_text("Recently deleted").click()
    visitor.press("Delete all for good")
    server.request("PUT", "/api/saves/spared", save | {"deleted": None, "stamp": "a:2"})
    visitor.press("Delete 2 boards")
    expect(visitor.page.locator("#bin")).to_be_hidden()
    assert (server.saves / "spared.json").exists() and not (server.saves / "gone.json").exists()


@pytest.mark.tabs
def test_tabs_keep_each_other_current(visit, server, phone):
    one = visit(PUZZLE, phone=phone)
    one.await_save(lambda: one.draw("r1c1"))
    other = one.new_tab(server)
    other.await_save(lambda: other.draw("r4c4"))
    one.page.bring_to_front()
    assert not other.page.evaluate("document.hasFocus()")
    expect(one.cell("r4c4")).to_have_accessible_name("r4c4, bulb")

    one.await_save(lambda: one.press("Open", "Delete First"))
    other.page.bring_to_front()
    expect(other.notices).to_contain_text("deleted in another window")
    other.await_save(lambda: other.draw("r2c3"))
    one.page.bring_to_front()
    expect(rows(one)).to_contain_text(["3 moves"])
    assert len(list(server.saves.iterdir())) == 1


def test_a_doubtful_paste_waits_for_a_yes(visit):
    visitor = visit(PUZZLE)
    for text in ("https://puzz.link/p?akari/10/10/g1", "lol", "...", "2024"):
        visitor.paste(text)
        visitor.button("Cancel").click()
        expect(visitor.page.locator("#title")).to_have_text("First")
    visitor.paste("https://puzz.link/p?akari/3/3/g1")
    visitor.button("Block with 4").click()
    visitor.page.locator("#reading-picture svg").click()
    visitor.press("Open this board")
    assert visitor.cells_with("block") == ["r1c2", "r2c2"]
    expect(visitor.page.locator(".facts")).to_contain_text("unsolvable")


def test_a_picture_is_shown_as_read_before_it_opens(visit):
    pytest.importorskip("cv2", reason="the vision extra is not installed")
    puzzle = next(lightup.generate(size=7, grade="easy", seed=1)).puzzle
    visitor = visit(PUZZLE)
    visitor.drop(lightup.draw(puzzle).png())
    expect(visitor.page.locator("#reading-words")).to_contain_text("one solution")
    for picture in ("#reading-source canvas", "#reading-picture svg"):
        expect(visitor.page.locator(picture)).to_be_in_viewport(ratio=1)
    visitor.press("Open this board")
    assert visitor.cells_with("^block") == list(map(cell_name, puzzle.cells_with("#01234")))


def test_resizing_and_rule_changes_lose_no_clue(visit):
    visitor = visit(meander.Puzzle([[0, 0, 0, 6], [0, 7, 0, 0], [0, 0, 0, 0]]))
    visitor.press("Set")
    visitor.field("Width").fill("2")
    visitor.page.keyboard.press("Enter")
    expect(visitor.notices).to_contain_text("1 clue was cut off")
    visitor.page.keyboard.press("Control+z")
    visitor.field("Width").fill("4")
    visitor.page.keyboard.press("Tab")
    assert visitor.cells_with("given") == ["r1c4", "r2c2"]
    visitor.page.locator("#doubles").uncheck()
    expect(visitor.notices).to_contain_text("1 given double tile was removed")
    visitor.press("Bring back")
    assert visitor.cells_with("given") == ["r1c4", "r2c2"]


def test_a_board_that_is_left_keeps_its_time(visit, server):
    visitor = visit(PUZZLE)
    visitor.await_save(lambda: visitor.click("r1c1"))
    [file] = server.saves.glob("*.json")
    saved = json.loads(file.read_text())["seconds"]
    expect(visitor.page.get_by_role("timer")).not_to_have_text(f"0:{saved:02}")
    with visitor.page.expect_response(f"**/{file.stem}?*"):
        visitor.paste("https://puzz.link/p?akari/5/3/l2.lc")
    assert json.loads(file.read_text())["seconds"] > saved


def test_undo_keeps_the_checkpoint_and_the_clock(visit):
    visitor = visit("../..")
    visitor.click("r1c1")
    visitor.press("Try an idea from here")
    visitor.click("r1c2")
    visitor.press("Undo", "Undo", "Redo", "Redo")
    expect(visitor.page.locator("#picture .bulb.tentative")).to_have_count(1)
    visitor.press("Drop the idea")
    expect(visitor.page.get_by_role("timer")).not_to_have_text("0:00")
    visitor.click("r2c2")
    expect(visitor.coach).to_contain_text("with 2 moves")
    solved = visitor.coach.inner_text()
    visitor.press("Restart", "Undo")
    expect(visitor.coach).to_have_text(solved, use_inner_text=True)
    visitor.press("Redo")
    visitor.click("r1c2 r2c1")
    expect(visitor.coach).to_contain_text("with 2 moves")


def test_set_shows_the_puzzle_in_play_but_not_its_solution(visit):
    visitor = visit(".1.#./...##/...#.")
    visitor.press("No bulb")
    visitor.click("r1c1", button="right")
    visitor.keys("ArrowDown x")
    assert visitor.cells_with("bulb") == visitor.cells_with("no bulb") == ["r1c1", "r2c1"]
    visitor.paste("https://puzz.link/p?akari/5/3/l2.lc")
    expect(visitor.cell("r2c2")).to_have_accessible_name("r2c2, block with 2")
    visitor.press("Set")
    visitor.await_verdict("The solution is hidden")
    assert visitor.labels()["r2c2"].startswith("block with 2") and not visitor.bulbs()
    visitor.field("Show what all solutions share").check()
    assert visitor.bulbs()


def test_play_and_then_set_comes_back_to_a_blank_board(visit):
    visitor = visit(lightup.Puzzle(["...", ".4.", "..."]))
    visitor.press("Set", "New blank board", "Play")
    expect(visitor.cell("r2c2")).to_have_accessible_name("r2c2, block with 4")
    visitor.press("Set")
    assert visitor.cells_with("block") == []


def test_a_large_reading_is_corrected_by_finger_and_by_key(visit):
    visitor = visit(lightup.Puzzle(["."]), phone=True)
    visitor.paste("https://puzz.link/p?akari/25/25/g")
    visitor.press("A dot: no bulb")
    picture = visitor.page.locator("#reading-picture")
    cell = picture.locator("svg").bounding_box()["width"] / 25
    assert cell >= 24
    picture.tap(position={"x": 2.5 * cell, "y": 2.5 * cell})
    for key in ("ArrowDown", "ArrowRight", "b", "ArrowLeft", "x"):
        picture.press(key)
    visitor.press("Open this board")
    assert visitor.cells_with("no bulb") == ["r2c1", "r3c3"] and visitor.cells_with("block") == ["r2c2"]
