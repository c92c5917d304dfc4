import json
import re

import pytest
from playwright.sync_api import expect

from lampline import lightup, meander
from support.visitor import wait_until

TWO_SOLUTIONS = "10x10:d1cBlBa1g101d1bBdBf1d0b1dBB1gBa2lBc1d"

# Holds the server's answers back, then delivers them although the page has withdrawn its questions.
HOLD_ANSWERS = """() => {
    const [original, held, gate] = [fetch, [], Promise.withResolvers()];
    window.fetch = (path, options) => {
        const answer = original(path, { ...options, signal: null });
        held.push(answer);
        return gate.promise.then(() => answer);
    };
    window.holdNoMore = () => void (window.fetch = original);
    window.deliverLate = () => Promise.all(held).then(gate.resolve).then(() => held.length);
}"""


def setter(visit, puzzle):
    visitor = visit(puzzle)
    visitor.press("Edit")
    return visitor


def test_a_setter_mends_a_puzzle_with_two_solutions(visit):
    visitor = setter(visit, TWO_SOLUTIONS)
    visitor.await_verdict("Several solutions")
    assert visitor.cells_with("in doubt") == ["r8c3", "r8c4", "r10c3", "r10c4"]
    expect(visitor.button("0 on r10c2")).to_be_visible()
    visitor.press("1 on r10c2")
    mended = lightup.parse(TWO_SOLUTIONS).edited([(9, 1, "1")])
    visitor.await_verdict("One solution")
    expect(visitor.verdict).to_contain_text(lightup.grade(mended).grade)
    assert visitor.cells_with("in doubt") == []

    visitor.press("Share")
    expect(visitor.page.locator("#share-text")).to_have_value(lightup.dumps(mended, format="puzzlink"))
    visitor.page.get_by_role("combobox", name="Format").select_option("tatham")
    assert lightup.parse(visitor.download("Download")).grid == mended.grid
    assert visitor.download("SVG").decode() == visitor.titled(lightup.draw(mended)).svg()
    assert visitor.download("PNG").startswith(b"\x89PNG")
    assert visitor.download("PDF").startswith(b"%PDF")


@pytest.mark.everywhere
def test_edits_are_mirrored_and_a_clash_is_marked(visit):
    visitor = setter(visit, lightup.Puzzle.blank(4, 3))
    visitor.page.get_by_label("Mirror edits").select_option("half-turn")
    visitor.drag("r1c2 r1c3")
    assert visitor.cells_with("^block") == ["r1c2", "r1c3", "r3c2", "r3c3"]
    visitor.keys("4")
    visitor.await_verdict("No solution")
    assert visitor.cells_with("at fault") == visitor.cells_with("with 4") == ["r1c3"]

    visitor.click("r1c3", button="right")
    visitor.page.get_by_label("Height").fill("2")
    visitor.page.keyboard.press("Enter")
    assert visitor.cells_with("^block") == ["r1c2"]
    visitor.press("Undo")
    assert visitor.cells_with("^block") == ["r1c2", "r3c3"]


def test_a_verdict_on_an_earlier_board_is_never_shown(visit):
    visitor = setter(visit, "../..")
    visitor.await_verdict("A blank board")
    visitor.page.evaluate(HOLD_ANSWERS)
    visitor.keys("4")
    expect(visitor.verdict).to_have_text("Checking…")
    assert visitor.cells_with("in doubt") == []
    visitor.page.evaluate("holdNoMore()")
    visitor.keys("2")
    visitor.await_verdict("One solution")
    assert visitor.page.evaluate("deliverLate()") > 0
    visitor.press("Count")
    expect(visitor.page.locator("#finding")).to_contain_text("1 solution")
    expect(visitor.verdict).to_contain_text("One solution")


@pytest.mark.everywhere
def test_a_meanders_solutions_are_counted_and_shown(visit):
    blank = meander.Puzzle.blank(4, 4)
    visitor = setter(visit, blank)
    finding = visitor.page.locator("#finding")
    visitor.press("Count")
    expect(finding).to_contain_text(f"{meander.count(blank)} solutions")
    for button, words in [
        ("Fewest double tiles", "It has 0 double"),
        ("Most double tiles", "It has 4 double"),
        ("Random", "A random solution"),
    ]:
        visitor.press(button)
        expect(finding).to_contain_text(words)
        assert len(visitor.cells_with("^line")) == 16

    visitor.page.get_by_label("Mirror edits").select_option("quarter-turn")
    visitor.keys("5")
    given = {name: visitor.labels()[name][:12] for name in visitor.cells_with("given")}
    assert given == {
        f"r{r}c{c}": f"given tile {t}" for r, c, t in [(1, 1, 5), (1, 4, 6), (4, 1, 4), (4, 4, 3)]
    }


@pytest.mark.everywhere
def test_pasted_and_dropped_input_opens_and_stays_text(visit):
    visitor = visit("../..")
    visitor.paste("https://puzz.link/p?akari/5/3/l2.lc")
    expect(visitor.cell("r2c2")).to_have_attribute("aria-label", "r2c2, block with 2")
    visitor.drop("0 6\n0 0\n".encode("utf-16"))
    expect(visitor.page.get_by_role("grid")).to_have_accessible_name("Meander board, 2\u00d72")
    visitor.paste("#5*")
    expect(visitor.notices).to_contain_text("r1c2")

    markup = "<img src=x><b>bold</b>"
    visitor.paste("\n".join(json.dumps({"id": name, "grid": [".1."]}) for name in (markup, "second")))
    visitor.page.get_by_role("button", name=markup).click()
    expect(visitor.page.locator("#title")).to_have_text(markup)
    assert visitor.page.locator("b, main img, dialog img").count() == 0


@pytest.mark.everywhere
def test_numbers_are_filled_in_round_a_drawing(visit):
    made = next(lightup.generate(size=7, grade="easy", seed=1)).puzzle
    visitor = setter(visit, lightup.Puzzle([re.sub(r"\d", "#", row) for row in made.grid]))
    blocks = visitor.cells_with("^block")
    visitor.page.locator("#fill-grade").select_option("easy")
    visitor.press("Fill in the numbers")
    visitor.await_verdict("One solution")
    expect(visitor.page.locator("#grade")).to_have_text("easy")
    assert visitor.cells_with("^block") == blocks


def test_what_a_glance_finds_shows_while_the_rest_is_worked_out(visit):
    visitor, waiting = visit("..#/..#"), []
    glance = {
        "status": "unknown",
        "limit": "time is up",
        "partial": {"status": "multiple", "doubtful": [[0, 0]]},
    }
    visitor.page.route(
        "**/analyze",
        lambda route: (
            route.fulfill(json=glance) if route.request.post_data_json["glance"] else waiting.append(route)
        ),
    )
    try:
        with visitor.page.expect_request(lambda request: '"glance":false' in (request.post_data or "")):
            visitor.press("Set")
        expect(visitor.verdict).to_contain_text("at least 1 hatched cell: r1c1")
        expect(visitor.verdict).not_to_contain_text("time is up", ignore_case=True)
        wait_until(visitor.page, lambda: waiting, "the whole report was never asked for")
        waiting[0].continue_()
        visitor.await_verdict("They differ on 4 hatched cells")
    finally:
        visitor.page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("is_patient", [True, False])
def test_an_optimums_bounds_and_best_solution_are_on_offer_while_it_is_proved(visit, is_patient):
    blank = meander.Puzzle.blank(4, 4)
    visitor, waiting = setter(visit, blank), []
    poor = meander.solve(blank, goal="fewest").solution
    first = {"status": "solved", "solution": poor, "limit": "time is up", "bounds": [0, 6]}

    def answer(route):
        is_first = route.request.post_data_json.get("percent_of_time") == 1
        route.fulfill(json=first) if is_first else waiting.append(route)

    visitor.page.route("**/solve", answer)
    finding = visitor.page.locator("#finding")
    try:
        visitor.press("Most double tiles")
        expect(finding).to_contain_text("The most is between 0 and 6 double tiles")
        wait_until(visitor.page, lambda: waiting, "the proof was never asked for")
        waiting[-1].continue_() if is_patient else visitor.press("Take the best so far")
        expect(finding).to_contain_text("It has 4 double" if is_patient else "It has 0 double")
    finally:
        visitor.page.unroute_all(behavior="ignoreErrors")


def test_advice_names_the_pages_controls_and_not_options(visit):
    visitor = visit("../..")
    visitor.press("Open")
    visitor.page.get_by_role("textbox").first.fill("0 0 6 0 0 0")
    visitor.press("Open it")
    expect(visitor.page.locator("#reading-words")).to_contain_text("needs the Width under Open")
    visitor.press("Cancel")
    visitor.page.get_by_text("How to read it").click()
    visitor.page.get_by_role("combobox", name="Read as").select_option("meander")
    visitor.field("Width").fill("3")
    visitor.press("Open it")
    expect(visitor.page.get_by_role("grid")).to_have_accessible_name("Meander board, 3\u00d72")
    visitor.press("Open")
    expect(visitor.page.get_by_role("textbox").first).to_have_value("")


@pytest.mark.parametrize("asks_first", [False, True])
def test_set_hides_the_solution_of_a_drawn_board_while_it_is_played(visit, asks_first):
    visitor = setter(visit, lightup.Puzzle.blank(3, 3))
    visitor.keys("ArrowDown ArrowRight 4")
    visitor.await_verdict("One solution")
    if asks_first:
        visitor.press("Random")
        expect(visitor.page.locator("#finding")).to_contain_text("A random solution")
    visitor.press("Play it")
    visitor.click("r1c2")
    for _ in range(2):
        visitor.press("Set")
        visitor.await_verdict("The solution is hidden")
        assert visitor.bulbs() == []
        expect(visitor.page.locator("#finding")).to_be_hidden()
        visitor.field("Show what all solutions share").check()
        assert len(visitor.bulbs()) == 4
        visitor.press("Play it")
    visitor.click("r2c1 r2c3 r3c2")
    expect(visitor.coach).to_contain_text("Solved")
    visitor.press("Restart", "Set")
    visitor.await_verdict("The solution is hidden")
