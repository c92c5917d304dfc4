import os
import pty
import subprocess

from lampline import lightup
from support.command import COMMAND, json_lines, lampline


def test_explain_prints_numbered_steps_with_their_chains():
    lines = lampline("lightup", "explain", "#../.../1..").out.splitlines()
    assert lines[0].startswith("1. tight-diagonal (medium): The 1 on r3c1")
    assert lines[2].strip() == "Suppose that r1c3 holds a bulb."
    assert lines[-1].startswith("Nothing more is forced")


def test_a_hint_is_a_line_in_a_pipe_and_short_pieces_in_a_terminal():
    arguments = "lightup", "hint", "....../..22../......"
    [piped] = lampline(*arguments).out.splitlines()
    screen, terminal = pty.openpty()
    subprocess.run([*COMMAND, *arguments], stdout=terminal, env=os.environ | {"COLUMNS": "70"}, check=True)
    os.close(terminal)
    with os.fdopen(screen, encoding="utf-8") as shown:
        heading, *pieces = iter(shown.readline, "\n")
        assert "draw --hint" in shown.readline()
    assert max(map(len, pieces)) <= 71
    assert f"{heading.strip()}: {' '.join(map(str.strip, pieces))}" == piped


def test_steps_as_json():
    steps = lampline("lightup", "explain", "--json", "#../.../1..").records[0]["steps"]
    assert list(steps[0]) == ["technique", "level", "text", "cells", "sets", "picture"]
    assert steps[0]["picture"] == [{"frames": [[2, 0]], "groups": [["A", [[1, 0], [2, 1]]]]}]
    *reasons, last = steps[1]["parts"]
    assert [list(part) for part in reasons] == [["text", "cells"]] * (len(steps[1]["picture"]) - 1)
    assert last["text"].endswith(last["conclusion"])
    assert steps[0]["sets"] == [[1, 1, "+"]]
    assert steps[1]["chain"][-1]["technique"] == "contradiction"
    record = lampline("meander", "explain", "--json", "0 6 0 0").records[0]
    assert record["solved"]
    assert [[0, 0], [0, 1], True] in record["steps"][0]["links"]


def test_hint_and_grade_go_on_past_a_puzzle_without_an_answer():
    puzzles = json_lines(map(lightup.parse, ["4./..", ".1./.*./...", ".3./..."]))
    hints, grades = (lampline("lightup", verb, "--json", stdin=puzzles) for verb in ("hint", "grade"))
    assert (hints.status, grades.status) == (1, 1)
    assert [record["mistakes"] for record in hints.records] == [None, [[1, 1]], []]
    assert [record.get("status") for record in grades.records] == ["none", "multiple", None]
    assert grades.records[2]["techniques"] == {"just-enough-room": 1, "lit-lane": 2}


def test_generated_puzzles_feed_grade_whatever_the_jobs(kind):
    name = kind.Puzzle.kind
    order = (name, "generate", "--size", "8x6", "--grade", "hard", "--count", 4, "--seed", 3)
    made = lampline(*order)
    assert lampline(*order, "--jobs", 2).out == made.out
    assert [line.split()[0] for line in lampline(name, "grade", stdin=made.out).out.splitlines()] == [
        "hard"
    ] * 4


def test_an_order_that_cannot_be_met():
    for order, status in ((("--size", 2), 3), (("--blocks", 100), 2)):
        run = lampline("lightup", "generate", *order)
        assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)
