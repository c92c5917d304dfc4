import pytest

from lampline import LimitError, lightup
from lampline.book.design import Design
from lampline.book.making import book, proven
from lampline.formats.entries import Entry
from lampline.render.pdf import Typeface
from lampline.runtime.budget import Budget
from lampline.verbs.draw import Draw
from lampline.verbs.job import Job

PUZZLE = lightup.Puzzle([".3..#", "..#..", "#...0", "..#..", "#...."])


def picture(form, **limits):
    return next(
        Draw(genre=lightup.LIGHTUP, solve=True, ending=form).answers(Entry(PUZZLE), Job(**limits))
    ).result


@pytest.fixture
def solving_takes_an_hour(clock, monkeypatch):
    solve = lightup.solve

    def slowly(*arguments, **options):
        result = solve(*arguments, **options)
        clock.now += 3600
        return result

    monkeypatch.setattr(lightup.LIGHTUP, "solve", slowly)


def test_another_process_makes_the_same_files(monkeypatch):
    def files():
        made = book([proven(PUZZLE, {})], Design(min_pages=0), Typeface(), {})
        return [made.files, *map(picture, ["svg", "png", "pdf", None])]

    here = files()
    monkeypatch.setattr("lampline.runtime.child.QUICK_CELLS", 0)
    assert files() == here


def test_one_limit_covers_solving_and_drawing(solving_takes_an_hour, monkeypatch):
    monkeypatch.setattr("lampline.runtime.child.QUICK_CELLS", 0)
    with pytest.raises(LimitError, match="time limit of 60 s"):
        picture("svg", time_limit=60)


def test_one_limit_covers_proving_and_grading(solving_takes_an_hour, monkeypatch):
    monkeypatch.setattr(lightup.LIGHTUP, "grade", lambda puzzle, **limits: Budget(**limits).check())
    with pytest.raises(LimitError, match="time limit of 60 s"):
        proven(PUZZLE, {"time_limit": 60})


def test_the_memory_limit_holds_while_pages_are_set():
    with pytest.raises(LimitError, match="memory limit"):
        book([proven(PUZZLE, {})] * 500, Design(), Typeface(), {"memory_limit": 1 << 20})
