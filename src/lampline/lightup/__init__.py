"""Light Up (Akari): light every white cell with bulbs that do not see each other and meet the numbers."""

from lampline.lightup.genre import LIGHTUP
from lampline.lightup.puzzle import Puzzle

__all__ = [
    "Puzzle", "analyze", "check", "count", "distribution", "draw", "dumps", "explain", "generate", "grade",
    "hint", "parse", "sample", "solutions", "solve", "solve_masks", "tune",
]  # fmt: skip

parse, dumps, draw = LIGHTUP.parse, LIGHTUP.dumps, LIGHTUP.draw
solve, solve_masks, check, analyze = LIGHTUP.solve, LIGHTUP.solve_masks, LIGHTUP.check, LIGHTUP.analyze
count, distribution = LIGHTUP.count, LIGHTUP.distribution
solutions, sample = LIGHTUP.solutions, LIGHTUP.sample
explain, hint, grade = LIGHTUP.explain, LIGHTUP.hint, LIGHTUP.grade
generate, tune = LIGHTUP.generate, LIGHTUP.tune
