"""`book -o FILE.html`. tests/web/browser/test_playable.py plays the file."""

from lampline import lightup, meander
from lampline.book.design import Design
from lampline.book.web_pages import page_for, playable
from support.command import json_lines, lampline

PUZZLE = lightup.Puzzle(["...", ".4.", "..."])


def test_options_for_print_are_named_and_change_nothing(tmp_path):
    plain, other = tmp_path / "plain.html", tmp_path / "other.HTML"
    assert lampline("book", "-o", plain, stdin=json_lines([PUZZLE])).status == 0
    run = lampline("book", "-o", other, "--trim", "a4", "--language", "de", stdin=json_lines([PUZZLE]))
    assert "only a PDF takes --language and --trim" in run.err
    assert other.read_bytes() == plain.read_bytes()


def test_a_puzzle_with_several_solutions_is_refused_and_the_old_file_kept(tmp_path):
    (book := tmp_path / "book.html").write_text("old")
    run = lampline("book", "-o", book, stdin=json_lines([PUZZLE, lightup.Puzzle(["..", ".."])]))
    assert run.status == 1 and "line 2" in run.err and book.read_text() == "old"


def test_a_puzzle_that_is_not_explained_in_time_is_kept_with_a_warning(clock):
    clock.tick = 2
    page = page_for({"time_limit": 1}, next(lightup.generate(size=7, seed=1)))
    assert page.steps == () and "time limit" in page.warning


def test_one_puzzle_is_under_300_kb_and_a_hundred_under_2_mb():
    def size(*pages):
        return len(playable(pages, Design()))

    def page(kind, size, grade):
        return page_for({}, next(kind.generate(size=size, grade=grade, seed=1)))

    assert size(page(lightup, 25, "hard")) < 300_000
    for kind in (lightup, meander):
        first, second = page(kind, 10, "hard"), page(kind, 10, "expert")
        assert size(first) + 99 * (size(first, second) - size(first)) < 2_000_000
