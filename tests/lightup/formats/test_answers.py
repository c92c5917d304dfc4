import pytest

from lampline import BadInputError, lightup
from lampline.lightup.formats import FORMATS
from support.reading import rows

PUZZLE = lightup.parse("..#/.../#..")
SOLUTION = rows("*.#/..*/#*.")


@pytest.mark.parametrize("format", [name for name in FORMATS.writable if name in FORMATS.readable])
def test_an_answer_is_read_back_from_the_form_of_its_puzzle(format):
    entry = FORMATS.read_one(lightup.dumps(PUZZLE, format=format))
    text = FORMATS.write_answer(entry, SOLUTION)
    assert FORMATS.read_answer(entry.puzzle, text) == SOLUTION
    assert (text == "\n".join(SOLUTION)) == (format in ("text", "puzzlink", "tatham"))


@pytest.mark.parametrize(
    "text", ["[4, 1, 2]", "4 1 2", "100\n001\n010", "o - -\n- - o\n- o -", "*+#/++*/#*+"]
)
def test_spellings_of_an_answer(text):
    assert FORMATS.read_answer(PUZZLE, text.encode()) == SOLUTION


def test_a_bulb_on_a_block_is_left_for_the_checker():
    assert FORMATS.read_answer(lightup.parse(".#"), "[1]") == (".*",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("*./..", "2x2"),
        ("*##/..*/#*.", "r1c2 holds '#'"),
        ("[4, 1, 8]", "row 3"),
        ("", "empty"),
        ("[0, 0, 1]\n[0, 1]\n[0]", "row 2 has 2"),
    ],
)
def test_an_answer_to_another_board_is_refused(text, cause):
    with pytest.raises(BadInputError, match=f"in the answer.*{cause}"):
        FORMATS.read_answer(PUZZLE, text)


@pytest.mark.parametrize(
    "answer",
    [
        "[[0, 0], [1, 2], [2, 1]]", "[(2, 1), (0, 0), (1, 2)]", "(0,0) (1,2) (2,1)", "r1c1 r2c3 r3c2",
        '["R1C1", "R2C3", "R3C2"]', "*.#..*#*.", [(0, 0), (1, 2), (2, 1)], [4, 1, 2], list(SOLUTION),
    ],
)  # fmt: skip
def test_an_answer_is_its_bulbs_one_line_or_a_value(answer):
    assert FORMATS.read_answer(PUZZLE, answer) == SOLUTION


def test_an_answer_has_no_bulb_or_one_or_is_refused_for_one_off_the_board():
    assert FORMATS.read_answer(PUZZLE, "[]") == PUZZLE.grid
    assert FORMATS.read_answer(PUZZLE, "[[1, 1]]") == rows("..#/.*./#..")
    for text in "[[3, 0]]", "[[-1, 0]]", "r0c1":
        with pytest.raises(BadInputError, match="of this board"):
            FORMATS.read_answer(PUZZLE, text)


def test_pairs_are_binary_rows_where_they_fill_the_board():
    assert FORMATS.read_answer(lightup.parse("../.."), "[[1, 0], [0, 1]]") == rows("*./.*")


@pytest.mark.parametrize("text", ["709\n007\n970", "7 0 9/0 0 7/9 7 0", "*.#/..*/#*.", "[4, 1, 2]"])
def test_an_answer_is_in_the_legend_s_symbols_or_in_the_usual_ones(text):
    assert FORMATS.read_answer(PUZZLE, text, "white=0 bulb=7 block=9") == SOLUTION
