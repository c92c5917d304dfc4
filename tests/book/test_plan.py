import pytest

from lampline import BadInputError, Generated, lightup
from lampline.book.design import INCH, Design, trim_size
from lampline.book.plan import planned, warnings


def plan(sides, **design):
    return planned(Design(**design), [Generated(lightup.Puzzle.blank(n, n), None, "easy", 0) for n in sides])


@pytest.mark.parametrize(("number", "least"), [(1, 0.375), (200, 0.5), (400, 0.625), (600, 0.75)])
def test_the_gutter_grows_with_the_book(number, least):
    book = plan([10] * number, per_page=1, margin=0.25 * INCH)
    assert book.gutter == (least + 0.25) * INCH
    assert book.pages >= 24
    assert book.pages % 2 == 0


def test_each_puzzle_and_answer_stands_once_in_order():
    book = plan([7, 10, 25, 10, 10, 14, 5, 5, 5] * 5)
    for pages in (book.puzzle_pages, book.answer_pages):
        assert [number for table in pages.values() for number in table.numbers] == list(range(1, 46))
    assert max(book.puzzle_pages) < min(book.answer_pages)
    assert min(book.answer_pages) % 2 == 1


def test_the_number_a_page_is_chosen_or_suits_the_trim():
    def a_page(**design):
        return [len(table.numbers) for table in plan([10] * 7, min_pages=0, **design).puzzle_pages.values()]

    assert a_page() == [2, 2, 2, 1]
    assert a_page(trim=trim_size("letter")) == [4, 3]
    assert a_page(per_page=3) == [3, 3, 1]


@pytest.mark.parametrize(
    ("sides", "design", "warning"),
    [
        ([10, 25], {"trim": trim_size("5x8")}, "hard to write in (puzzle 2)"),
        ([50], {}, "too small for 7 pt type (puzzle 1)"),
        ([10], {"gutter": 0.2 * INCH}, "gutter of 0.375 in"),
        ([10, 9, 10], {}, "more than once (puzzle 3)"),
        ([10], {}, "--min-pages 0"),
    ],
)
def test_the_maker_is_warned(sides, design, warning):
    assert warning in " ".join(warnings(plan(sides, **design)))


def test_a_thin_book_spreads_out_before_it_is_padded():
    book = plan([10] * 20)
    assert (len(book.puzzle_pages), book.is_padded) == (20, False)


def test_a_sound_book_gets_no_warning():
    assert list(warnings(plan([9, 10], min_pages=0))) == []


@pytest.mark.parametrize("text", ["6", "6x", "0x9", "600x900", "b5"])
def test_a_bad_trim_is_refused(text):
    with pytest.raises(BadInputError):
        trim_size(text)
