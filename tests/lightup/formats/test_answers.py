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
    assert FORMATS.read_answer(entry, text) == SOLUTION
    assert (text == "\n".join(SOLUTION)) == (format in ("text", "puzzlink", "tatham"))


@pytest.mark.parametrize(
    "text", ["[4, 1, 2]", "4 1 2", "100\n001\n010", "o - -\n- - o\n- o -", "*+#/++*/#*+"]
)
def test_spellings_of_an_answer(text):
    assert FORMATS.read_answer(FORMATS.read_one(str(PUZZLE)), text.encode()) == SOLUTION


def test_a_bulb_on_a_block_is_left_for_the_checker():
    assert FORMATS.read_answer(FORMATS.read_one(".#"), "[1]") == (".*",)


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
        FORMATS.read_answer(FORMATS.read_one(str(PUZZLE)), text)
