"""A puzzle a day, on a fake clock."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from lampline import lightup
from support.command import json_lines, lampline
from support.site import PATH, FileServer

expect = pytest.importorskip("playwright.sync_api").expect

MADE = list(lightup.generate(size=4, grade="easy", count=7, seed=1))


def publish(folder, made, first_day):
    options = ("-o", folder / "index.html", "--daily", first_day, "--title", "Daily Lamp")
    assert lampline("book", *options, stdin=json_lines([one.puzzle for one in made])).status == 0


@pytest.fixture
def host(tmp_path):
    """Five puzzles, from Saturday 30 January 2027."""
    publish(tmp_path, MADE[:5], "2027-01-30")
    with FileServer(tmp_path) as host:
        yield host


@pytest.fixture
def come(browser, host):
    """Opens the page at a time in UTC, always in the same browser."""
    from support.visitor import Visitor, new_page

    pages, visitors = [], []

    def come(time, phone=False, zone="UTC", has_board=True):
        if not pages:
            pages.append(new_page(browser, phone, timezone_id=zone))
        set_clock(pages[0], time)
        if not has_board:
            pages[0].goto(host.address)
            return pages[0]
        visitors.append(Visitor(pages[0], SimpleNamespace(address=host.address)))
        return visitors[-1]

    yield come
    pages[0].context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


def set_clock(page, time):
    page.clock.set_fixed_time(datetime.fromisoformat(f"{time}+00:00"))


def bulbs_of(made):
    rows = enumerate(made.solution, 1)
    return [f"r{r}c{c}" for r, row in rows for c, mark in enumerate(row, 1) if mark == "*"]


def solve(visitor, made):
    for cell in bulbs_of(made):
        visitor.draw(cell)
    visitor.await_save(lambda: expect(visitor.coach).to_contain_text("Solved"))


def test_a_streak_grows_past_midnight_and_a_missed_day_ends_it(come, phone):
    visitor = come("2027-01-30 23:15", phone)
    expect(visitor.page.locator("#title")).to_have_text("Saturday 30 January")
    visitor.press("Hint")
    solve(visitor, MADE[0])
    expect(visitor.coach).to_contain_text("1 hint.Streak: 1 day. The next puzzle comes in 45 min.")
    set_clock(visitor.page, "2027-01-31 00:01")
    visitor.press("Play it")
    solve(visitor, MADE[1])
    expect(visitor.coach).to_contain_text("no hints.Streak: 2 days.")
    assert visitor.sees(visitor.coach.get_by_role("button"))
    visitor.page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text; }; null")
    visitor.press("Copy result")
    heading, result, _ = visitor.page.evaluate("copied").splitlines()
    assert heading == "Daily Lamp, 31 January 2027" and result.endswith("no hints, 2 days in a row")

    visitor = come("2027-02-02 09:00")
    solve(visitor, MADE[3])
    visitor.press("Calendar")
    expect(visitor.button("3 February 2027")).to_be_disabled()
    visitor.press("1 February 2027")
    solve(visitor, MADE[2])
    expect(visitor.coach).to_contain_text("Streak: 1 day.")


@pytest.mark.parametrize(
    ("zone", "day"), [("Pacific/Auckland", "Monday 1 February"), ("Pacific/Honolulu", "Sunday 31 January")]
)
def test_the_day_is_the_visitors_own(come, zone, day):
    expect(come("2027-01-31 20:00", zone=zone).page.locator("#title")).to_have_text(day)


def test_it_says_so_before_the_first_day_and_after_the_last(come):
    page = come("2027-01-29 23:59", has_board=False)
    expect(page.locator("#welcome")).to_contain_text("The first puzzle comes on 30 January 2027.")
    expect(page.get_by_role("gridcell")).to_have_count(0)
    set_clock(page, "2027-01-30 00:00")
    expect(page.locator("#title")).to_have_text("Saturday 30 January")
    visitor = come("2027-06-01 12:00")
    expect(visitor.notices).to_contain_text("The last puzzle was on 3 February 2027.")
    expect(page.locator("#title")).to_have_text("Wednesday 3 February")


def test_an_edition_of_other_puzzles_keeps_the_streak_and_the_calendar(come, host):
    solve(come("2027-02-03 12:00"), MADE[4])
    publish(host.folder, MADE[4:], "2027-02-04")
    visitor = come("2027-02-04 12:00")
    assert visitor.bulbs() == []
    solve(visitor, MADE[4])
    expect(visitor.coach).to_contain_text("Streak: 2 days.")
    visitor.press("Calendar")
    expect(visitor.button("3 February 2027, solved")).to_be_visible()


def test_in_a_frame_it_leaves_the_focus_waits_off_screen_and_posts_its_solve(come, host):
    page = come("2027-01-31 12:00", has_board=False)
    (host.folder / "blog.html").write_text(
        f"""<input autofocus><div style="height: 3000px"></div>
        <iframe src="{PATH}index.html" width=900 height=700></iframe>
        <script>heard = []; onmessage = ({{ data }}) => heard.push(data);</script>"""
    )
    page.goto(f"{host.address}blog.html")
    frame = page.frame_locator("iframe")
    expect(frame.locator("#title")).to_have_text("Sunday 31 January")
    page.wait_for_timeout(300)  # The frame learns that it is out of sight.
    clock = frame.locator("#clock").text_content()
    page.clock.run_for(5000)
    assert frame.locator("#clock").text_content() == clock
    expect(page.locator("input")).to_be_focused()
    frame.locator("#hint").click()
    for cell in bulbs_of(MADE[1]):
        frame.locator(f"#{cell}").click(force=True)
    page.wait_for_function("heard.length")
    [message] = page.evaluate("heard")
    assert type(message.pop("seconds")) is int
    assert message == {"type": "lampline:solved", "id": "2027-01-31", "hints": 1}
