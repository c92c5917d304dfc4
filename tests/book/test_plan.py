import pytest

from lampline import BadInputError, Generated, lightup
from lampline.book.design import Design, trim_size
from lampline.book.making import in_order
from lampline.book.plan import planned
from lampline.book.preflight import warnings
from lampline.book.printer import INCH, MM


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
        ([10], {"min_pages": 0}, "at least 24 pages"),
        ([10], {"min_pages": 778, "paper": "cream"}, "at most 776 pages"),
        ([10], {"min_pages": 592, "trim": trim_size("letter")}, "at most 590 pages"),
        ([10], {"min_pages": 732, "trim": trim_size("a4"), "paper": "cream"}, "at most 730 pages"),
        ([10], {"trim": trim_size("6x5.5")}, "at least 4x6 in"),
        ([10], {"min_type": 5}, "min_type= of at least 7"),
        ([10], {}, "min_pages=0"),
        ([10], {"margin": 0.2 * INCH}, "margin of at least 0.25 in"),
        ([10], {"min_pages": 829}, "at most 828 pages"),
        ([10], {"trim": trim_size("8.6x11")}, "at most 8.5x11.69 in"),
    ],
)
def test_the_maker_is_warned(sides, design, warning):
    assert warning in " ".join(warnings(plan(sides, **design)))


def test_a_thin_book_spreads_out_before_it_is_padded():
    book = plan([10] * 20)
    assert (len(book.puzzle_pages), book.is_padded) == (20, False)


@pytest.mark.parametrize("trim", ["6x9", "a4", "letter"])
def test_a_sound_book_gets_no_warning(trim):
    assert list(warnings(plan([9, 10] * 12, trim=trim_size(trim)))) == []


def test_a_trim_may_be_metric():
    assert trim_size("148x210mm") == pytest.approx(trim_size("a5")) == trim_size("14.8 x 21 cm")


@pytest.mark.parametrize("text", ["6x9mm", "6", "6x", "0x9", "600x900", "b5"])
def test_a_bad_trim_is_refused(text):
    with pytest.raises(BadInputError):
        trim_size(text)


def graded(*orders):
    return [Generated(lightup.Puzzle.blank(side, side), None, grade, score) for side, grade, score in orders]


def test_a_page_has_one_scale_and_so_has_a_size_on_pages_of_its_own():
    book = plan([7, 7, 7, 7, 10, 7, 20, 7, 25, 10, 10] * 4 + [7] * 50)
    for cells, pages in ((book.puzzle_cells, book.puzzle_pages), (book.answer_cells, book.answer_pages)):
        scales = [{(book.puzzles[n].puzzle.width, cells[n]) for n in page.numbers} for page in pages.values()]
        assert all(len({cell for _, cell in page}) == 1 for page in scales)
        unmixed = {scale for page in scales if len(page) == 1 for scale in page}
        assert len(unmixed) == len(dict(unmixed))
        assert all(cells[n] <= table.cell(book.puzzles[n]) for table in pages.values() for n in table.numbers)


def test_a_wider_gutter_does_not_halve_the_puzzles_a_page():
    assert len(plan([7] * 2000).puzzle_pages) == 500


def test_a_board_alone_on_its_page_uses_it():
    assert 7 * plan([7], per_page=1, trim=trim_size("letter")).puzzle_cells[1] > 6.5 * INCH


def test_a_named_cell_is_kept_or_refused():
    assert set(plan([5, 7, 12] * 30, cell=9).puzzle_cells.values()) == {9 * MM}
    with pytest.raises(BadInputError, match=r"9 mm do not fit \(puzzle 2\), and 8.5 mm would"):
        list(warnings(plan([7, 14], cell=9)))


def test_large_print_refuses_a_board_whose_digits_would_be_small():
    with pytest.raises(BadInputError, match=r"too small for 16 pt type \(puzzle 2\)"):
        list(warnings(plan([23, 24], large_print=True)))


def test_sorting_goes_by_grade_then_size_then_score():
    ordered = graded(
        (7, "easy", 1.2), (7, "easy", 1.9), (10, "easy", 1.1), (7, "hard", 3.5), (9, "hard", 3.1)
    )
    assert in_order(ordered[::-1]) == ordered


def test_each_grade_opens_on_a_right_hand_page_of_its_own():
    book = planned(
        Design(front=("a",), per_page=2),
        graded(*[(7, "easy", 1)] * 3, *[(7, "hard", 3)] * 2, (7, "expert", 4)),
    )
    assert {page: section.grade for page, section in book.opening_pages.items()} == {
        5: "easy",
        9: "hard",
        11: "expert",
    }
    assert book.page_of == {1: 6, 2: 6, 3: 7, 4: 10, 5: 10, 6: 12}


def test_mixed_grades_get_no_openings_and_a_warning():
    book = planned(Design(), graded((7, "easy", 1), (8, "hard", 3), (9, "easy", 1)))
    assert not book.opening_pages
    assert "sort=True" in " ".join(warnings(book))


@pytest.mark.parametrize("front", [(), ("One",), ("One", "Two")])
def test_in_large_print_the_rules_face_their_example(front):
    book = plan([7], large_print=True, front=front)
    (rules,), (example,) = book.rule_pages, book.example_pages
    assert (rules % 2, example) == (0, rules + 1)
