import pytest

from lampline import AmbiguousInputError, BadInputError, lightup, meander
from lampline.meander.formats import FORMATS
from support.reading import readings

SIMPLE_LOOP = "https://puzz.link/p?simpleloop/5/5/sg020"


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("0 6 -1 0", "flat"),
        ("06#0", "flat"),
        ("[0, 6, -1, 0]", "flat"),
        ("0 6\nx .", "matrix"),
        ("06/-10", "matrix"),
        (",6\n-1,", "matrix"),
        ("0 6; -1 0", "matrix"),
        ("[[ 0  6]\n [-1  0]]", "matrix"),
        ("[0, 6]\n[-1, 0]", "matrix"),
        ("0.0\t6.0\n\u22121\t0", "matrix"),
        ("·┐\n#·", "box"),
        (". ╮\nx .", "box"),
    ],
)
def test_spellings(text, format):
    entry = FORMATS.read_one(text)
    assert (entry.puzzle.grid, entry.format) == (((0, 6), (-1, 0)), format)


def test_the_box_form_has_a_character_for_each_tile():
    assert meander.dumps(meander.Puzzle([list(range(-1, 9))]), format="box") == "#·─│┘└┌┐\u2571╲"


def test_a_flat_list_that_is_no_square_needs_a_width():
    with pytest.raises(AmbiguousInputError, match="width="):
        meander.parse("0 0 0 0 0 6")
    assert meander.parse("0 0 0 0 0 6", width=3).grid == ((0, 0, 0), (0, 0, 6))


def test_lines_are_rows_unless_flat_is_asked_for():
    assert readings(meander, "0 6 0 0\n5 0 0 0") == [((0, 6, 0, 0), (5, 0, 0, 0))]
    assert readings(meander, "0 6 0 0\n5 0 0 0", format="flat") == [((0, 6), (0, 0)), ((5, 0), (0, 0))]


def test_simple_loop():
    puzzle = meander.parse(SIMPLE_LOOP)
    assert (puzzle.cells_with([-1]), puzzle.doubles) == ([(0, 0), (0, 1), (0, 2), (1, 0), (3, 3)], False)
    assert meander.dumps(puzzle, format="puzzlink") == SIMPLE_LOOP
    assert meander.parse(meander.dumps(puzzle)) == puzzle
    assert meander.dumps(meander.Puzzle.blank(4, 2, doubles=False), format="puzzlink").endswith(
        "simpleloop/4/2/00"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 9 0 0", "r1c2 holds '9'"),
        ("0 6\n0 10", "r2c2 holds '10'"),
        ("# #\n# #", "all holes"),
        ("[]", "no cell"),
        (SIMPLE_LOOP + "0", "more cells"),
        ("simpleloop/2/2/1", "more cells"),
        ("simpleloop/2/2/w", "character 1"),
        ("akari/5/3/l2.lc", "type 'akari'"),
        ("pzprv3\nlightup\n1\n1\n.", "type 'lightup'"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        meander.parse(text)


@pytest.mark.parametrize(
    ("text", "doubles", "format", "cause"),
    [
        ("0 6 0 0", False, "puzzlink", "tile on r1c2"),
        ("0 0 0 0", True, "puzzlink", "doubles=False"),
        ("0 0 0 0", True, "janko", "doubles=False"),
    ],
)
def test_writing_never_loses_a_tile_or_doubles(text, doubles, format, cause):
    with pytest.raises(BadInputError, match=cause):
        meander.dumps(meander.parse(text, doubles=doubles), format=format)


@pytest.mark.parametrize("format", [name for name in FORMATS.writable if name in FORMATS.readable])
def test_an_answer_is_read_back_from_the_form_of_its_puzzle(format):
    puzzle, solution = (
        meander.Puzzle.blank(3, 2, doubles=format not in ("puzzlink", "janko", "pzprv3", "penpa")),
        ((5, 1, 6), (4, 1, 3)),
    )
    entry = FORMATS.read_one(meander.dumps(puzzle, format=format), width=3)
    assert FORMATS.read_answer(entry.puzzle, FORMATS.write_answer(entry, solution)) == solution
    with pytest.raises(BadInputError, match="is 2x2, but the board is 3x2"):
        FORMATS.read_answer(entry.puzzle, "5 6\n4 3")


@pytest.mark.parametrize("format", ["pzprv3", "penpa"])
def test_a_players_lines_are_marks(format):
    puzzle = meander.parse("simpleloop/3/3/10").marked([[5, 1, 0], [0, 0, 0], [0, 0, 3]])
    assert meander.parse(meander.dumps(puzzle, format=format)).position == puzzle.position


def test_a_penpa_link_keeps_its_solution_and_is_no_akari():
    puzzle = meander.parse("simpleloop/3/3/10")
    link = FORMATS.write(puzzle, "penpa", solution := meander.solve(puzzle).solution)
    assert FORMATS.read_one(link).solution == solution
    assert "type 'simple loop'" in readings(lightup, link)[0]
    assert "type 'akari'" in readings(meander, lightup.dumps(lightup.parse(".#"), format="penpa"))[0]


@pytest.mark.parametrize(("text", "legend"), [("5 1 6/4 1 3", "hole=1"), ("5 h 6/4 h 3", "hole=1 1=h")])
def test_a_legend_for_holes_takes_no_tile_from_an_answer(text, legend):
    assert FORMATS.read_answer(meander.Puzzle.blank(3, 2), text, legend) == ((5, 1, 6), (4, 1, 3))
