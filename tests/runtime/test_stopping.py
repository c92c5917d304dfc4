"""Limits and Ctrl-C end each kind of engine, through the command and on the real clock."""

import json

import pytest

from lampline import lightup, meander
from support.command import interrupt, json_lines, lampline, let_work, started
from support.makers import lattice, loose_puzzle

HOPELESS = {
    "sat": ("lightup solve", lambda: lattice(100, 5)),
    "fewest": ("lightup solve --fewest", lambda: lightup.Puzzle.blank(30, 30).edited([(15, 15, "#")])),
    "most": ("lightup solve --most", lambda: loose_puzzle(lightup, 200, clues=0)),
    "frontier": ("lightup count", lambda: loose_puzzle(lightup, 50, clues=0)),
    "dense": ("meander count", lambda: meander.Puzzle.blank(16, 400)),
}
"""A command for each engine, with a board that it will not finish."""


@pytest.mark.parametrize("engine", HOPELESS)
def test_a_time_limit_ends_the_work(engine):
    command, board = HOPELESS[engine]
    run = lampline(*command.split(), "--json", "--time-limit", 0.5, stdin=json_lines([board()]))
    assert run.status == 3 and "time limit" in run.records[0]["limit"]


def test_a_memory_limit_ends_the_work():
    command, board = HOPELESS["frontier"]
    run = lampline(*command.split(), "--json", "--memory-limit", "60M", stdin=json_lines([board()]))
    assert run.status == 3 and "memory limit" in run.records[0]["limit"]


@pytest.mark.parametrize(("engine", "jobs"), [("dense", 1), ("frontier", 2)])
def test_ctrl_c_ends_the_kernel(engine, jobs):
    command, board = HOPELESS[engine]
    tiny = lightup.Puzzle(["."]) if "lightup" in command else meander.Puzzle.blank(2, 2)
    with started(*command.split(), "--json", "--jobs", jobs) as process:
        process.stdin.write(json_lines([tiny, board()]))
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["count"] in (1, "1")
        let_work(process)
        interrupt(process)
        assert (process.wait(), process.stderr.read()) == (130, "")
