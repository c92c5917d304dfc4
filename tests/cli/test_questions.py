"""`analyze`, `count`, `list` and `sample`."""

import os
import pty
import re
import subprocess
from contextlib import suppress
from decimal import Decimal

import pytest

from lampline import lightup
from support.command import COMMAND, json_lines, lampline
from support.makers import TWO_SOLUTIONS, loose_puzzle


def test_a_report_names_the_doubt_and_the_fix():
    run = lampline("lightup", "analyze", TWO_SOLUTIONS)
    assert run.status == 0
    assert "differ on r8c3, r8c4, r10c3 and r10c4" in run.out
    assert "put a 0 on r10c2" in run.out


def test_a_grid_that_was_made_without_doubles_gets_a_reminder():
    grid = lampline("meander", "generate", "--size", 16, "--no-doubles", "--seed", 1).out
    grid = grid.removeprefix("no doubles\n")
    loose, meant = (lampline("meander", "analyze", *flag, stdin=grid).out for flag in ([], ["--no-doubles"]))
    assert re.search(r"\d+ cells, in the rectangle from r\d+c\d+ to r\d+c\d+", loose)
    assert "add --no-doubles" in loose
    assert "add --no-doubles" not in meant


def test_a_report_has_the_fields_of_its_status():
    puzzles = json_lines(lightup.Puzzle([row]) for row in ("..", ".2.", ".0"))
    run = lampline("lightup", "analyze", "--json", stdin=puzzles)
    loose, unique, clashing = run.records
    assert (loose["status"], loose["forced"], len(loose["solutions"])) == ("multiple", [".."], 2)
    assert (unique["forced"], unique["redundant"]) == (["*2*"], [[0, 1]])
    assert (clashing["clash"], run.status) == ([[0, 1]], 1)


def test_a_count_says_whether_it_read_the_marks():
    puzzle, position = (lampline("lightup", "count", "*./..", *flag) for flag in ([], ["--from-marks"]))
    assert (puzzle.out, position.out) == ("2\n", "1\n")
    assert "ignores the marks" in puzzle.err
    assert "agree with the marks" in position.err


def test_a_count_is_never_capped():
    assert lampline("lightup", "count", "--size", 4).out == "24\n"
    run = lampline("lightup", "count", "--json", stdin=json_lines([lightup.Puzzle(["..#" * 20_000])]))
    assert Decimal(run.records[0]["count"]) == 2**20_000


def test_a_count_of_zero_is_an_answer():
    run = lampline("meander", "count", "--size", 3)
    assert (run.status, run.out) == (0, "0\n")


def test_a_hopeless_count_ends_with_status_3():
    puzzle = json_lines([loose_puzzle(lightup, 60, clues=0)])
    run = lampline("lightup", "count", "--json", "--memory-limit", "80M", stdin=puzzle)
    assert (run.status, run.records[0]["status"], run.records[0]["count"]) == (3, "unknown", None)
    assert "memory limit of 80M" in run.records[0]["limit"]


@pytest.mark.parametrize(
    ("verb", "size", "words"),
    [("count", 60, rb"Counting|Working"), ("solve --fewest", 200, rb"The optimum is between [\d,]+ and \d")],
)
def test_long_work_shows_progress_on_a_terminal(verb, size, words):
    screen, terminal = pty.openpty()
    puzzle = str(loose_puzzle(lightup, size, clues=0))
    command = [*COMMAND, "lightup", *verb.split(), puzzle, "--time-limit", "60"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while not re.search(words, shown) and (chunk := os.read(screen, 1 << 16)):
                shown += chunk
        process.terminate()
    os.close(screen)
    assert re.search(words, shown)


def test_a_proven_optimum_is_named():
    assert "the most is 4; this is not the only" in lampline("meander", "solve", "--size", 4, "--most").err
    assert lampline("lightup", "solve", ".#.", "--fewest", "--json").records[0]["bounds"] == [2, 2]


def test_a_batch_says_which_puzzle_has_no_solution():
    run = lampline("lightup", "solve", stdin=json_lines([lightup.Puzzle(["."]), lightup.Puzzle([".4"])]))
    assert "line 2: the puzzle has no solution" in run.err


def test_an_optimum_cut_short_has_its_bounds(clock):
    clock.tick = 0.01
    puzzle = json_lines([loose_puzzle(lightup, 200, clues=0)])
    [record] = lampline("lightup", "solve", "--fewest", "--json", "--time-limit", 1, stdin=puzzle).records
    low, high = record["bounds"]
    assert low < high == "".join(record["solution"]).count("*")


@pytest.mark.parametrize(("goal", "way"), [("--fewest", "fewer"), ("--most", "more")])
def test_the_note_on_an_unproven_optimum_weighs_the_printed_solution(goal, way, clock):
    clock.tick = 0.01
    puzzle = json_lines([loose_puzzle(lightup, 200, clues=0)])
    run = lampline("lightup", "solve", goal, "--time-limit", 1, stdin=puzzle)
    assert f"it has {run.out.count('*'):,} bulbs, and none has {way} than" in " ".join(run.err.split())


def test_a_list_stops_at_its_limit():
    assert len(lampline("lightup", "list", "[1,5,9,13,17]").out.splitlines()) == 55
    assert len(lampline("meander", "list", "--size", 30, "--limit", 3, "--json").records) == 3


@pytest.mark.parametrize("verb", ["list", "sample"])
def test_without_a_solution_there_is_one_record_with_the_status(verb):
    run = lampline("meander", verb, "--size", 3, "--json")
    assert (run.status, [(record["status"], record["solution"]) for record in run.records]) == (
        1,
        [("none", None)],
    )


def test_fast_samples_say_that_they_are_not_uniform():
    run = lampline("meander", "sample", "--size", 6, "--count", 2, "--fast")
    assert len(run.out.split("\n\n")) == 2
    assert run.err.count("not uniform") == 1


def test_two_typos_are_not_taken_for_one():
    assert "several mistakes" in lampline("lightup", "analyze", "4..../...../....4").out
