"""`book -o FILE.html`. tests/web/browser/test_playable.py plays the file."""

from datetime import date

import pytest

from lampline import lightup, meander
from lampline.book import web_pages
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


def test_nested_what_ifs_that_have_no_room_are_summed_up_with_a_warning(monkeypatch):
    made = next(lightup.generate(size=8, grade="extreme", seed=1))
    monkeypatch.setattr(web_pages, "BYTES_PER_CELL", 10_000)
    assert page_for({}, made).warning is None
    monkeypatch.setattr(web_pages, "BYTES_PER_CELL", 1)
    page = page_for({}, made)
    assert "summed up" in page.warning and any(step.get("abridged") for step in page.steps)


def test_a_large_puzzle_is_under_300_kb():
    assert (
        len(playable([page_for({}, next(lightup.generate(size=25, grade="hard", seed=1)))], Design()))
        < 300_000
    )


@pytest.mark.parametrize("kind", [lightup, meander])
def test_a_year_of_hard_10x10_puzzles_is_under_1200_kb(kind):
    """Later puzzles take less room than these, as they share more with the earlier ones."""
    pages = [page_for({}, made) for made in kind.generate(size=10, grade="hard", count=12, seed=1)]
    few, all_ = (len(playable(some, Design(daily=date(2027, 1, 1)))) for some in (pages[:6], pages))
    assert few + (all_ - few) / 6 * 359 < 1_200_000
