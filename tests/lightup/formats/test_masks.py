import pytest

from lampline import BadInputError, lightup
from support.reading import readings, rows

BOARD = rows("..#/#.#/##.")


@pytest.mark.parametrize(
    "text",
    [
        "[1,5,6]", "[1 5 6]", "(1, 5, 6)", "1, 5, 6,", "1 5 6", "1\n5\n6", "[\n 1,\n 5,\n 6\n]",
        "[0b1, 0x5, 6]",
        "[001, 101, 110]", "001\n101\n110", "001/101/110", "0 0 1\n1 0 1\n1 1 0", "[[0,0,1],[1,0,1],[1,1,0]]",
    ],
)  # fmt: skip
@pytest.mark.parametrize("format", [None, "masks"])
def test_spellings(text, format):
    assert readings(lightup, text, format=format) == [BOARD]


@pytest.mark.parametrize(
    ("text", "options", "grid"),
    [
        ("1", {}, "#"),
        ("1", {"format": "text"}, "1"),
        ("[1, 5]", {"width": 4}, "...#/.#.#"),
        ("[10, 11]", {}, "#./##"),
        ("[10, 11]", {"width": 4}, "#.#./#.##"),
        ("010\n100", {}, ".#./#.."),
        ("0 1 0\n1 0 0", {}, "010/100"),
        ("0 1 0\n1 0 0", {"format": "masks"}, ".#./#.."),
        ("1 2\n3 0", {}, "12/30"),
        ("0x1", {"format": "text"}, "0#1"),
    ],
)
def test_digits_alone(text, options, grid):
    assert readings(lightup, text, **options) == [rows(grid)]


def test_one_list_a_line_is_a_batch():
    assert readings(lightup, "[1, 0]\n[0, 3]") == [rows(".#/.."), rows("../##")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1,5,9,13,32]", "row 5 is '32'.*width="),
        ("[1,-5]", "row 2 is '-5'"),
        (f"[{'9' * 9000}]", "digits"),
        ("[]", "one cell"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, cause):
    with pytest.raises(BadInputError, match=cause):
        lightup.parse(text)


def test_masks_never_lose_a_number():
    with pytest.raises(BadInputError, match="number on r1c2"):
        lightup.dumps(lightup.parse(".1"), format="masks")
