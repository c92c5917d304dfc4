"""Files as data frames, public solvers and data sets write them."""

import json
from pathlib import Path

import numpy as np
import pytest

from lampline import BadInputError, lightup, meander
from lampline.cli.output import spelled
from lampline.formats.entries import Entry
from lampline.genres import GENRES, read_any
from lampline.model.messages import worded
from support.reading import formats_of, readings, rows

CASES = [json.loads(line) for line in Path(__file__).with_name("inputs.jsonl").read_text().splitlines()]
BOARD = rows(".1./#../..2")
TILES = ((0, 0, 6), (0, -1, 0), (4, 0, 0))
LINK = "https://puzz.link/p?akari/5/3/l2.lc"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_known_cases(case):
    [entry] = GENRES[case["kind"]].formats.read(case["text"], legend=case.get("options", [None])[-1])
    if "refused" in case:
        assert case["refused"] in worded(entry.error, spelled)
    else:
        assert json.loads(json.dumps([entry.puzzle.grid, entry.solution])) == [
            case["grid"],
            case.get("solution"),
        ]


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2\n0,,1,\n1,#,,\n2,,,2",
        "row;A;B;C\n1;.;1;.\n2;#;.;.\n3;.;.;2",
        "Unnamed: 0,0,1,2\n0,.,1,.\n1,#,.,.\n2,.,.,2",
        '"","V1","V2","V3"\n"1",".","1","."\n"2","#",".","."\n"3",".",".","2"',
        "     0    1    2\n0  NaN  1.0  NaN\n1    #  NaN  NaN\n2  NaN  NaN  2.0\n\n[3 rows x 3 columns]",
        "A,B,C\n.,1,.\n#,.,.\n.,.,2",
        "c1\tc2\tc3\n.\t1\t.\n#\t.\t.\n.\t.\t2",
        "a .1.\nb #..\nc ..2",
        "  a b c\n3 . 1 .\n2 # . .\n1 . . 2",
        "# 0,1,2\n.,1,.\n#,.,.\n.,.,2",
        "|    | 0   | 1   | 2   |\n|---:|:----|:----|:----|\n|0|.|1|.|\n|1|#|.|.|\n|2|.|.|2|",
        "| | | |\n|--|--|--|\n| . | 1 | . |\n| # | . | . |\n| . | . | 2 |",
        "| left | middle | right |\n|---|---|---|\n| - | 1 | - |\n| # | - | - |\n| - | - | 2 |",
        "1 | 2 | 3\n--|---|--\n. | 1 | .\n# | . | .\n. | . | 2",
        "+--+--+--+\n|  | 1|  |\n+--+--+--+\n| #|  |  |\n+--+--+--+\n|  |  | 2|\n+--+--+--+",
        "array([['.', '1', '.'],\n       ['#', '.', '.'],\n       ['.', '.', '2']], dtype='<U1')",
        "[['.' '1' '.']\n ['#' '.' '.']\n ['.' '.' '2']]",
        'const grid = [\n  ".1.",  // top row\n  "#..",\n  "..2",\n];',
        ".1.  # top row\n#..  // then this\n..2",
        "# puzzle 12\n# 3x3\n#\n.1.\n#..\n..2",
        "# 1 = one\n// loop 3\n. 1 .\n# . .\n. . 2",
        "3\n3\n.1.\n#..\n..2",
        "3,3\n.,1,.\n#,.,.\n.,.,2",
        "3x3\n. 1 .\n# . .\n. . 2",
        "Puzzle 2\n3x3\n.1.\n#..\n..2",
        "3 3\n# the board\n.1.\n#..\n..2",
        "// From https://example.com/puzzles\n.1.\n#..\n..2\nGood luck\n\nPage 4 of 9",
        ".1.\n#..\n..2\n\nSource: https://example.com/puzzles",
    ],
)
def test_labels_sizes_comments_and_footers_are_no_part_of_the_board(text):
    [entry] = formats_of(lightup).read(text)
    assert entry == Entry(lightup.Puzzle(BOARD), format=entry.format, line=entry.line)


@pytest.mark.parametrize(
    "text",
    [
        "   0  1  2\n0  0  0  6\n1  0 -1  0\n2  4  0  0",
        ",0,1,2\n0,,,6.0\n1,,-1.0,\n2,4.0,,",
        "[[ 0.  0.  6.]\n [ 0. -1.  0.]\n [ 4.  0.  0.]]",
        "grid = np.array([[0, 0, 6], [0, -1, 0], [4, 0, 0]], dtype=np.int8)",
        "[[np.int64(0), 0, 6], [0, np.int64(-1), 0], [4, 0, 0]]",
        "3\n0 0 6\n0 -1 0\n4 0 0",
    ],
)
def test_tables_of_tiles(text):
    [entry] = formats_of(meander).read(text)
    assert (entry.puzzle.grid, entry.warnings) == (TILES, ())


@pytest.mark.parametrize(
    ("kind", "text", "grid", "warning"),
    [
        (lightup, "0,1,2\n.,1,.\n#,.,.\n.,.,2", BOARD, "first row, 0 1 2, is read as labels"),
        (lightup, "1,.,1,.\n2,#,.,.\n3,.,.,2", BOARD, "first column, 1 2 3, is read as labels"),
        (lightup, "0,1\n.,.", rows("01/.."), "read as part of the board"),
        (lightup, "4 .\n3 #\n2 .\n1 .", rows("4./3#/2./1."), "4 3 2 1, is read as part of the board"),
        (lightup, "0 0 2\n0 1 0", rows("002/010"), "no white cell"),
        (lightup, "ooo\no0o\nooo", rows("***/*0*/***"), "white=o"),
        (meander, "3 2\n0 0\n0 0\n0 0", ((3, 2), *[(0, 0)] * 3), "if it is the size"),
    ],
)
def test_what_could_be_a_header_or_a_row_is_warned_of(kind, text, grid, warning):
    [entry] = formats_of(kind).read(text)
    assert entry.puzzle.grid == grid
    assert warning in entry.warnings[0]


@pytest.mark.parametrize("text", [".1. top row\n#..\n..2", ". 1 .\n# . .\n. . 2 is the last row here"])
def test_a_row_with_words_after_it_is_never_dropped(text):
    [error] = readings(lightup, text)
    assert "holds" in error


def test_an_array_of_codes_is_parsed_with_a_legend():
    assert (
        lightup.parse(np.array([[9, 1, 9], [-1, 9, 9], [9, 9, 2.0]]), legend="white=9 block=-1").grid == BOARD
    )
    assert meander.parse(np.eye(2, dtype=int), legend="hole=1").grid == ((-1, 0), (0, -1))


def test_a_simple_loop_of_mostly_holes_is_warned_of():
    [entry] = GENRES["simpleloop"].formats.read("1 1 1\n1 0 1\n1 1 1")
    assert "hole=0 unknown=1" in entry.warnings[0]


def test_a_comment_parts_two_grids_with_a_warning_if_they_may_be_one():
    assert [e.warnings for e in formats_of(lightup).read("# one\n..\n.1\n# two\n#.\n..")] == [(), ()]
    assert "same grid" in list(formats_of(lightup).read("....\n....\n# middle\n.1..\n...."))[1].warnings[0]


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("E1E\nWEE\nEE2", "white=E block=W"),
        ("empty,1,empty\nwall,empty,empty\nempty,empty,2", "white=empty block=wall"),
        ("-2 1 -2\n-1 -2 -2\n-2 -2 2", "white=-2 block=-1"),
        ("0 1 0\n9 0 0\n0 0 2", "white=0 block=9"),
        ("\u2b1c\ufe0f1\u2b1c\n\u2b1b\u2b1c\u2b1c\n\u2b1c\u2b1c2", "white=\u2b1c block=\u2b1b"),
    ],
)
def test_the_refusal_offers_the_legend_that_reads_the_grid(text, legend):
    assert lightup.parse(text, legend=legend).grid == BOARD
    [error] = readings(lightup, text)
    assert f"--legend '{legend}'" in worded(error, spelled)


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("*1o\n.**\n**2", "white=*,o block=."),
        (" 1\n#\n  2", "white=space"),
        ("[6, 1, 6]\n[5, 6, 6]\n[6, 6, 2]", "white=6 block=5"),
        ("w1w\nbww\nww2", "white=w"),
        ("W B1 W\nB W W\nW W B2", "white=W 1=B1 2=B2"),
        ('{"grid": [[-2, 1, -2], [-1, -2, -2], [-2, -2, 2]]}', "white=-2 block=-1"),
    ],
)
def test_a_legend_wins_over_the_usual_symbols(text, legend):
    assert lightup.parse(text, legend=legend).grid == BOARD


@pytest.mark.parametrize("legend", ["", "W", "hole=1", "white=", "white=W block=W", 7])
def test_a_bad_legend_is_refused(legend):
    with pytest.raises(BadInputError, match="legend"):
        lightup.parse("..", legend=legend)


@pytest.mark.parametrize(
    "text",
    [
        "import sys\n\ndef main():\n    print(1)\n\n\nif x:\n    y = 2\n",
        "(1,1,2) a\n\n(3,0,x) b\n\n(3,3,2) c",
        '{"x": 1, "y": 2}\n{"x": 2, "y": 2}\n',
        "{1, 2, 3},\n{4, 5, 6},\n",
        '<?xml version="1.0"?>\n<svg>\n\n<g/>\n</svg>',
        "some words\n" * 100,
    ],
    ids=range(6),
)
def test_a_foreign_file_gets_one_refusal(text):
    [error] = readings(lightup, text)
    assert isinstance(error, str)


def test_errors_before_the_first_puzzle_are_all_given():
    assert [isinstance(found, str) for found in readings(lightup, ".q\n..\n\n.z\n..\n\n..\n..")] == [
        True,
        True,
        False,
    ]


def test_a_record_is_read_from_the_one_puzzle_that_it_links_to():
    record = {"id": 7, "home": "https://example.com/a", "at": "12:30", "more": [{"url": LINK}, "5x3:f2Bf2"]}
    assert lightup.parse(json.dumps(record)) == lightup.Puzzle(lightup.parse(LINK).grid, id=7)
    assert "several puzzles" in readings(lightup, json.dumps(record | {"other": "2x2:d"}))[0]
    assert "type 'akari'" in readings(meander, json.dumps({"url": LINK}))[0]


def test_a_chat_s_time_is_no_game_id():
    assert readings(lightup, "[10:15:40] try 2x2:a1b") == [rows(".1/..")]


def test_in_tathams_copy_a_cross_is_a_mark_and_a_dot_is_lit():
    assert readings(lightup, "+-+-+-+\n|L|.|#|\n+-+-+-+\n|.|x| |\n+-+-+-+") == [rows("*.#/.+.")]
    assert "cut off" in readings(lightup, "+-+-+\n| | |\n+-+-+\n| | |")[0]


def legup(cells, board='size="2"', name="LightUp"):
    return f'<Legup><puzzle name="{name}"><board {board}><cells>{cells}</cells></board></puzzle></Legup>'


def test_legup_files_keep_their_marks_and_follow_each_other():
    text = '<?xml version="1.0"?>\n' + legup('<cell value="-4" x="1" y="0"/><cell value="-3" x="0" y="1"/>')
    assert readings(lightup, f"{text}\n{text}") == [rows(".*/+.")] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE Legup [<!ENTITY a "1">]>' + legup("&a;"), "entities"),
        (legup("", 'size="99999"'), "limit"),
        (legup("", name="Nurikabe"), "type 'Nurikabe'"),
        (legup('<cell value="1" x="2" y="0"/>'), "off the 2x2 board"),
        (legup('<cell value="5" x="0" y="0"/>'), "-4 to 4"),
        (legup('<cell value="1" x="0" y="0"/><cell value="2" x="0" y="0"/>'), "two values"),
        (legup("<a>" * 5000), "nested"),
        (legup("")[:-9], "damaged"),
    ],
    ids=lambda value: value[-12:],
)
def test_bad_legup_files(text, cause):
    [error] = readings(lightup, text)
    assert cause in error


@pytest.mark.parametrize("text", ["lol", "...", "2024"])
def test_a_word_that_happens_to_be_a_board_is_warned_of(text):
    [entry] = read_any(text, prefer="meander")
    assert "just a word" in entry.warnings[0]


def test_arrays_and_their_numbers_become_python_s_own():
    for grid in np.array(TILES, np.int8), np.array(TILES, float), [list(row) for row in np.array(TILES)]:
        assert json.dumps(meander.Puzzle(grid, id=np.int64(3)).record()) == json.dumps(
            meander.Puzzle(TILES, id=3).record()
        )
    for grid in np.array(BOARD), np.array(list(map(list, BOARD))), list(np.array(BOARD)):
        assert repr(lightup.Puzzle(grid)) == repr(lightup.Puzzle(BOARD))
    assert lightup.parse("..#1..", width=np.int64(3)).width == lightup.Puzzle.blank(*np.array([3, 2])).width
    with pytest.raises(BadInputError, match=r"r1c2 holds 0\.5"):
        meander.Puzzle(np.array([[0, 0.5]]))


@pytest.mark.parametrize("kind", [lightup, meander])
def test_a_notebook_shows_a_puzzle_unless_it_is_huge(kind):
    puzzle = kind.Puzzle.blank(4, 2)
    assert puzzle._repr_svg_() == kind.draw(puzzle).svg()
    assert kind.Puzzle.blank(1000, 1000)._repr_svg_() is None
