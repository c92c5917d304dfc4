import pytest

from lampline import lightup, meander
from support.reading import formats_of, readings, rows

BOARD = rows("..#/.../1.*")


@pytest.mark.parametrize(
    "text",
    [
        "..#/.../1.*",
        "  . . X \n  - _ ~\n  1 . o\n\n",
        ".,.,b,\n.,.,.,\n1,.,L,",
        ";;#\n;;\n1;;*",
        "\t\t#\n\t\t\n1\t\t*",
        '"","","#"\n"","",""\n"1","","*"',
        ",,,,\n,.,.,#,\n,.,.,.,\n,1.0,.,*,\n,,,,",
        "\t..#\n\t...\n\t1.*\n\t",
        "sep=;\n.;.;#\n.;.;.\n1;.;*",
        "Sunday puzzle no. 12,,\n.,.,#\n.,.,.\n1,.,*",
        "# Exported: 2015-11-11\n# Source: Oslo\n. . #\n. . .\n1 . *",
        "No. 7\n\n```\n..#\n...\n1.*\n```",
        "| . | . | # |\n|---|---|---|\n| . | . | . |\n| 1 | . | * |",
        "['..#', '...', '1.*']",
        '[\n  "..#",\n  "...",\n  "1.*",\n]',
        "(('.', '.', '#'), ('.', '.', '.'), (1, None, '*'))",
        "['.', '.', '#']\n['.', '.', '.']\n['1', '.', '*']",
    ],
)
def test_spellings_of_one_board(text):
    assert readings(lightup, text) == [BOARD]


def test_empty_rows_of_a_sheet_are_white_where_no_white_is_spelled():
    assert readings(lightup, "\t\t\n\t#\t\n\t\t\n") == [rows(".../.#./...")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("...\n..\n...", "row 2 has 2 cells, but row 1 has 3"),
        ('".,.",.\n.,.,.', "r1c1 holds '.,.'"),
        (".5.", "r1c2 holds '5'"),
        ("..q\n...", "r1c3 holds 'q'"),
        ("..why\n.....", "r1c3 holds 'w'"),
        (". why .\n. . .", "r1c2 holds 'why'"),
        (".....\n.....\n..why", "r3c3 holds 'w'"),
        (".,#\n,\n.,.", "row 2 is empty"),
        ("[['.', '#'], ['.'", "brackets"),
        ("[" * 100_000, "brackets"),
        ("." * 4_000_001, "limit of 4,000,000 cells"),
        (". " * 4_000_001, "limit of 4,000,000 cells"),
        ("Sunday", "not a puzzle"),
        ("\n \n", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    [error] = readings(lightup, text)
    assert cause in error


def test_grids_stand_between_blank_lines_and_may_have_titles():
    entries = list(formats_of(lightup).read("First\n..\n.1\n\n\nSecond one\n#.\n..\n5x3:f2Bf2"))
    assert [(entry.line, entry.format, entry.warnings) for entry in entries] == [
        (2, "text", ()), (7, "text", ()), (9, "tatham", ()),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "text"), [(lightup, "..#\n\n...\n1.."), (meander, "5 0 0 6\n\n0 0 0 0\n4 0 0 3")]
)
def test_a_blank_line_inside_a_grid_is_warned_of(kind, text):
    assert "blank line" in list(formats_of(kind).read(text))[1].warnings[0]


def test_an_empty_row_below_a_title_is_warned_of_if_it_counts():
    assert "first row" in formats_of(lightup).read_one("Sunday,\n,\n,#").warnings[0]
    assert not formats_of(lightup).read_one("Sunday,\n,\n.,#").warnings


def test_a_row_of_missing_values_is_no_title():
    assert readings(meander, "None,6\n0,0") == [((0, 6), (0, 0))]
    assert readings(meander, "NaN,6\n0,0") == [((0, 6), (0, 0))]
    assert "r1c1 holds 'inf'" in readings(meander, "inf,6\n0,0")[0]


def test_width_folds_one_line_and_never_changes_a_grid():
    assert readings(lightup, "..#1..", width=3) == [rows("..#/1..")]
    assert readings(lightup, "..\n.#", width=3) == ["the grid's rows have 2 cells, so it cannot take width=3"]


@pytest.mark.parametrize(
    ("kind", "text", "grid"),
    [
        (
            lightup,
            "  0  1  2 3  4\n0             \n1    2  #     \n2            2",
            (".....", ".2#..", "....2"),
        ),
        (lightup, "   A  B  C  D\n0  #     1  #\n1     2  #  0\n2  1  #  #", ("#.1#", ".2#0", "1##.")),
        (meander, "  0  1 2  3\n0    6\n1         3", ((0, 6, 0, 0), (0, 0, 0, 3))),
    ],
)
def test_gaps_in_a_printed_data_frame_are_empty_cells(kind, text, grid):
    assert kind.parse(text).grid == grid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0  1  2 3  4\n0\n1    2  #\n2            2", "gaps could be anywhere.*to_csv"),
        ("  0  1  ... 38 39\n0 #  #  ...  #  #\n1 #  #  ...  #  #", "dots in place.*to_csv"),
        ("  1 2 3\n1 . # .\n2 . .\n3 . . 1", "row . has"),
    ],
)
def test_a_data_frame_that_lost_cells_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        lightup.parse(text)
