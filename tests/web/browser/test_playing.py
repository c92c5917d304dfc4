import json
import re

import pytest
from playwright.sync_api import expect

from lampline import lightup, meander
from lampline.model.grid import cell_name
from support.visitor import PHONE, new_page, wait_until
from support.web import Server

DOUBLES_LOOP = (
    "r1c1 r1c2 r2c2 r2c3 r1c3 r1c4 r2c4 r3c4 r4c4 r4c3 r3c3 r3c2 r4c2 r4c1 r3c1 r3c2 r2c2 r2c1 r1c1"
)


def solve_on_hints(visitor):
    """Gives the levels of the steps."""
    levels, hint = set(), visitor.page.locator("#hint")
    for _ in range(3 * len(visitor.labels())):
        if re.search("Every cell|Solved", visitor.coach.inner_text()):
            break
        visitor.page.keyboard.press("h")
        visitor.page.locator("#hint", has_text="Which idea?").wait_for()
        while hint.inner_text() != "Make the move":
            visitor.page.keyboard.press("h")
            levels.update(visitor.coach.locator(".chip").all_inner_texts())
        visitor.page.keyboard.press("h")
    expect(visitor.coach).to_contain_text("Solved")
    return levels


@pytest.fixture(scope="module")
def expert():
    return next(lightup.generate(size=6, grade="expert", seed=1))


def test_a_player_finishes_an_expert_puzzle_on_hints_alone(visit, expert):
    visitor = visit(expert.puzzle)
    visitor.keys("")
    assert "expert" in solve_on_hints(visitor)
    assert visitor.bulbs() == list(map(cell_name, expert.puzzle.marked(expert.solution).cells_with("*")))


@pytest.mark.everywhere
def test_a_player_finishes_a_meander_on_hints_alone(visit):
    visitor = visit(next(meander.generate(size=5, grade="medium", seed=1)).puzzle)
    visitor.keys("")
    assert "medium" in solve_on_hints(visitor)


def test_a_walk_shows_what_ifs_and_leaves_the_game_alone(visit, expert):
    visitor = visit(expert.puzzle)
    steps = lightup.explain(expert.puzzle).steps
    number, what_if = next((number, step) for number, step in enumerate(steps) if step.chain)
    card = visitor.page.locator("#walk-card")
    visitor.press("Walk through")
    expect(card).to_contain_text((steps[0].parts or steps)[0].text)
    while visitor.page.locator("#walk-place").inner_text() != f"Step {number + 1} of {len(steps)}":
        visitor.page.keyboard.press("ArrowRight")
    visitor.page.get_by_role("slider").focus()
    *reasons, last = [part.text for part in what_if.parts]
    for text in (*reasons, *last.split(" So ")):
        expect(card).to_contain_text(text)
        visitor.page.keyboard.press("ArrowRight")
    visitor.page.keyboard.press("End")
    expect(card).to_contain_text("That solves the puzzle")
    assert visitor.cells_with("^dark") == []
    visitor.press("Done")
    assert visitor.bulbs() == []

    bulb = cell_name(expert.puzzle.marked(expert.solution).cells_with("*")[-1])
    visitor.click(bulb)
    visitor.press("Walk through")
    expect(card).to_contain_text("goes on from your marks")
    assert bulb in visitor.bulbs()
    visitor.press("Done")
    visitor.click("r1c1")
    visitor.press("Walk through")
    expect(card).to_contain_text("starts from the empty board")


def test_a_meander_is_dragged_to_its_end(visit):
    visitor = visit(meander.Puzzle.blank(4, 4))
    visitor.drag("r1c1 r1c2 r2c2 r2c1 r1c1")
    expect(visitor.coach).to_contain_text("closes before it has been everywhere")
    visitor.drag("r1c1 r1c2 r2c2 r2c1 r1c1")
    visitor.drag("r1c1 r1c4 r1c1")
    assert visitor.cells_with("line") == []

    visitor.drag(DOUBLES_LOOP)
    expect(visitor.coach).to_contain_text("Solved")
    assert visitor.labels()["r2c2"] == "line north to east and south to west"
    visitor.click("r2c2")
    expect(visitor.coach).to_contain_text("The loop through r1c1")


def test_given_tiles_show_no_ring_where_a_double_must_go(visit):
    visitor = visit(meander.Puzzle([[5, 6, 0, 0], [4, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]))
    assert visitor.labels()["r2c2"] == "line from north and west"
    assert visitor.cells_with("at fault") == []


def test_a_meander_is_drawn_and_crossed_with_keys(visit):
    visitor = visit(meander.Puzzle.blank(3, 2))
    visitor.keys("ArrowRight t Shift+ArrowDown t")
    assert visitor.labels()["r1c2"] == "empty, closed north and south"
    visitor.keys("Shift+ArrowLeft Shift+ArrowUp Shift+End Shift+ArrowDown 3")
    expect(visitor.coach).to_contain_text("Solved")


def test_broken_rules_are_named_and_can_be_hidden(visit):
    visitor = visit(".1./.../...")
    visitor.click("r1c1 r1c3 r3c1")
    expect(visitor.coach).to_contain_text("The 1 on r1c2 touches 2 bulbs")
    expect(visitor.coach).to_contain_text("The bulbs on r1c1 and r3c1 light each other")
    assert visitor.page.locator("#picture .badge").count() == len(visitor.cells_with("at fault")) == 3
    visitor.page.get_by_label("Point out broken rules").uncheck()
    assert visitor.cells_with("at fault") == []
    expect(visitor.coach).to_contain_text("1 cell still dark")


@pytest.mark.everywhere
def test_a_mistake_is_found_and_rewound_without_a_spoiler(visit):
    visitor = visit(".1.#./...##/...#.")
    visitor.click("r1c1 r1c1 r1c5")
    visitor.press("Am I right so far?")
    expect(visitor.coach).to_contain_text("Right so far")
    visitor.click("r2c2 r3c5")
    visitor.press("Am I right so far?")
    expect(visitor.coach).to_contain_text("Something on the board is wrong")
    assert visitor.bulbs() == ["r1c5", "r2c2", "r3c5"]
    visitor.press("Show where")
    assert "r2c2" in visitor.cells_with("at fault")
    visitor.press("Rewind to before it")
    expect(visitor.coach).to_contain_text("2 moves taken back")
    assert visitor.bulbs() == ["r1c5"]


def test_a_wrong_link_is_rewound(visit):
    visitor = visit(meander.Puzzle.blank(3, 2))
    visitor.drag("r1c1 r1c2")
    visitor.drag("r1c2 r2c2")
    visitor.drag("r1c2 r1c3")
    visitor.press("Hint", "Rewind to before it")
    expect(visitor.coach).to_contain_text("2 moves taken back")
    assert visitor.cells_with("line") == ["r1c1", "r1c2"]


def test_a_mistake_that_came_with_the_board_goes_and_the_right_moves_stay(visit):
    visitor = visit("*../.4./...")
    visitor.click("r1c2 r2c1 r2c3")
    visitor.press("Hint", "Rewind to before it")
    expect(visitor.coach).to_contain_text("only the wrong marks are gone")
    assert visitor.bulbs() == ["r1c2", "r2c1", "r2c3"]
    visitor.press("Undo")
    assert "r1c1" in visitor.bulbs()


def test_of_a_wrong_tile_that_came_with_the_board_only_the_wrong_link_goes(visit):
    visitor = visit(meander.Puzzle.blank(3, 2).marked([[0, 6, 0], [0, 0, 0]]))
    visitor.press("Hint", "Rewind to before it")
    expect(visitor.coach).to_contain_text("only the wrong marks are gone")
    assert visitor.cells_with("line") == ["r1c1", "r1c2"]


def test_an_idea_is_tried_and_dropped(visit):
    visitor = visit(lightup.Puzzle.blank(4, 4))
    visitor.click("r1c1")
    visitor.press("Try an idea from here")
    visitor.click("r2c2")
    visitor.click("r3c3", button="right")
    visitor.drag("r4c2 r4c4")
    assert visitor.cells_with("no bulb") == ["r3c3", "r4c2", "r4c3", "r4c4"]
    assert visitor.page.locator(".bulb.tentative").count() == 1
    visitor.press("Drop the idea")
    assert visitor.cells_with("bulb") == ["r1c1"]
    for undoing in ("Drop the idea", "Keep it", "Restart"):
        visitor.press("Undo")
        assert visitor.bulbs() == ["r1c1", "r2c2"]
        assert visitor.page.locator(".bulb.tentative").count() == 1
        visitor.press(undoing)
    visitor.press("Undo", "Drop the idea", "Undo", "Redo")
    assert visitor.cells_with("bulb") == ["r1c1"]
    assert visitor.page.locator(".bulb.tentative").count() == 0


def test_a_solve_stays_on_record_after_a_restart(visit):
    visitor = visit("../..")
    visitor.click("r1c1 r2c2")
    expect(visitor.coach).to_contain_text("Solved")
    time = re.search(r"In (\d+:\d\d)", visitor.coach.inner_text())[1]
    visitor.press("Restart")
    visitor.click("r1c2")
    visitor.page.reload()
    expect(visitor.cell("r1c2")).to_have_accessible_name("r1c2, bulb")
    visitor.press("Open")
    expect(visitor.page.locator("#choices li")).to_contain_text(f"solved in {time}")


def test_a_new_puzzle_has_the_size_and_grade_asked_for(visit):
    visitor = visit()
    visitor.press("New")
    visitor.page.get_by_label("Size").fill("8x6")
    visitor.page.get_by_role("combobox", name="Grade").select_option("medium")
    visitor.press("Generate")
    expect(visitor.page.get_by_role("gridcell")).to_have_count(48)
    expect(visitor.page.locator("#grade")).to_have_text("medium")
    visitor.press("New")
    visitor.page.get_by_text("More options").click()
    waiting = []
    visitor.page.route("**/book", lambda route: waiting.append(route), times=1)
    visitor.press("Download the PDF")
    expect(visitor.notices).to_contain_text("Making the book: its pages")
    visitor.press("New", "Generate")
    expect(visitor.page.locator("#title")).to_have_text("Light Up 3")
    with visitor.page.expect_download() as book:
        waiting[0].continue_()
    assert book.value.path().read_bytes().startswith(b"%PDF")
    visitor.press("Meander")
    expect(visitor.page.locator("#title")).to_have_text("Meander 1")


def test_it_prints_a_worksheet_and_a_puzzle_in_black_ink(visit):
    visitor = visit(".1./.../#.2")
    visitor.press("Share")
    visitor.page.get_by_label("Pictures in black ink").check()
    visitor.page.get_by_label("Cell, mm").fill("6")
    drawing = lightup.draw(lightup.parse(".1./.../#.2"), print=True, cell=6)
    assert visitor.download("SVG").decode() == drawing.svg()
    visitor.press("Close", "New")
    visitor.page.get_by_label("Size").fill("6")
    visitor.page.get_by_text("More options").click()
    visitor.page.get_by_label("Print as").select_option("worksheet")
    sheet = visitor.download("Download the PDF")
    assert (sheet.count(b"/Type /Page\n"), b"595.28" in sheet) == (2, True)


def test_keys_reach_every_corner_and_bulbs_stay_on_the_grid(visit):
    visitor = visit("../..")
    for width, height in [(9, 3), (3, 9), (101, 3)]:
        visitor.paste(json.dumps(lightup.Puzzle.blank(width, height).record()))
        expect(visitor.cell(f"r{height}c{width}")).to_be_attached()
        visitor.keys("x" + " ArrowDown" * height + " x End x" + " ArrowUp" * height + " Space")
        assert visitor.cells_with("bulb") == ["r1c1", f"r1c{width}", f"r{height}c1", f"r{height}c{width}"]
        expect(visitor.cell(f"r1c{width}")).to_be_in_viewport()
        glass = visitor.page.locator("#picture .glass").bounding_box()
        assert glass["x"] + glass["width"] / 2 == pytest.approx(visitor.centre(f"r1c{width}")[0], abs=1)


def test_a_wide_board_is_playable_on_an_upright_phone(visit):
    visitor = visit(lightup.Puzzle.blank(18, 10), phone=True)
    assert visitor.cell("r1c1").bounding_box()["width"] >= 24
    expect(visitor.coach).to_contain_text("turned on its side")
    for corner in ("r1c1", "r10c18"):
        expect(visitor.cell(corner)).to_be_in_viewport(ratio=1)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    visitor.touch("r2c17")
    visitor.touch("r9c2", hold=True)
    visitor.touch("r5c5 r5c7")
    assert visitor.bulbs() == ["r2c17"]
    assert visitor.cells_with("no bulb") == ["r5c5", "r5c6", "r5c7", "r9c2"]


def contrast(*colours):
    def luminance(colour):
        channels = [int(value) / 255 for value in re.findall(r"\d+", colour)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


def test_finished_clues_dim_and_all_stay_legible_in_both_themes(visit):
    visitor = visit("*1#/..1")
    papers = set()
    for _ in range(2):
        paper, block, open_clue, finished = (
            visitor.page.locator(f"#picture {part}").evaluate("shape => getComputedStyle(shape).fill")
            for part in (".paper", ".block", ".number:not(.finished)", ".number.finished")
        )
        assert contrast(open_clue, block) > 2 * contrast(finished, block) >= 2 * 4.5
        papers.add(paper)
        visitor.press("Switch theme")
    assert len(papers) == 2


@pytest.mark.parametrize("starter_is_first", [True, False])
def test_a_puzzle_ordered_before_the_first_board_has_come_is_the_one_shown(
    browser, tmp_path, starter_is_first
):
    page, waiting = new_page(browser), []
    # A page that closes sends its save on its way out, and that must not reach the next test's server.
    with Server(tmp_path) as server, page.context:
        page.route("**/generate", lambda route: waiting.append(route))
        with page.expect_request("**/generate"):
            page.goto(server.address)
        page.get_by_role("button", name="New", exact=True).click()
        page.get_by_label("Size").fill("8x6")
        with page.expect_request("**/generate"):
            page.get_by_role("button", name="Generate", exact=True).click()
        expect(page.locator("#new-game-note")).to_have_text("Generating…")
        wait_until(page, lambda: len(waiting) >= 2, "the two orders never came")
        starter, order = waiting
        if starter_is_first:
            starter.continue_()
            expect(page.locator("#r6c6")).to_be_attached()
            order.continue_()
        else:
            with page.expect_event("requestfailed", lambda request: request == starter.request):
                order.continue_()
        expect(page.get_by_role("gridcell")).to_have_count(48)
        expect(page.locator("#new-dialog")).to_be_hidden()
