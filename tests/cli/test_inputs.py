import json
import subprocess
import sys

import pytest

from lampline import lightup, meander
from support.command import COMMAND, lampline
from support.reading import formats_of


def converted(*arguments, kind="lightup", **settings):
    return lampline(kind, "convert", "--to", "json", *arguments, **settings)


def test_a_puzzle_is_text_a_file_or_standard_input(tmp_path):
    (path := tmp_path / "board.txt").write_text("-#\n--\n", encoding="utf-16")
    for run in (
        converted("--", "-#/--"),
        converted(path),
        converted("-", stdin="-#/--"),
        converted(stdin="-#/--"),
    ):
        assert run.records == [{"kind": "lightup", "grid": [".#", ".."]}]


def test_a_file_wins_over_text_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1.1").write_text("##")
    assert converted("1.1").records[0]["grid"] == ["##"]
    assert converted("../..").records[0]["grid"] == ["..", ".."]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        ([""], "empty"),
        (["..", "--size", "2"], "not both"),
        (["..", "--from", "box"], "--from takes one of text"),
    ],
)
def test_bad_arguments_get_one_line(arguments, cause):
    run = converted(*arguments)
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert cause in run.err


def test_options_reach_the_reader():
    assert converted("--size", "2x1", "--no-doubles", kind="meander").records == [
        {"kind": "meander", "grid": [[0, 0]], "doubles": False}
    ]
    assert converted("1 2", "--from", "text", "--width", 1).records[0]["grid"] == ["1", "2"]
    assert converted("--no-doubles", kind="meander", stdin='{"grid": [[7]], "doubles": true}').status == 2


@pytest.mark.parametrize("kind", [lightup, meander])
def test_the_help_lists_the_table_of_formats(kind):
    text = "".join(lampline(kind.Puzzle.kind, "convert", "--help").out.split())
    assert ",".join(formats_of(kind).readable) in text
    assert ",".join(formats_of(kind).writable) in text


def test_a_line_is_answered_before_the_next_arrives():
    command = [*COMMAND, "lightup", "convert", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for line in "[1, 2]", "2x2:d", '{"grid": ["..", ".."]}':
            print(line, file=process.stdin, flush=True)
            assert len(json.loads(process.stdout.readline())["grid"]) == 2


def test_row_masks_load_no_other_format():
    script = "import sys; from lampline import lightup; lightup.parse('[1, 2]'); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert [name for name in modules if "lightup.formats." in name] == ["lampline.lightup.formats.masks"]
