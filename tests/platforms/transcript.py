"""Prints what seeded commands give, which must be the same on every platform. `.ci/platforms` compares.

Usage, in the folder `tests`: python -m platforms.transcript
"""

import sys

from support.command import lampline

ORDERS = [
    "lightup generate --size 7..12 --grade easy..expert --count 8",
    "lightup generate --size 10 --grade extreme",
    "lightup generate --size 14 --style spaced --symmetry quarter-turn",
    "lightup generate --size 9 --style random --digits 12 --count 2 --jobs 2",
    "lightup generate --pattern .#...#./#.#.#.#/#..#..#/.#...#./..#.#../...#... --grade any",
    "meander generate --size 5..8 --grade easy..expert --count 4",
    "meander generate --size 8 --no-doubles",
    "simpleloop generate --size 6..8 --grade easy..hard --count 3",
]
VERBS = ["solve", "count", "grade", "explain", "hint"]
"""Each is put to the puzzles of each order."""

OTHERS = [
    "lightup sample --size 7 --count 3 --seed 1",
    "meander sample --size 8 --count 3 --seed 1",
    "lightup solve --size 30",
    "meander solve --size 30",
    "meander solve --size 9 --fewest",
    "lightup analyze ..#..../.....1./.2...../...#.../.....#./.#...../....0..",
    "meander analyze --size 6",
    "meander count --size 12",
]


def show(command, stdin=""):
    run = lampline(*command.split(), "--json", stdin=stdin)
    assert run.status == 0, (command, run.err)
    sys.stdout.buffer.write(f"$ {command}\n{run.out}".encode())
    return run.out


if __name__ == "__main__":
    for order in ORDERS:
        puzzles = show(f"{order} --seed 1")
        for verb in VERBS:
            show(f"{order.split()[0]} {verb}", puzzles)
    for command in OTHERS:
        show(command)
