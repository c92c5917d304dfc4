"""The course, as a player takes it."""

import pytest

from lampline import lightup
from lampline.genres import GENRES
from lampline.web import course

expect = pytest.importorskip("playwright.sync_api").expect

GAME = lightup.Puzzle(["...", "3..", "..."], id="My game")


def name(cell):
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def mark(visitor, edit, is_right=True):
    visitor.press("Bulb" if (edit[2] == "*") == is_right else "No bulb")
    visitor.draw(name(edit))


def check(visitor, verdict):
    visitor.press("Check")
    expect(visitor.coach.get_by_role("heading")).to_contain_text(verdict)
    assert visitor.sees(visitor.page.locator("#coach p, #coach button, #lesson-main"))


@pytest.mark.everywhere
def test_a_move_is_right_wrong_or_lucky(visit, phone):
    _, steps, start, end = course.exercises(GENRES["lightup"], "tight-diagonal")[0]
    visitor = visit(GAME, phone=phone)
    visitor.press("Learn", "Tight diagonal")
    expect(visitor.coach).to_contain_text("spare just one neighbour")
    visitor.press("Show the step", "Your turn")
    check(visitor, "No new move yet")
    mark(visitor, steps[start].sets[0], is_right=False)
    check(visitor, "That is wrong")
    visitor.press("Show why")
    expect(visitor.page.locator("#walk-card")).to_contain_text(f"So {name(steps[start].sets[0])} has no bulb")
    visitor.press("Done", "Try again")
    mark(visitor, steps[end].sets[0])
    check(visitor, "True, but not yet")
    visitor.press("Try again")
    mark(visitor, steps[start].sets[0])
    check(visitor, "✓Right")
    visitor.press("Next position")
    expect(visitor.coach).to_contain_text("2 of 5")
    visitor.page.reload()
    expect(visitor.page.locator("#title")).to_have_text("My game")
    visitor.press("Learn")
    expect(visitor.button("Tight diagonal 1 of 5")).to_be_visible()
    visitor.press("Close", "Open")
    expect(visitor.page.locator("#choices li")).to_have_count(1)


def test_a_lesson_on_a_line_leads_to_the_next(visit, phone):
    visitor = visit(GAME, phone=phone)
    visitor.press("Simple Loop")
    expect(visitor.page.locator("#title")).to_contain_text("Simple Loop")
    visitor.press("Learn", "Way out", "Skip")
    for number, (_, steps, start, _) in enumerate(course.exercises(GENRES["simpleloop"], "way-out"), 1):
        expect(visitor.coach).to_contain_text(f"{number} of 5")
        visitor.draw(" ".join(map(name, steps[start].links[0][:2])))
        check(visitor, "✓Right")
        visitor.press("Finish" if number == course.POSITIONS else "Next position")
    visitor.press("Next lesson")
    expect(visitor.page.locator("#title")).to_have_text("Inside outside")


def test_a_hint_offers_its_lesson_and_the_game_waits(visit, phone):
    visitor = visit(GAME, phone=phone)
    visitor.press("Hint", "Which idea?")
    visitor.draw("r1c1")
    visitor.press("Lesson: just enough room")
    expect(visitor.coach).to_contain_text("The idea")
    visitor.press("Back to my game")
    expect(visitor.page.locator("#title")).to_have_text("My game")
    assert visitor.bulbs() == ["r1c1"]


JUDGE_EVERY_STEP = """async ([genre, techniques]) => {
    const { ask } = await import("/static/api.js");
    const { judge, positionOf } = await import("/static/learn/exercise.js");
    const { kindOf } = await import("/static/kinds/index.js");
    const verdicts = [];
    for (const technique of techniques) {
        for (const exercise of (await ask("lesson", { genre, technique })).exercises) {
            const board = positionOf(exercise);
            const after = (step) => step && judge(exercise, kindOf(board).withStep(board, step)).verdict;
            const harder = exercise.path[exercise.end];
            // A tile would also draw links that do follow.
            const beyond = genre === "lightup" ? harder : harder?.links && { sets: [], links: harder.links };
            verdicts.push([technique, judge(exercise, board).verdict, after(exercise.step), after(beyond)]);
        }
    }
    return verdicts;
}"""


@pytest.mark.parametrize("genre", GENRES)
def test_the_page_judges_every_position_as_the_library_does(visit, genre):
    techniques = course.taught(GENRES[genre])
    verdicts = visit(GAME).page.evaluate(JUDGE_EVERY_STEP, [genre, techniques])
    assert len(verdicts) == course.POSITIONS * len(techniques)
    assert [
        row for row in verdicts if row[1:] not in (["none", "right", "lucky"], ["none", "right", None])
    ] == []
