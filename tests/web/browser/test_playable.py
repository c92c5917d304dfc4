"""The book to play, opened from the disk."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from lampline import lightup, meander
from lampline.book.web_pages import page_for
from support.command import lampline
from support.site import PATH, FileServer

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "</script></title><img src=x onerror=alert(1)> \u2028 Ünï"
MADE = [
    next(lightup.generate(size=7, grade="expert", seed=1)),
    next(meander.generate(size=5, grade="hard", seed=1)),
    next(meander.generate(size=6, clues="holes", seed=1)),
]


def write_book(path, records, *options):
    done = lampline("book", "-o", str(path), *options, stdin="\n".join(map(json.dumps, records)))
    assert done.status == 0, done.err
    return path


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    records = [made.puzzle.record() for made in MADE]
    records[0]["id"] = MARKUP
    return write_book(tmp_path_factory.mktemp("book") / "book.html", records, "--title", MARKUP)


@pytest.fixture
def page(browser):
    from support.visitor import new_page

    page = new_page(browser)
    yield page
    page.context.close()


@pytest.fixture
def read(page):
    """Opens a file. A script error, or a request for anything else, fails the test."""
    from support.visitor import Visitor

    readers, requests = [], []
    page.on("request", lambda request: request.is_navigation_request() or requests.append(request.url))

    def read(path):
        readers.append(Visitor(page, SimpleNamespace(address=path.as_uri())))
        return readers[-1]

    yield read
    assert [error for reader in readers for error in reader.errors] == []
    assert [url for url in requests if not url.startswith("data:")] == []


def choose(reader, number):
    reader.page.locator("#choices li").nth(number - 1).get_by_role("button").click()


def first_cell(made, symbol):
    cells = ((r, c) for r, row in enumerate(made.puzzle.grid) for c, clue in enumerate(row) if clue == ".")
    return next(f"r{r + 1}c{c + 1}" for r, c in cells if made.solution[r][c] == symbol)


def test_it_opens_on_its_list_and_titles_stay_text(read, book):
    reader = read(book)
    expect(reader.page.locator("#open-dialog h2")).to_have_text(MARKUP)
    expect(reader.page.locator("#choices li")).to_contain_text([f"1. {MARKUP}", "Meander 2", "Simple Loop 3"])
    assert reader.page.locator("img[onerror]").count() == 0
    choose(reader, 1)
    for name in ("Set", "Edit", "New", "Share"):
        expect(reader.button(name)).to_be_hidden()


def test_hints_alone_solve_each_puzzle_in_turn(read, book):
    reader = read(book)
    choose(reader, 1)
    for title in (MARKUP, "Meander 2", "Simple Loop 3"):
        expect(reader.page.locator("#title")).to_contain_text(title)
        reader.solve_by_hints()
        if title != "Simple Loop 3":
            reader.press("Another puzzle")
    expect(reader.coach).to_contain_text("every puzzle is solved")
    expect(reader.button("Another puzzle")).to_have_count(0)


def test_a_mistake_is_found_and_progress_outlasts_a_new_edition(read, book, tmp_path):
    reader, wrong = read(book), first_cell(MADE[0], ".")
    choose(reader, 1)
    reader.await_save(lambda: reader.click(wrong))
    reader.press("Hint")
    expect(reader.coach).to_contain_text(f"on {wrong} is wrong")
    reader = read(write_book(tmp_path / "one.html", [MADE[0].puzzle.record() | {"id": "Alone"}]))
    expect(reader.page.locator("#title")).to_have_text("Alone")
    assert reader.bulbs() == [wrong]

    reader.click(right := first_cell(MADE[0], "*"))
    reader.press("Hint")
    expect(reader.coach).to_contain_text("is wrong")
    reader.click(wrong)
    assert reader.cells_with("at fault") == []
    reader.press("Walk through")
    expect(reader.page.locator("#walk-card")).to_contain_text("goes on from your marks")
    assert right in reader.bulbs()


def test_a_book_of_one_puzzle_shows_its_title(read, tmp_path):
    reader = read(write_book(tmp_path / "one.html", [MADE[0].puzzle.record()], "--title", "For Easter"))
    expect(reader.page.locator("#title")).to_have_text("For Easter")


def test_every_step_unpacks_to_what_was_packed(read, book):
    unpacked = read(book).page.evaluate(
        """async () => {
            const { stepsOf } = await import("backends/book/answers.js");
            return JSON.stringify((await import("backends/book/contents.js")).contents.pages.map(stepsOf));
        }"""
    )
    assert json.loads(unpacked) == json.loads(json.dumps([page_for({}, made).steps for made in MADE]))


def random_position(made, rng):
    """A few marks of any sort, as the body of a question and as the library takes them."""
    puzzle, record = made.puzzle, made.puzzle.record()
    if puzzle.kind == "lightup":
        marks = "*+" + "." * 30
        grid = ["".join(rng.choice(marks) if clue == "." else clue for clue in row) for row in puzzle.grid]
        return {"puzzle": record | {"grid": grid}}, lightup.hint(lightup.Puzzle(grid), mistakes_only=True)
    tiles = [*range(1, 9 if puzzle.doubles else 7), *[0] * 300]
    marks = [[0 if clue else rng.choice(tiles) for clue in row] for row in puzzle.grid]
    cells = [
        (r, c) for r in range(puzzle.height - 1) for c in range(puzzle.width - 1) if not puzzle.grid[r][c]
    ]
    links = [
        ((r, c), rng.choice([(r + 1, c), (r, c + 1)]), rng.random() < 0.5) for r, c in rng.sample(cells, 1)
    ]
    position = meander.parse(json.dumps(record | {"marks": marks}))
    return {"puzzle": record | {"marks": marks}, "links": links}, meander.hint(
        position, links=links, mistakes_only=True
    )


def test_it_finds_the_mistakes_that_the_library_finds(read, book):
    rng = Random(1)
    bodies, hints = zip(*(random_position(made, rng) for made in MADE for _ in range(40)), strict=True)
    found = read(book).page.evaluate(
        """async (bodies) => {
            const { ask } = await import("api.js");
            return Promise.all(JSON.parse(bodies).map(async (body) => (await ask("hint", body)).mistakes));
        }""",
        json.dumps(bodies),
    )
    assert found == [list(map(list, hint.mistakes)) for hint in hints]
    assert 10 < found.count([]) < 110


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_it_plays_in_a_frame_and_says_if_progress_cannot_be_kept(page, book, sandbox):
    (book.parent / "index.html").write_text(
        f'<iframe {sandbox} src="{PATH}book.html" width=900 height=700></iframe>'
    )
    with FileServer(book.parent) as host:
        page.goto(host.address)
        frame = page.frame_locator("iframe")
        expect(frame.locator("#title")).to_be_visible()
        assert page.evaluate("document.activeElement === document.body")
        frame.locator("#cells").press("h")
        expect(frame.locator("#coach")).to_contain_text("Where to look")
        frame.locator(f"#{first_cell(MADE[0], '*')}").click(force=True)
        frame.get_by_role("button", name="Puzzles").click()
        expect(frame.locator("#choices li").first).to_contain_text("1 move")
        expect(frame.locator(".notice", has_text="only while this page is open")).to_have_count(
            1 if sandbox else 0
        )


@pytest.mark.everywhere
def test_share_gives_the_board_on_show_as_a_file_to_play(visit, read, tmp_path):
    sharer = visit(json.dumps(MADE[0].puzzle.record() | {"id": "For you"}))
    sharer.press("Share")
    (file := tmp_path / "shared.html").write_bytes(sharer.download("Playable page"))
    reader = read(file)
    expect(reader.page.locator("#title")).to_have_text("For you")
    assert reader.labels() == sharer.labels()
