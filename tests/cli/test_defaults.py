"""With no option given, nothing is wrong, lost or laid open."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from lampline import BadInputError, InputWarning, lightup, meander
from support.command import COMMAND, lampline

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}


@pytest.mark.parametrize("command", ["meander generate --no-doubles", "simpleloop generate"])
def test_generated_text_keeps_its_rules(command):
    order = [*command.split(), "--size", 6, "--count", 4, "--seed", 1]
    read_back = lampline("meander", "solve", "--json", stdin=lampline(*order).out).records
    made = lampline(*order, "--json").records
    assert [(one["status"], one["doubles"]) for one in read_back] == [("unique", False)] * 4
    assert [one["grid"] for one in read_back] == [one["grid"] for one in made]


@pytest.mark.parametrize("format", ["matrix", "flat", "box"])
def test_each_typed_form_holds_the_rule_and_a_solution_does_not(format):
    puzzle = meander.Puzzle([[0, 6], [0, 0]], doubles=False)
    text = meander.dumps(puzzle, format=format)
    assert meander.parse(text) == meander.parse(str(puzzle)) == puzzle
    assert "doubles" not in lampline("meander", "solve", stdin=text).out


@pytest.mark.parametrize("line", ["No Doubles", "no doubles,", '"no doubles";', "Title here\nno-doubles\n"])
def test_the_rule_reads_as_people_save_it(line):
    assert not meander.parse(f"{line}\r\n0,6\r\n0,0").doubles


def test_the_rule_holds_for_the_next_grid_alone():
    text = "0 0\n0 0\nno doubles\n0 6\n0 0\n\n5 0\n0 0\n"
    records = lampline("meander", "convert", "--json", stdin=text).records
    assert [record["doubles"] for record in records] == [True, False, True]


def test_the_rule_is_never_passed_over():
    with pytest.raises(BadInputError, match="belongs to a meander"):
        lightup.parse("no doubles\n..\n.#")
    with pytest.raises(BadInputError, match='"doubles": false'):
        meander.parse('no doubles\n{"grid": [[0, 0], [0, 0]]}')


@pytest.mark.parametrize(
    "command",
    [
        "lightup draw {} -o {}",
        "meander draw --size 20 --photo {} -o {}",
        "meander draw --size 20 --image {} -o {}",
    ],
)
def test_a_picture_is_not_replaced_by_its_own_drawing(tmp_path, command):
    before = lightup.draw(lightup.parse("1..../..3../....0")).png()
    (file := tmp_path / "a.png").write_bytes(before)
    (link := tmp_path / "b.png").symlink_to(file)
    run = lampline(*command.format(file, link).split())
    assert (run.status, file.read_bytes()) == (2, before)
    assert "is an input" in run.err


def test_a_book_does_not_replace_its_puzzles(tmp_path):
    (file := tmp_path / "a.html").write_text(".#.")
    assert lampline("book", file, "-o", file).status == 2
    assert file.read_text() == ".#."


def test_a_closed_pipe_hides_no_wrong_answer(tmp_path):
    (file := tmp_path / "wrong.jsonl").write_text('{"grid": [".#."], "solution": ["*#."]}\n' * 20_000)
    with subprocess.Popen([*COMMAND, "lightup", "check", file], **PIPES) as check:
        check.stdout.readline()
        check.stdout.close()
        assert check.wait() == 1


@pytest.mark.parametrize("command", ["count", "count --jobs 2", "draw --json -o {}/{{n}}.svg"])
def test_no_answer_waits_for_the_next_puzzle(tmp_path, command):
    arguments = [*COMMAND, "lightup", *command.format(tmp_path).split()]
    with ThreadPoolExecutor(1) as reader, subprocess.Popen(arguments, **PIPES) as process:
        for _ in range(3):
            process.stdin.write(b'{"grid": [".#."]}\n')
            process.stdin.flush()
            try:
                assert reader.submit(process.stdout.readline).result(60)
            except TimeoutError:
                process.kill()
                raise


def test_a_record_keeps_its_own_keys_and_loses_earlier_findings():
    own = {"split": "test", "source": {"page": 7, "by": "é"}}
    text = json.dumps({"grid": [".#."], **own}) + "\n" + json.dumps({"grid": ["?"], **own})
    for verb in (
        "solve",
        "analyze",
        "count",
        "sample",
        "explain",
        "hint",
        "check",
        "draw",
        "grade",
        "convert",
    ):
        text = lampline("lightup", verb, "--json", stdin=text).out
    good, bad = map(json.loads, text.splitlines())
    assert good.keys() == {"kind", "grid", "solution", "grade", "score", *own}
    assert own.items() <= good.items()
    assert own.items() <= bad.items()


def test_a_doubtful_reading_stays_in_the_record():
    first = lampline("lightup", "convert", "https://puzz.link/p?akari/5/3/l2.", "--json")
    [record] = lampline("lightup", "solve", "--json", stdin=first.out).records
    assert ["ends 7 cells early" in warning for warning in record["warnings"]] == [True]


def test_convert_says_once_what_it_leaves_out():
    records = '{"id": "a", "grid": ["*#."], "solution": ["*#*"]}\n' * 3
    run = lampline("lightup", "convert", "--to", "puzzlink", stdin=records)
    assert run.err == "lampline: puzzlink leaves out the marks, id and solution; json keeps everything\n"
    assert not lampline("lightup", "convert", "--to", "penpa", stdin=records).err


def test_lines_that_marks_cannot_hold_get_a_warning():
    with pytest.warns(InputWarning, match="left out"):
        meander.parse("pzprv3\nsimpleloop\n2\n2\n. .\n. .\n1\n0\n0 0")


def test_a_record_cannot_steer_the_terminal():
    run = lampline("lightup", "solve", stdin='{"error": "\\u001b[2J\\u009b", "line": 3}')
    assert run.err == "lampline: line 3: \\x1b[2J\\x9b\n"


def test_the_output_is_json_whatever_numbers_came_in():
    run = lampline(
        "lightup", "solve", "--json", stdin='{"id": "é", "grid": ["."], "score": 1e400, "x": [NaN]}'
    )
    record = json.loads(run.out, parse_constant=pytest.fail)
    assert (record["score"], record["x"]) == (None, [None])
