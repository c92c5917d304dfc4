"""Distributions and tables at the command line."""

import pytest

from support.command import lampline

CORNER = "..\n.#"


def test_a_distribution_follows_the_count():
    assert lampline("lightup", "count", "--distribution", stdin=CORNER).out == "2\n1 1\n2 1\n"
    [record] = lampline("lightup", "count", "--distribution", "--json", stdin=CORNER).records
    assert (record["count"], record["distribution"]) == ("2", [[1, "1"], [2, "1"]])


def test_a_board_without_a_solution_has_an_empty_distribution():
    [record] = lampline("meander", "count", "--size", 3, "--distribution", "--json").records
    assert (record["count"], record["distribution"]) == ("0", [])


@pytest.mark.parametrize(
    ("arguments", "table"),
    [
        ("meander count --size 1..6", "1 0\n2 1\n3 0\n4 11\n5 320\n6 71648\n"),
        ("meander count --size 4..6 --up-to-symmetry --jobs 2", "4 4\n5 42\n6 9050\n"),
        ("simpleloop count --size 4x2..4x5", "2 1\n3 2\n4 6\n5 14\n"),
        ("lightup count --size 3x2..5x2", "3 6\n4 12\n5 20\n"),
        ("meander count --size 2..3 --distribution", "2 0 1\n"),
    ],
)
def test_a_range_of_sizes_is_a_b_file(arguments, table):
    run = lampline(*arguments.split())
    assert (run.status, run.out) == (0, table)


def test_a_range_in_json_is_a_record_for_each_board():
    records = lampline("lightup", "count", "--size", "2x3..2x4", "--json").records
    assert [(record["grid"], record["count"]) for record in records] == [
        ([".."] * 3, "6"),
        ([".."] * 4, "12"),
    ]


def test_a_table_ends_at_its_first_limit():
    run = lampline("meander", "count", "--size", "28..30")
    assert (run.status, run.out) == (3, "")
    assert run.err.count("terabytes") == run.err.count("28x28") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 2x3..4x5", "neither"),
        ("--size 5..3", "shrink"),
        ("--size 2..3 [[0]]", "not both"),
        ("--size 4 --distribution --up-to-symmetry", "--up-to-symmetry"),
        ("--size 4 --distribution --checkpoint saved", "--checkpoint"),
    ],
)
def test_what_cannot_be_counted_is_refused(arguments, cause):
    run = lampline("meander", "count", *arguments.split())
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
