"""What each stage of solving is worth: the time of a job that it serves, with the stage off and on.

All runs are in this process, and each board is stopped after a few seconds of CPU time.
"""

from contextlib import contextmanager
from functools import partial
from random import Random
from time import process_time
from unittest.mock import patch

from boards import from_folder, lone_ones, loose_meander, loose_puzzle, planted_lightup, revealed
from hard import LIGHT_UPS, planted_meander
from measure import show

from lampline import lightup, meander
from lampline._kernel.search import set_effort
from lampline.runtime import budget
from lampline.solve import efforts

SECONDS = 2
ANY, FEWEST = {"uniqueness": False}, {"goal": "fewest"}
SEALING_TILES = [(1, 8, 4), (2, 8, 6), (4, 9, 2), (7, 2, 5), (7, 5, 3), (7, 7, 3), (9, 2, 2), (10, 0, 4)]


def several(number, make):
    return [make(Random(seed)) for seed in range(number)]


def generated(kind, count, **options):
    return [made.puzzle for made in kind.generate(count=count, seed=1, **options)]


def stalling(size, seed):
    [planted] = meander.sample(meander.Puzzle.blank(size, size, doubles=False), seed=seed, fast=True)
    return revealed(planted, 0.2, Random(seed), doubles=False)


def jobs(folder):
    """For each job: the maker of its boards, the options of `solve`, and the stages that serve it."""
    published = [puzzle for puzzle, _ in from_folder(folder, "lightup-published")]
    crowded_rows = ["." * 30, ".1." * 10, "." * 30] * 10
    return {
        "Light Up puzzles": (
            lambda: published or generated(lightup, 300, size=15, grade="hard"),
            {},
            ["lightup_bitboards", "lightup_glance", "lightup_backtracking", "probing"],
        ),
        "small loose Light Ups": (
            lambda: several(1000, partial(planted_lightup, 10, 10)),
            ANY,
            ["lightup_unsplit"],
        ),
        "loose 200x200 Light Ups": (
            lambda: several(2, partial(planted_lightup, 200, 200)),
            {},
            ["lightup_glance", "lightup_breakout", "probing"],
        ),
        "pigeonholes": (
            lambda: [lightup.Puzzle(rows) for rows in (["0" + "." * 300] * 300, crowded_rows)],
            {},
            ["lightup_matching", "lightup_relaxation"],
        ),
        "wide lattices": (
            lambda: several(3, LIGHT_UPS["wide lattices"]),
            {},
            ["lightup_metropolis", "MOST_WINDOWS"],
        ),
        "boards of close lone 1s": (
            lambda: several(4, partial(lone_ones, 50, 0.17)),
            ANY,
            ["CONFLICTS_PER_TURN"],
        ),
        "meander puzzles": (
            lambda: generated(meander, 30, size=15, grade="hard"),
            {},
            ["meander_glance", "meander_backtracking", "probing"],
        ),
        "loose meanders": (
            lambda: several(30, lambda rng: planted_meander(30, 0.15, rng, rng.random() < 0.5)),
            {},
            ["meander_hasty_local_search"],
        ),
        "120x120 meanders without doubles": (
            lambda: several(4, lambda rng: planted_meander(120, 0.2, rng, doubles=False)),
            ANY,
            ["meander_full_local_search"],
        ),
        "meanders on which local search stalls": (
            lambda: [stalling(120, 90), stalling(150, 274)],
            ANY,
            ["meander_joining"],
        ),
        "meander with a sealed region": (
            lambda: [meander.Puzzle.blank(30, 30, doubles=False).edited(SEALING_TILES)],
            ANY,
            ["meander_rigid_links"],
        ),
        "fewest doubles": (
            lambda: [meander.Puzzle.blank(101, 101), *(loose_puzzle(meander, 30, n, 0.15) for n in range(4))],
            FEWEST,
            ["PARITY_TRIES"],
        ),
        "fewest doubles of planted meanders": (
            lambda: [loose_meander(side, Random(n), doubles=True) for side in (30, 45) for n in range(30)],
            FEWEST,
            ["CORE_SHRINKING", "HEAD_START_PER_CELL"],
        ),
        "most bulbs": (
            lambda: several(6, partial(planted_lightup, 30, 30, numbered=0)),
            {"goal": "most"},
            ["CORE_SHRINKING"],
        ),
    }


@contextmanager
def switched_off(stage):
    if stage.isupper():
        with patch.object(efforts, stage, 0):
            yield
    else:
        effort = set_effort(stage, 0)
        yield
        set_effort(stage, effort)


def solved(puzzles, options):
    """The seconds, and the results."""
    kind, start = lightup if puzzles[0].kind == "lightup" else meander, process_time()
    results = [kind.solve(puzzle, time_limit=SECONDS, **options) for puzzle in puzzles]
    return process_time() - start, results


def timed(puzzles, options):
    """Short runs are the best of three."""
    seconds, results = solved(puzzles, options)
    return min([seconds, *(solved(puzzles, options)[0] for _ in range(2) if seconds < 0.3)]), results


@patch.object(budget, "monotonic", process_time)
def run(options):
    for job, (make, how, stages) in jobs(options.data).items():
        puzzles = make()
        usual, answers = timed(puzzles, how)
        show(f"{len(puzzles)} {job}", f"{usual:7.2f} s")
        for stage in stages:
            with switched_off(stage):
                seconds, results = timed(puzzles, how)
            for result, answer in zip(results, answers, strict=True):
                is_cut_short = result.limit or answer.limit
                assert is_cut_short or (result.status, result.bounds) == (answer.status, answer.bounds)
            stopped = sum(bool(result.limit) for result in results)
            show(f"  without {stage}", f"{seconds / usual:7.1f}x" + f", {stopped} stopped" * bool(stopped))
