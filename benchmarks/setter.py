"""`analyze`, `--first` and `--fewest` beside `solve`, on seeded families of boards.

One process answers all of a family, so each figure is (start-up + question) / (start-up + solve), where the
start-up is that of the whole command. The slowest board of each line is then timed by the command itself.
"""

from functools import cache, partial
from random import Random
from statistics import median
from time import process_time

from boards import json_lines, loose_meander, mistyped, planted_lightup, with_holes
from measure import lampline, show

from lampline import lightup, meander

SIZES = (10, 20, 30, 60, 100)
SECONDS, TARGET = 5, 15
QUESTIONS = {
    "analyze": lambda kind, puzzle: kind.analyze(puzzle, time_limit=SECONDS),
    "solve --first": lambda kind, puzzle: kind.solve(puzzle, goal="first", time_limit=SECONDS),
    "solve --fewest": lambda kind, puzzle: kind.solve(puzzle, goal="fewest", time_limit=SECONDS),
}


@cache
def generated(kind, size, number, **style):
    grade = ("medium", "hard", "expert")[number % 3]
    return next(kind.generate(size=size, grade=grade, seed=number, **style)).puzzle


def edited(kind, size, seed, **style):
    puzzle = generated(kind, size, seed % 3 + 3 * (seed // 54), **style)
    how = ("changed", "removed", "added", None)[seed % 4]
    return mistyped(puzzle, how, Random(seed)) if how else puzzle


def planted(size, seed):
    rng = Random(seed)
    return planted_lightup(size, size, rng, rng.uniform(0.1, 0.3), rng.random())


FAMILIES = {
    "Light Up, one clue edited": lambda size, seed: edited(lightup, size, seed),
    "Light Up, planted": planted,
    "meander, one clue edited": lambda size, seed: edited(meander, size, seed),
    "no doubles, one clue edited": lambda size, seed: edited(meander, size, seed, doubles=False),
    "meander, planted": lambda size, seed: loose_meander(size, Random(seed), doubles=True),
    "no doubles, planted": lambda size, seed: loose_meander(size, Random(seed), doubles=False),
    "scattered holes": lambda size, seed: with_holes(size, Random(seed), doubles=seed % 3 == 2),
}


class Trial:
    def __init__(self, question, puzzle, start_up):
        kind = lightup if puzzle.kind == "lightup" else meander
        start = process_time()
        kind.solve(puzzle)
        solved = process_time()
        answer = QUESTIONS[question](kind, puzzle)
        self.ratio = (start_up + process_time() - solved) / (start_up + solved - start)
        self.puzzle, self.bounds = puzzle, answer.limit and getattr(answer, "bounds", None)


def applies(question, puzzle):
    return question != "solve --fewest" or getattr(puzzle, "doubles", False)


def by_command(question, puzzle, seconds=SECONDS):
    board = json_lines([puzzle])
    asked = lampline(puzzle.kind, *question.split(), "--json", "--time-limit", seconds, stdin=board)
    return asked, lampline(puzzle.kind, "solve", "--json", stdin=board, repeats=2)


def large_boards():
    for name in ("Light Up, planted", "meander, planted", "scattered holes"):
        puzzle = FAMILIES[name](300, 0)
        for question in filter(partial(applies, puzzle=puzzle), QUESTIONS):
            ours, solving = by_command(question, puzzle, 4 * SECONDS)
            show(
                f"{question}, 300x300, {name}",
                f"{ours.cpu / solving.cpu:7.1f}x solve, {ours.megabytes:.0f} MB"
                + ", unfinished" * (ours.status == 3),
            )


def run(options):
    families(options.seeds)
    large_boards()


def families(seeds):
    start_up = lampline("meander", "solve", "--size", 2, "--json", repeats=5).cpu
    for size in SIZES:
        puzzles = [make(size, seed) for make in FAMILIES.values() for seed in range(seeds)]
        for question in QUESTIONS:
            asked = [p for p in puzzles if applies(question, p)]
            trials = sorted((Trial(question, p, start_up) for p in asked), key=lambda trial: trial.ratio)
            ratios = [trial.ratio for trial in trials]
            ours, solving = by_command(question, trials[-1].puzzle)
            show(
                f"{question}, {len(asked)} boards of {size}x{size}",
                f"median {median(ratios):.1f}x solve, 99% within "
                f"{ratios[len(ratios) * 99 // 100]:.1f}x, slowest {ours.cpu / solving.cpu:.1f}x"
                + " and unfinished" * (ours.status == 3)
                + f"; {sum(ratio > TARGET for ratio in ratios)} over {TARGET}x",
            )
            if gaps := [1 - trial.bounds.low / trial.bounds.high for trial in trials if trial.bounds]:
                show(
                    f"  {len(gaps)} stopped",
                    f"bounds apart by {median(gaps):.0%} (median), at most {max(gaps):.0%}",
                )
