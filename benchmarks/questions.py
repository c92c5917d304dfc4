"""Optima, lists and samples, which have no peer."""

from random import Random

from boards import json_lines, planted_lightup
from measure import lampline, show

from lampline import meander


def run(options):
    unnumbered = [planted_lightup(30, 30, Random(seed), numbered=0) for seed in range(3)]
    for goal in ("--fewest", "--most"):
        show_slowest(f"solve {goal}, 30x30", unnumbered, "solve", goal)
    show_slowest("list, all 71,648 of a blank 6x6 meander", [meander.Puzzle.blank(6, 6)], "list")
    show_slowest("sample, a blank 14x14 meander", [meander.Puzzle.blank(14, 14)], "sample")
    show_slowest(
        "sample --fast, a blank 200x200 meander", [meander.Puzzle.blank(200, 200)], "sample", "--fast"
    )


def show_slowest(what, puzzles, *arguments):
    runs = [lampline(puzzle.kind, *arguments, "--json", stdin=json_lines([puzzle])) for puzzle in puzzles]
    assert {done.status for done in runs} == {0}
    what += f", slowest of {len(runs)}" * (len(runs) > 1)
    show(what, f"{max(done.cpu for done in runs):7.2f} s, {max(done.megabytes for done in runs):.0f} MB")
