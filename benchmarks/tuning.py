"""Tuning generated puzzles to a neighbouring grade, beside random edits; and excluding a large file."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from measure import lampline, show, show_ratio

from lampline import LimitError, lightup, meander

MOVES = (("easy", "medium"), ("medium", "hard"), ("hard", "expert"), ("expert", "hard"), ("hard", "easy"))
# The genre, its side, how many puzzles make each move, and how many edits are few.
JOBS = (
    ("Light Ups", lightup, {}, 10, 20, 2),
    ("Light Ups", lightup, {}, 17, 4, 2),
    ("meanders", meander, {}, 8, 4, 6),
    ("Simple Loops", meander, {"clues": "holes"}, 8, 4, 6),
)
MOST_RANDOM_TRIES = 20_000


def run(options):
    for name, kind, clues, size, count, few in JOBS:
        work = orders(kind, size, count, clues)
        edits, times = zip(*(tuned(kind, *order, clues) for order in work), strict=True)
        reached = [number for number in edits if number]
        show(
            f"tune {len(work)} {size}x{size} {name}",
            f"{len(reached)} reach the grade, {sum(number <= few for number in reached)} within {few} edits; "
            f"median {median(times):.3f} s, slowest {max(times):.2f} s",
        )
    work = orders(lightup, 10, 4, {})
    ours = sum(tuned(lightup, *order, {})[1] for order in work)
    met, theirs = map(sum, zip(*(by_random_edits(*order) for order in work), strict=True))
    show_ratio(f"tune {len(work)} 10x10 Light Ups", ours, theirs, f"random edits, which meet {met}")
    nudging()
    excluding(100_000)


def orders(kind, size, count, clues):
    return [
        (made.puzzle, aim)
        for start, aim in MOVES
        for made in kind.generate(size=size, grade=start, count=count, seed=1, **clues)
    ]


def tuned(kind, puzzle, aim, clues):
    """The number of edits, or None, and the seconds taken."""
    start, choices = process_time(), []
    with suppress(LimitError):
        choices = kind.tune(puzzle, grade=aim, seed=1, **clues)
    seconds = process_time() - start
    assert all(kind.grade(choice.puzzle).grade == aim for choice in choices)
    return len(choices[0].edits) if choices else None, seconds


def nudging():
    moves, times = [], []
    for made in lightup.generate(size=10, grade="medium..expert", count=15, seed=1):
        for aim in ("harder", "easier"):
            start = process_time()
            with suppress(LimitError):
                [choice] = lightup.tune(made.puzzle, grade=aim, seed=1)
                moves.append(round(abs(choice.score - made.score), 2))
            times.append(process_time() - start)
    show(
        f"nudge {len(times)} 10x10 Light Ups",
        f"{len(moves)} move, {sum(move <= 0.5 for move in moves)} by at most 0.5; "
        f"median {median(times):.3f} s, slowest {max(times):.2f} s",
    )


def by_random_edits(puzzle, aim):
    """Whether changing up to three numbers at random reaches the grade, and the seconds taken."""
    random, blocks, start = Random(1), puzzle.cells_with("#01234"), process_time()
    for _ in range(MOST_RANDOM_TRIES):
        places = random.sample(blocks, random.randint(1, 3))
        edited = puzzle.edited((*place, random.choice("##0123")) for place in places)
        if lightup.solve(edited).status == "unique" and lightup.grade(edited).grade == aim:
            return True, process_time() - start
    return False, process_time() - start


def excluding(count):
    """Reading and comparing cost the same for any board, so these are quickly made ones."""
    random = Random(1)
    grids = (["".join(random.choices("........#12", k=10)) for _ in range(10)] for _ in range(count))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "earlier.jsonl")
        path.write_text("".join(json.dumps({"grid": grid}) + "\n" for grid in grids), encoding="utf-8")
        order = ("lightup", "generate", "--count", 100, "--seed", 1)
        more = lampline(*order, "--exclude", path).cpu - lampline(*order).cpu
    show(f"generate, excluding {count:,} 10x10 Light Ups", f"{more:7.2f} s more")
