"""Grid-filling meanders: fill in tiles so that all their arcs form one closed path."""

from lampline.meander.genre import MEANDER
from lampline.meander.puzzle import Puzzle

__all__ = [
    "Puzzle", "analyze", "check", "complete", "count", "distribution", "draw", "dumps", "explain",
    "generate", "grade", "hint", "parse", "sample", "solutions", "solve", "tune",
]  # fmt: skip

parse, dumps, draw = MEANDER.parse, MEANDER.dumps, MEANDER.draw
solve, complete, check, analyze = MEANDER.solve, MEANDER.complete, MEANDER.check, MEANDER.analyze
count, distribution = MEANDER.count, MEANDER.distribution
solutions, sample = MEANDER.solutions, MEANDER.sample
explain, hint, grade = MEANDER.explain, MEANDER.hint, MEANDER.grade
generate, tune = MEANDER.generate, MEANDER.tune
