"""How long a hint takes, and how many steps it has, for a player who marks only bulbs or tiles.

Times are CPU time inside one process, as on the web page.
"""

import json
from statistics import median
from time import process_time

from measure import show

from lampline import lightup, meander

SIZE, TARGET_SECONDS = 17, 0.1


def run(options):
    for kind, count in (lightup, 10), (meander, 3):
        made = [
            one
            for grade in ("hard", "expert")
            for one in kind.generate(size=SIZE, grade=grade, count=count, seed=1)
        ]
        report(f"{len(made)} generated {kind.Puzzle.kind}s", kind, [one.puzzle for one in made])
    if options.data:
        lines = (options.data / "lightup-published.jsonl").read_text(encoding="utf-8").splitlines()
        grids = [grid for line in lines if len(grid := json.loads(line)["grid"]) == len(grid[0]) == SIZE]
        report(f"{len(grids)} published lightups", lightup, map(lightup.Puzzle, grids))


def played(kind, puzzle):
    """The seconds, the length and the first level of each hint, from the start to the end."""
    position = puzzle
    while True:
        start = process_time()
        hint = kind.hint(position)
        if not hint.step:
            return
        seconds, steps = process_time() - start, [hint.step, *hint.further]
        yield seconds, len(steps), hint.step.level
        board = position if kind is lightup else meander.Puzzle(position.position)
        position = puzzle.marked(board.edited(steps[-1].sets).grid)


def report(what, kind, puzzles):
    hints = [hint for puzzle in puzzles for hint in played(kind, puzzle)]
    stuck = [(seconds, length) for seconds, length, level in hints if level != "easy"]
    times, lengths = zip(*stuck, strict=True)
    slow = sum(seconds > TARGET_SECONDS for seconds, *_ in hints)
    show(f"hint, {what} of {SIZE}x{SIZE}", f"{len(hints):,} hints, {slow} over {TARGET_SECONDS} s")
    show(
        f"  the {len(stuck):,} above easy: time",
        f"median {median(times) * 1000:.1f} ms, most {max(times) * 1000:.0f} ms",
    )
    show("  steps to the next mark", f"median {median(lengths):g}, most {max(lengths)}")
