import io
import json
import subprocess
import sys

import pytest

from lampline import lightup, meander
from lampline.cli.inputs import argument_bytes
from lampline.cli.main import run as run_command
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
        (["C:\\x.txt"], "C:\\x.txt: no such file"),
        (["d:/week/monday"], "no such file"),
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


def test_check_reads_its_answer_with_the_legend_and_its_puzzle_from_a_field():
    options = "--legend", "white=W", "--field", "task"
    assert lampline("lightup", "check", "-", "*2/W*", *options, stdin='{"task": "W2/WW"}').out == "Correct.\n"


def test_check_says_when_it_has_no_answer():
    run = lampline("lightup", "check", "--json", stdin='{"grid": [".#"], "answer": [[0, 0]]}')
    assert (run.status, run.records[0]["ok"]) == (1, False)
    assert "no answer was found" in run.err
    assert "'answer', rename it to 'solution'" in run.records[0]["warnings"][0]
    assert "no answer was found" in lampline("meander", "check", "0 6 0 0").err
    assert lampline("meander", "check", "5 6 4 4").err == ""


@pytest.mark.parametrize(("platform", "keys"), [("linux", "Ctrl-D"), ("win32", "Ctrl-Z and Enter")])
def test_the_prompt_names_the_keys_that_end_the_input(platform, keys, monkeypatch, capsys):
    keyboard = io.TextIOWrapper(io.BytesIO(b".."))
    keyboard.isatty = lambda: True
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", keyboard)
        patch.setattr(sys, "platform", platform)
        assert argument_bytes("-") == b".."
    assert keys in capsys.readouterr().err


@pytest.mark.parametrize(
    ("verb", "tally"),
    [
        ("solve", "1 with one solution, 2 with several solutions, 1 with no solution, 1 refused"),
        ("list", "3 answered, 1 with no solution, 1 refused"),
        ("check", "4 wrong, 1 refused"),
    ],
)
def test_a_batch_on_a_terminal_ends_with_a_tally(verb, tally, monkeypatch, capsys):
    batch = "\n\n".join([".2/#.", "../..", ".4/..", ".q", "." * 12])
    assert "5 puzzles" not in lampline("lightup", verb, batch).err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run_command(["lightup", verb, batch])
    assert capsys.readouterr().err.endswith(f"5 puzzles: {tally}; 1 read with a warning\n")
    run_command(["lightup", verb, ".2/#."])
    assert "puzzle:" not in capsys.readouterr().err
