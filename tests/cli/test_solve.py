"""`solve` and `check`, and the batch runner that all verbs share."""

import json

import pytest

from lampline import lightup, meander
from support.command import interrupt, json_lines, lampline, let_work, started
from support.makers import lattice, loose_puzzle, small_puzzles


@pytest.mark.parametrize(
    ("arguments", "status", "out", "remark"),
    [
        (["lightup", "solve", "--first", "[1,5,9,13,17]"], 0, "[2, 8, 4, 16, 4]", "not the only"),
        (["akari", "solve", ".#."], 0, "*#*", ""),
        (["lightup", "solve", "--any", "--size", "1"], 0, "*", ""),
        (["lightup", "solve", "4./.."], 1, "No Output.", ""),
        (["lightup", "check", "[1,5,9,13,17]", "[16, 8, 2, 0, 8]"], 0, "Correct.", ""),
        (["lightup", "check", "*.*"], 1, "bulbs-meet: The bulbs on r1c1 and r1c3 light each other.", ""),
        (["meander", "solve", "0 6 0 0"], 0, "5 6 4 3", ""),
        (["meander", "solve", "0 6\n0 0"], 0, "5 6\n4 3", ""),
        (["meander", "solve", "--size", "5", "--no-doubles"], 1, "No Output.", ""),
        (["meander", "check", "0 6 0 0", "5 6 4 3"], 0, "Correct.", ""),
    ],
)
def test_answers(arguments, status, out, remark):
    run = lampline(*arguments)
    assert (run.status, run.out.strip()) == (status, out)
    assert remark in run.err if remark else not run.err


@pytest.mark.parametrize(
    ("arguments", "place"),
    [
        (["lightup", "solve", ".../../..."], "row 2"),
        (["lightup", "solve", ".5."], "r1c2"),
        (["lightup", "solve", "[1,5,9,13,32]"], "row 5"),
        (["lightup", "solve", "--size", "2001x2000"], "4,000,000"),
        (["lightup", "solve", ".", "--time-limit", "soon"], "--time-limit"),
        (["lightup", "solve", ".", "--memory-limit", "lots"], "--memory-limit"),
        (["lightup", "solve", ".", "--jobs", "0"], "--jobs"),
        (["meander", "solve", "0 9 0 0"], "r1c2"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_place(arguments, place):
    run = lampline(*arguments)
    assert (run.status, run.out, len(run.err.splitlines())) == (2, "", 1)
    assert place in run.err


def test_one_verb_feeds_the_next_and_a_bad_record_is_passed_along():
    records = '{"id": "a", "grid": [".#."]}\n{"id": "b", "grid": [".7"]}\n{"grid": ["..", ".."]}\n'
    solved = lampline("lightup", "solve", "--json", stdin=records)
    assert solved.records[0] == {
        "kind": "lightup",
        "id": "a",
        "grid": [".#."],
        "status": "unique",
        "solution": ["*#*"],
    }
    checked = lampline("lightup", "check", "--json", stdin=solved.out)
    assert [record.get("ok") for record in checked.records] == [True, None, True]
    assert checked.records[1] == solved.records[1]
    assert (solved.status, checked.status, solved.records[1]["line"], solved.records[1]["id"]) == (
        2,
        2,
        2,
        "b",
    )


def test_output_does_not_depend_on_jobs():
    puzzles = json_lines(small_puzzles(meander, 600))
    alone, shared = (lampline("meander", "solve", "--json", "--jobs", jobs, stdin=puzzles) for jobs in (1, 2))
    assert alone == shared
    assert len(alone.records) == 600


def test_a_limit_gives_unknown_and_the_batch_goes_on(clock):
    clock.tick = 0.02
    puzzles = json_lines([lattice(100, 5), lightup.Puzzle(["."])])
    run = lampline("lightup", "solve", "--json", "--time-limit", 0.3, stdin=puzzles)
    assert [(record["status"], record["solution"]) for record in run.records] == [
        ("unknown", None),
        ("unique", ["*"]),
    ]
    assert run.status == 3


@pytest.mark.parametrize(
    ("arguments", "hard"),
    [
        (["solve"], lattice(100, 5)),
        (["solve", "--fewest"], loose_puzzle(lightup, 200, clues=0)),
        (["count"], loose_puzzle(lightup, 50, clues=0)),
    ],
    ids=["sat", "maxsat", "kernel"],
)
def test_answers_stream_and_ctrl_c_ends_a_search(arguments, hard):
    with started("lightup", *arguments, "--json") as process:
        process.stdin.write(json_lines([lightup.Puzzle(["."]), hard]))
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["grid"] == ["."]
        let_work(process)
        interrupt(process)
        process.stdout.read()  # The best solution so far is more than a pipe holds on Windows.
        assert (process.wait(60), process.stderr.read()) == (130, "")
