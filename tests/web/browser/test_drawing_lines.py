"""What a meander's picture shows is what is judged and shared."""

from playwright.sync_api import expect

from lampline import meander
from lampline.model.grid import cell_name
from support.loops import loop_of

A = meander.parse(
    "0 0 0 0 0 0 5 0 0 0 0 2 0 0 0 0 5 7 0 0 0 2 0 3 0 0 4 0 0 0 0 0 "
    "0 0 0 6 0 3 0 0 2 0 0 0 0 0 0 0 0 2 0 0 6 0 0 0 0 0 0 0 3 0 0 0"
)
B = meander.parse(
    "0 0 6 0 1 0 0 0 0 0 0 0 0 0 0 7 8 0 0 7 6 0 4 0 0 0 0 0 0 0 0 0 6 0 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"
)
C = meander.parse(
    "0 1 0 0 0 0 0 0 0 8 0 8 0 0 0 0 0 0 0 7 0 0 2 0 4 0 3 0 0 0 0 0 0 0 3 2 0 0 6 0 0 0 0 1 0 0 0 0 0"
)


def test_a_wrong_turn_is_a_mistake_although_its_links_are_right(visit):
    visitor = visit(A)
    for stroke in ("r5c7 r6c7 r6c6", "r7c7 r6c7 r6c8 r7c8 r8c8 r8c7 r8c6 r7c6 r7c7"):
        visitor.draw(stroke)
        visitor.press("Am I right so far?")
        expect(visitor.coach).to_contain_text("There is a mistake")
        visitor.press("Undo")


def test_right_links_raise_no_alarm_and_are_shared_as_drawn(visit, phone):
    visitor = visit(B, phone=phone)
    for stroke in ("r4c3 r4c4", "r4c3 r5c3"):
        visitor.draw(stroke)
        assert visitor.cells_with("at fault") == []
    visitor.press("No line")
    visitor.draw("r1c1 r1c2")
    visitor.draw("r1c1 r1c2")
    visitor.draw("r6c3 r6c4 r6c3 r7c3")
    visitor.press("Undo", "Am I right so far?")
    expect(visitor.coach).to_contain_text("Right so far")
    expect(visitor.page.locator("#picture .undecided")).to_have_count(1)

    visitor.press("Redo")
    sent = visitor.labels()
    assert sent["r4c3"] == "line from north, east, south and west"
    visitor.press("Share")
    visitor.field("What to share").select_option("shown")
    link = visitor.page.locator("#share-link").input_value()
    visitor.press("Close", "Restart")
    visitor.paste(link)
    expect(visitor.cell("r4c3")).to_have_accessible_name(f"r4c3, {sent['r4c3']}")
    assert visitor.labels() == sent


def test_two_ends_are_joined_only_by_the_player(visit):
    visitor = visit(C)
    for drawn in ("line from east and west", "line east to west", "line from east and west"):
        assert visitor.labels()["r2c4"] == drawn
        visitor.click("r2c4")


def test_the_last_double_says_what_to_do(visit):
    visitor = visit(meander.Puzzle([[-1, 0, 0], [0, 0, 0], [0, 0, -1]]))
    visitor.drag("r2c2 r1c2 r1c3 r2c3 r2c2")
    visitor.drag("r2c2 r2c1 r3c1 r3c2 r2c2")
    expect(visitor.coach).to_contain_text("The line passes r2c2 twice. Tap the ?")
    visitor.click("r2c2")
    expect(visitor.coach).to_contain_text("Solved")


def test_a_drag_draws_nothing_outside_the_board_and_a_rest_changes_nothing(visit):
    visitor = visit(meander.Puzzle.blank(5, 5), phone=True)
    (x, y), (far, _), above = visitor.centre("r2c1"), visitor.centre("r1c5"), 10
    visitor.fingers(
        [(x, y)], [visitor.centre("r1c1")], [(x, above)], [(far, above)], [visitor.centre("r1c5")]
    )
    assert visitor.cells_with("line") == ["r1c1", "r2c1"]
    visitor.touch("r4c2 r4c3", hold=True)
    assert (visitor.labels()["r4c2"], visitor.labels()["r4c3"]) == ("line from east", "line from west")


def test_a_simple_loop_is_followed_by_another(visit):
    made = next(meander.generate(size=6, grade="easy", clues="holes", seed=1))
    visitor, loop = visit(made.puzzle), loop_of(made.solution)
    expect(visitor.button("Simple Loop")).to_have_attribute("aria-pressed", "true")
    expect(visitor.coach).to_contain_text("It passes each cell once")
    visitor.drag(" ".join(map(cell_name, [*loop, loop[0]])))
    visitor.press("Another puzzle")
    expect(visitor.page.locator("#title")).to_have_text("Simple Loop 2")
    assert visitor.cells_with("hole") and not visitor.cells_with("given|line")
