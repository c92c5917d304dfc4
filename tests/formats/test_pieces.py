"""How lines are classed and grouped, and the warnings for a board that was hardly meant."""

import pytest

from lampline import lightup, meander
from support.reading import formats_of, readings, rows

TYPED = "..#..\n..2.0\n.....\n.0..."
BOARD = tuple(TYPED.split())
FLAT = ".....1.12...#...11.#....."
SQUARE = rows("...../1.12./..#../.11.#/.....")


def warnings_of(kind, text, **options):
    return [warning for entry in formats_of(kind).read(text, **options) for warning in entry.warnings]


@pytest.mark.parametrize(
    "words",
    [
        "# first", "# Top of board", "# 5x4", "# size = 5", "% akari", "Level: 3", "Light Up 5x4",
        "--- Puzzle 1 ---", "12 March 2024", "10x10 hard", "(easy)", "**Hard**", "## A", "# 6 x 6",
        "# Answer\n#   __Xb_\n#   _b2_0",
    ],
)  # fmt: skip
@pytest.mark.parametrize("size", ["", "4 5\n"])
@pytest.mark.parametrize("gap", ["", " ", ","])
def test_words_stand_above_between_and_below_grids(words, size, gap):
    grid = size + "\n".join(map(gap.join, BOARD))
    text = "\n".join([words, grid, words, grid, words])
    assert (readings(lightup, text), warnings_of(lightup, text)) == ([BOARD] * 2, [])


@pytest.mark.parametrize(
    "row", ["..why", "..why...", "..2.. top row", "# ..1.", "#.why", "..... <- new row", "Here it is: ..1.."]
)
@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_mistyped_row_is_never_dropped(row, place):
    [reading] = readings(lightup, "\n".join([*BOARD[:place], row, *BOARD[place:]]))
    assert "holds" in reading or reading[place] == "#..1."


@pytest.mark.parametrize("ruler", ["---", "-- ", "=====", "***"])
def test_a_ruler_between_sections_is_no_board(ruler):
    text = f"{TYPED}\n\n{ruler}\n\nNext one\n{TYPED}\n\n{ruler}\nGood luck"
    assert (readings(lightup, text), warnings_of(lightup, text)) == ([BOARD] * 2, [])


def test_a_size_line_starts_the_next_grid_unless_it_could_be_a_row():
    assert readings(lightup, f"4 5\n{TYPED}\n4 5\n{TYPED}") == [BOARD] * 2
    assert readings(meander, "5 6\n2 2\n4 3") == [((5, 6), (2, 2), (4, 3))]
    assert readings(meander, "3 3\n000\n06-1\n615") == [((0, 0, 0), (0, 6, -1), (6, 1, 5))]


def test_a_sheet_s_row_of_one_or_two_numbers_is_no_size_line():
    text = "\t\t\t1\n\t\t2\t#\n\t\t2\t\n1\t\t\t0"
    assert readings(lightup, text) == [rows("...1/..2#/..2./1..0")]


@pytest.mark.parametrize("size", ["2\n3", "2 3", "2,3"])
@pytest.mark.parametrize("grid", ['["...", ".1."]', "\t\t\n\t1\t", "...\n.1."])
def test_a_size_heads_a_grid_of_any_spelling(size, grid):
    assert readings(lightup, f"{size}\n{grid}\n" * 2) == [rows(".../.1.")] * 2


@pytest.mark.parametrize(
    ("line", "legend"),
    [
        (FLAT, None),
        (",".join(FLAT), None),
        (str(list(FLAT)), None),
        (" ".join(FLAT).replace(".", "empty"), "white=empty"),
    ],
)
def test_with_a_width_each_long_line_is_a_board(line, legend):
    text = f"{line}\n{line}\n{line}"
    assert readings(lightup, text, width=5, legend=legend) == [SQUARE] * 3
    assert warnings_of(lightup, text, width=5, legend=legend) == []


def test_a_short_line_of_such_a_batch_spoils_no_other():
    first, error, last = readings(meander, "0 6 0 0\n0 0 0 0 0\n0 0 0 0 4 3", width=2)
    assert (first, last) == (((0, 6), (0, 0)), ((0, 0), (0, 0), (4, 3)))
    assert "5 cells cannot fill rows of 2" in error


@pytest.mark.parametrize(
    ("kind", "text", "warning", "cure"),
    [
        (lightup, FLAT, "one 25x1 board", {"width": 5}),
        (lightup, f"{FLAT}\n" * 9, "one 25x9 board", {"width": 25}),
        (lightup, str({"grid": list(FLAT)}).replace("'", '"'), "one 1x25 board", {"width": 5}),
        (meander, ("0 " * 16 + "\n") * 2, "one 16x2 board", {"width": 4}),
        (lightup, "o o - o\no 2 o o\no o o 0", "white=o", {"legend": "white=o block=-"}),
        (lightup, "_ _ _\n_ 2 *\n_ _ _", "block=*", {"legend": "block=*"}),
        (lightup, f"Size: 5x5\nBy hand\n{TYPED}", "say 5x5, but the board is 5x4", None),
        (lightup, "0 0 #\n0 1 0", "white=0", {"legend": "white=0"}),
        (lightup, "2\n3\n. + *\n. 2 .", "PencilBox", {"legend": "bulb=+ mark=* block=5"}),
        (lightup, ".,.,#,.,.\n.,.,2,.,0\n\n.,.,.,.,.\n.,0,.,.,.", "blank line", None),
        (lightup, f"Sunday\n-----\n{TYPED}", "first row", None),
        (lightup, ",1,\n#,,\n,,\nMonday,,\n1,,,\n,,,#", "last row", None),
        (lightup, f"{TYPED}\n\nLove from me\n\nxxx", "3x1 board", None),
        (lightup, f"{TYPED}\n#Answer\n#__Xb_\n#_b2_0", "a comment", None),
    ],
)
def test_an_unlikely_board_gets_one_warning_that_names_its_cure(kind, text, warning, cure):
    [found] = warnings_of(kind, text)
    assert warning in found
    if cure:
        assert f"{next(iter(cure))}=" in found
        assert warnings_of(kind, text, **cure) == []


@pytest.mark.parametrize(("width", "height"), [(7, 7), (18, 10), (10, 18), (36, 20), (25, 25), (16, 9)])
def test_a_batch_of_usual_boards_gets_no_warning(width, height):
    assert warnings_of(lightup, f"{lightup.Puzzle.blank(width, height)}\n\n" * 3) == []


@pytest.mark.parametrize(
    "text", ["2\n...#", "2 2\n...#", "0001", "+-+-+\n| | |\n+-+-+\n| |#|\n+-+-+", ",0,1\n0,.,.\n1,.,#"]
)
def test_a_width_takes_no_size_line_rule_or_label_for_a_board(text):
    assert readings(lightup, text, width=2) == [("..", ".#")]


@pytest.mark.parametrize("text", [".*.\n.2.", "_ * _\n_ 2 #", "_ * +\n_ 2 _", "- o -\n- 2 -", "*2\n2*"])
def test_a_player_s_bulbs_get_no_warning(text):
    assert warnings_of(lightup, text) == []


def test_a_size_in_a_title_holds_for_one_board():
    assert warnings_of(lightup, f"Size: 5x4\n{TYPED}\n\n{TYPED}\n.....") == []


def test_a_puzzle_starts_at_its_rule():
    entries = formats_of(meander).read("no doubles\n0 0\n0 9\n\nno doubles\n0 0\n0 0")
    assert [entry.line for entry in entries] == [1, 5]
