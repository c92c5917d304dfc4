"""A batch of real records through `lightup solve --json`, beside an earlier release.

The figure is in instructions, as Valgrind counts them, since CPU time for so short a run varies by 40%.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from boards import from_folder
from measure import show

from lampline import lightup


def run(options):
    if not options.release or not shutil.which("valgrind"):
        sys.exit("batches needs valgrind, and --release with the command to compare with")
    published = [puzzle for puzzle, _ in from_folder(options.data, "lightup-published")]
    puzzles = published or [made.puzzle for made in lightup.generate(size=15, count=2000, seed=1)]
    records = [
        {"id": f"puzzle-{number}", "way": way, "grid": grid}
        for number, puzzle in enumerate(puzzles)
        for way, grid in enumerate(eight_ways(puzzle.grid))
    ]
    text = "".join(json.dumps(record) + "\n" for record in records)
    ours, solutions = counted([sys.executable, "-m", "lampline"], text)
    theirs, expected = counted([options.release], text)
    assert solutions == expected, "the solutions differ"
    show(
        f"{len(records):,} {'published' if published else 'generated'} puzzles, with keys of their own",
        f"{theirs / ours:7.2f}x   {ours / 1e9:.2f}G instructions against {theirs / 1e9:.2f}G for the release",
    )


def eight_ways(grid):
    for rows in grid, ["".join(column) for column in zip(*grid, strict=True)]:
        yield from ([row[::x] for row in rows[::y]] for x in (1, -1) for y in (1, -1))


def counted(command, text):
    """The instructions of the whole process, and each puzzle's solution."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={profile}"]
        done = subprocess.run(
            [*valgrind, *command, "lightup", "solve", "--json"],
            input=text, capture_output=True, text=True, check=True, env=os.environ | {"PYTHONHASHSEED": "0"},
        )  # fmt: skip
        instructions = int(re.search(r"^summary: (\d+)", profile.read_text(), re.MULTILINE)[1])
    return instructions, [json.loads(line)["solution"] for line in done.stdout.splitlines()]
