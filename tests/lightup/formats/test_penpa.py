import base64
import zlib
from urllib.parse import quote

import pytest

from lampline import BadInputError, InputWarning, lightup
from lampline.formats.penpa import MAX_INFLATED, packed, parameter
from lampline.lightup.formats import FORMATS
from support.reading import KNOWN_CASES, readings

PUZZLE = lightup.parse("5x3:f2Bf2")
LINK = lightup.dumps(PUZZLE, format="penpa")


def altered(old, new):
    data = parameter(LINK, "p")
    assert old in data
    return "#m=solve&p=" + packed(data.replace(old, new, 1))


def test_our_geometry_is_that_of_a_link_by_penpa_itself():
    theirs = parameter(next(case["input"] for case in KNOWN_CASES if case["format"] == "penpa"), "p").split(
        "\n"
    )
    ours = parameter(LINK, "p").split("\n")
    assert ours[0].split(",")[:17] == theirs[0].split(",")[:17]
    assert [ours[line] for line in (1, 2, 4, 5)] == [theirs[line] for line in (1, 2, 4, 5)]


def test_the_id_and_the_solution_survive():
    puzzle, solution = lightup.Puzzle(PUZZLE.grid, id="zZ, <b>fizz</b>"), (".*...", "*2#.*", "...*2")
    link = FORMATS.write(puzzle, "penpa", solution)
    entry = FORMATS.read_one(link)
    assert (entry.puzzle, entry.solution) == (puzzle, solution)
    assert "<" not in parameter(link, "p")


@pytest.mark.parametrize(
    "text",
    [
        LINK.replace("+", " "),
        LINK.replace("#", "?"),
        LINK.rstrip("="),
        f"<{LINK}> enjoy",
        LINK.replace("&", "&amp;"),
        quote(LINK, safe=":/#&="),
    ],
    ids=range(6),
)
def test_mangled_links(text):
    assert readings(lightup, text) == [PUZZLE.grid]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-30], "cut off"),
        (altered('"line":{}', '"line":{"20,21":3}'), "draws a 'line'"),
        (altered('"30":4', '"30":2'), "r2c2 is coloured"),
        (altered('"30":4,', ""), "r2c2 holds '2', but it is not a block"),
        (altered('"30":["2"', '"30":["7"'), "a number is 0 to 4"),
        (altered('"31":4', '"300":4'), "outside the cells"),
        (altered("[20,1,", "[21,"), "not a full rectangle"),
        (altered("square,5,3", "square,99999,99999"), "limit"),
        (altered("[0,0,0,0]", "[" * 100_000), "damaged"),
        (
            "#m=solve&p=" + packed(parameter(LINK, "p").replace('["akari"]', '["nurikabe"]')),
            "type 'nurikabe'",
        ),
        (
            "#m=solve&p=" + base64.b64encode(zlib.compress(b" " * 2 * MAX_INFLATED, wbits=-15)).decode(),
            "inflates past",
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_no_plain_akari_is_refused(text, cause):
    [error] = readings(lightup, text)
    assert cause in error


@pytest.mark.parametrize(
    ("old", "new", "cause"), [(",,OFF", ",No two in a row,OFF", "rules"), ("38,0,1,1", "38,90,1,1", "turned")]
)
def test_rules_text_and_turned_boards_are_warned_of(old, new, cause):
    with pytest.warns(InputWarning, match=cause):
        assert lightup.parse(altered(old, new)) == PUZZLE


def test_links_are_as_penpa_needs_them():
    assert parameter(LINK, "p").split("\n")[17] == '["akari"]'
    assert lightup.dumps(lightup.parse("*1."), format="penpa").endswith("&l=solvedup")
    with pytest.raises(BadInputError, match="at most 100 cells a side"):
        lightup.dumps(lightup.Puzzle.blank(101, 2), format="penpa")
