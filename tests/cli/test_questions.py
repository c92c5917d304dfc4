"""`analyze`, `count`, `list` and `sample`."""

import os
import pty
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


def test_long_work_shows_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    command = [*COMMAND, "lightup", "count", str(loose_puzzle(lightup, 30, clues=0)), "--time-limit", "3"]
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(screen, 1 << 16):
                shown += chunk
    os.close(screen)
    assert b"Counting" in shown or b"Working" in shown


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
