"""The frontier count: beside Ganak, beside an earlier release, on large boards, and with a distribution."""

from importlib.util import find_spec
from random import Random

from boards import json_lines, planted_lightup
from measure import lampline, sat_peer, show, show_ratio, timed

MINUTE = 60


def run(options):
    beside_ganak()
    beside_release(options.release)
    within_a_minute(30)
    show_cost("distribution, a blank 12x12 meander", "--size", 12, "--distribution")
    show_cost("table, blank meanders of 6x2 to 6x300", "--size", "6x2..6x300")


def unnumbered(side, count):
    """Light Ups with 20% blocks."""
    return [planted_lightup(side, side, Random(seed), numbered=0) for seed in range(count)]


def beside_ganak():
    boards = json_lines(unnumbered(16, 3))
    ours = lampline("lightup", "count", "--json", stdin=boards, repeats=3)
    if find_spec("pyganak"):
        theirs = sat_peer("count", boards)
        assert [record["count"] for record in ours.records] == theirs.records
        show_ratio("count, three unnumbered 16x16", ours.cpu, theirs.cpu, "Ganak")
    else:
        show("count, three unnumbered 16x16", f"{ours.cpu:7.2f} s (install pyganak for the ratio)")


def beside_release(command):
    what, boards = "count, five unnumbered 24x24", json_lines(unnumbered(24, 5))
    ours = lampline("lightup", "count", stdin=boards)
    assert ours.status == 0
    if not command:
        show(
            f"{what} (wall time)", f"{ours.wall:7.2f} s, {ours.megabytes:.0f} MB (--release gives the ratio)"
        )
        return
    theirs = timed([command, "lightup", "count"], boards)
    assert ours.out == theirs.out, "the counts differ"
    show_ratio(f"{what} (wall time)", ours.wall, theirs.wall, "the release")
    show_ratio(what, ours.cpu, theirs.cpu, "the release")
    show(
        f"{what}, peak memory", f"{ours.megabytes:5.0f} MB against {theirs.megabytes:.0f} MB for the release"
    )


def within_a_minute(side):
    runs = [
        lampline("lightup", "count", "--time-limit", MINUTE, stdin=json_lines([puzzle]))
        for puzzle in unnumbered(side, 10)
    ]
    finished = sum(done.status == 0 for done in runs)
    most = (
        f"at most {max(done.wall for done in runs):.1f} s and {max(done.megabytes for done in runs):.0f} MB"
    )
    show(f"count, unnumbered {side}x{side}, done in a minute", f"{finished:5} of {len(runs)}, {most}")


def show_cost(what, *arguments):
    done = lampline("meander", "count", *arguments)
    assert done.status == 0
    show(what, f"{done.cpu:7.2f} s, {done.megabytes:.0f} MB")
