"""`solve` beside one SAT call on the whole board."""

import json
from random import Random

from boards import from_folder, json_lines, loose_puzzle, planted_lightup
from measure import lampline, sat_peer, show, show_ratio

from lampline import lightup, meander


def run(options):
    batch(options.data)
    large(lightup, [planted_lightup(300, 300, Random(1))], planted_lightup(1000, 1000, Random(1)))
    boards = [loose_puzzle(meander, 300, clues=share) for share in (0.05, 0.3, 0.6)]
    large(meander, boards, loose_puzzle(meander, 1000), "--any")
    show("a pigeonhole board of 40 rows", f"{solve([lightup.Puzzle(['0' + '.' * 40] * 40)]).cpu:7.2f} s")
    start_up()


def as_records(puzzles):
    """With keys of their own, as real records have."""
    records = ({"id": f"puzzle-{n}", "page": n, **puzzle.record()} for n, puzzle in enumerate(puzzles))
    return "".join(json.dumps(record) + "\n" for record in records)


def solve(puzzles, *options, repeats=1):
    """The run, after its answers are checked."""
    kind = lightup if puzzles[0].kind == "lightup" else meander
    done = lampline(puzzles[0].kind, "solve", "--json", *options, stdin=as_records(puzzles), repeats=repeats)
    for puzzle, record in zip(puzzles, done.records, strict=True):
        assert record["status"] == "none" or kind.check(puzzle, record["solution"]), record["status"]
    return done


def compare(what, puzzles, *options):
    job = "any-" * ("--any" in options) + puzzles[0].kind
    ours, theirs = solve(puzzles, *options, repeats=3), sat_peer(job, as_records(puzzles))
    assert [record["status"] for record in ours.records] == theirs.records
    show_ratio(what, ours.cpu, theirs.cpu, "CaDiCaL")


def batch(folder):
    published = [puzzle for puzzle, _ in from_folder(folder, "lightup-published")]
    puzzles = published or [
        made.puzzle for made in lightup.generate(size=15, grade="hard", count=1000, seed=1)
    ]
    grids = [grid for p in puzzles for grid in (p.grid, list(map("".join, zip(*p.grid, strict=True))))]
    mirrored = [lightup.Puzzle([row[::x] for row in g[::y]]) for g in grids for x in (1, -1) for y in (1, -1)]
    compare(f"{len(puzzles):,} {'published' if published else 'generated'} puzzles, eight ways up", mirrored)


def large(kind, boards, vast, *options):
    name = kind.Puzzle.kind
    compare(f"{name} 300x300, {len(boards)} of them", boards, *options)
    done = solve([vast], "--any")
    show(f"{name} 1000x1000", f"{done.cpu:7.2f} s, {done.megabytes:.0f} MB")


def start_up():
    ours = lampline("lightup", "solve", "--any", "[1,5,9,13,17]", repeats=10)
    theirs = sat_peer("lightup", json_lines([lightup.parse("[1,5,9,13,17]")]), repeats=10)
    show_ratio("one 5x5 from a cold start", ours.cpu, theirs.cpu, "a bare SAT script")
