"""Reading pictures: how many of the tests' random looks are read, and how long a whole command takes."""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from measure import lampline, show

from lampline import BadInputError, lightup

SEEDS = range(120_000, 122_000)
"""None of these was used in tuning the reader."""


def run(options):
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from support.screenshots import picture, sample

    outcomes = Counter((seed % 5 == 0, outcome(*sample(seed, largest=18))) for seed in SEEDS)
    for is_photo, what in enumerate(("screenshots", "photographs")):
        show(
            what,
            ", ".join(f"{n} {name}" for (photo, name), n in sorted(outcomes.items()) if photo == is_photo),
        )
    with tempfile.TemporaryDirectory() as folder:
        for side, is_photo in (10, False), (25, False), (14, True):
            puzzle = next(lightup.generate(size=side, grade="easy", seed=1)).puzzle
            (path := Path(folder) / "picture").write_bytes(picture(puzzle, Random(1), photo=is_photo))
            made = lampline("lightup", "convert", path, "--to", "text", repeats=3)
            assert made.out.split() == list(puzzle.grid)
            show(f"a {'photograph' if is_photo else 'screenshot'} of {side}x{side}", f"{made.cpu:7.2f} s")


def outcome(data, puzzle):
    from lampline.lightup.formats.screenshot import read

    try:
        entry = read(data)
    except BadInputError:
        return "refused"
    if entry.puzzle == puzzle:
        return "exact with a warning" if entry.warnings else "exact"
    return "misread with a warning" if entry.warnings else "misread in silence"
