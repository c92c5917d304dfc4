"""`analyze`, `--first` and `--fewest` beside `solve`, on seeded families of boards.

One process answers all of a family, so each figure is (start-up + question) / (start-up + solve), where the
start-up is that of the whole command. The slowest board of each line is then timed by the command itself.
"""

from functools import cache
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


def seconds(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def ratios(question, puzzles, start_up):
    for puzzle in puzzles:
        kind = lightup if puzzle.kind == "lightup" else meander
        yield (start_up + seconds(QUESTIONS[question], kind, puzzle)) / (
            start_up + seconds(kind.solve, puzzle)
        )


def by_command(question, puzzle):
    board = json_lines([puzzle])
    asked = lampline(puzzle.kind, *question.split(), "--json", "--time-limit", SECONDS, stdin=board)
    return asked, lampline(puzzle.kind, "solve", "--json", stdin=board, repeats=2)


def large_boards():
    for name in ("Light Up, planted", "meander, planted", "scattered holes"):
        puzzle = FAMILIES[name](300, 0)
        board = json_lines([puzzle])
        ours, solving = (lampline(puzzle.kind, verb, "--json", stdin=board) for verb in ("analyze", "solve"))
        show(f"analyze, 300x300, {name}", f"{ours.cpu / solving.cpu:7.1f}x solve, {ours.megabytes:.0f} MB")


def run(options):
    families(options.seeds)
    large_boards()


def families(seeds):
    start_up = lampline("meander", "solve", "--size", 2, "--json", repeats=5).cpu
    for size in SIZES:
        puzzles = [make(size, seed) for make in FAMILIES.values() for seed in range(seeds)]
        for question in QUESTIONS:
            asked = [p for p in puzzles if question != "solve --fewest" or getattr(p, "doubles", False)]
            found = sorted(zip(ratios(question, asked, start_up), range(len(asked)), strict=True))
            ours, solving = by_command(question, asked[found[-1][1]])
            show(
                f"{question}, {len(asked)} boards of {size}x{size}",
                f"median {median(ratio for ratio, _ in found):.1f}x solve, 99% within "
                f"{found[len(found) * 99 // 100][0]:.1f}x, slowest {ours.cpu / solving.cpu:.1f}x"
                + " and unfinished" * (ours.status == 3)
                + f"; {sum(ratio > TARGET for ratio, _ in found)} over {TARGET}x",
            )
