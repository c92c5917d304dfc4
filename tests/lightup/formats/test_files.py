"""pzprv3, Janko and Tatham's files, beyond the known cases."""

import pytest

from lampline import lightup
from support.reading import KNOWN_CASES, readings, rows

PZPR = "pzprv3\nlightup\n1\n3\n# + 2 \n"
SAVED = next(case["input"] for case in KNOWN_CASES if case["format"] == "tatham-sav")


@pytest.mark.parametrize(
    "trailer",
    [
        "",
        "\n",
        '\ninfo:{\n "a": 1\n}\n',
        "history:{\n}\n",
        "TrialData(1)\n. . 2\n",
        "http://pzv.jp/p.html?x\n",
    ],
)
def test_pzprv3_files_follow_each_other_whatever_their_trailers(trailer):
    assert readings(lightup, (PZPR + trailer) * 2) == [rows("*+2")] * 2


def test_save_files_follow_each_other():
    assert readings(lightup, SAVED * 2) == [rows("...../.2#../....2")] * 2


def test_a_janko_title_is_the_id():
    assert (
        lightup.parse("[begin]\ntitle Two lamps\nsize 1\n[problem]\n-\n[moves]\nz;\n[end]").id == "Two lamps"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("v:\n" + PZPR, "variant rules"),
        (PZPR + ". . .\n. . .", "header says 1 row"),
        ("pzprv3\nlightup\n999999999\n999999999\n", "limit"),
        ("begin\npuzzle sudoku\nsize 1\nproblem\n-\nend", "type 'sudoku'"),
        ("begin\nproblem\n- -", "cut off"),
        (SAVED.replace("DESC    :5", "DESC    :4"), "damaged at its line 6"),
        (SAVED.replace("VERSION :1:1", "VERSION :1:2"), "version"),
        ("99999x99999:a", "limit"),
        ("2x2:" + "z" * 200_000, "limit"),
        ("f2Bf2", "width="),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    [error] = readings(lightup, text)
    assert cause in error


@pytest.mark.parametrize(
    ("format", "kept"),
    [
        ("text", "*+2"),
        ("json", "*+2"),
        ("pzprv3", "*+2"),
        ("penpa", "*+2"),
        ("janko", "*.2"),
        ("puzzlink", "..2"),
    ],
)
def test_marks_are_kept_where_they_can_be(format, kept):
    assert readings(lightup, lightup.dumps(lightup.parse("*+2"), format=format)) == [(kept,)]
