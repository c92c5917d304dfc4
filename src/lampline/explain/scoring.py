"""A grade and its score, from the steps of a solving path.

The whole part of a score is the level. The rest comes from the three hardest sorts of step at that level. A
sort is a technique at one size; how often it occurs does not count, so neither does the board's area.
"""

from collections.abc import Sequence
from functools import cache
from math import inf

from lampline.model.steps import LEVELS, Grade

Tally = Sequence[tuple[str, int, int, int]]
"""Technique, level and size, with the number of such steps."""

WEIGHTS = {
    "lonely-cell": 0.3,
    "only-spot": 0.45,
    "just-enough-room": 0.1,
    "diagonal-1-3": 0.15,
    "diagonal-pair": 0.3,
    "would-leave-dark": 0.45,
    "would-starve-clue": 0.45,
    "fish": 0.2,
    "counting": 0.2,
    "room-counting": 0.3,
    "chain": 0.2,
    "two-sides-left": 0.2,
    "enough-links": 0.3,
    "fourth-link": 0.4,
    "square-loop": 0.5,
    "forced-double": 0.2,
    "way-out": 0.3,
    "inside-outside": 0.4,
    "even-crossings": 0.2,
}
"""Where in its level a technique starts, if not at 0. A step's size takes it on towards 1."""

HALFWAY_SIZES = (12, 16, 12, 12, 60)
"""For each level, the size of a step that is halfway from its technique's weight to 1."""

SHARES = (0.6, 0.3, 0.1)

BEYOND_EXPLAINING = ("nested-what-if", LEVELS.index("extreme"), 10**6, 1)
"""In a tally, the step at which grading gave up."""


def graded(tally: Tally, path: Sequence[int] = ()) -> Grade:
    techniques: dict[str, int] = {}
    for technique, _, _, count in sorted(tally, key=lambda row: (row[1], WEIGHTS.get(row[0], 0), row[0])):
        techniques[technique] = techniques.get(technique, 0) + count
    points = score(tally)
    levels = tuple([LEVELS[level] for level in path])
    return Grade(LEVELS[int(points) - 1], points, tuple(techniques.items()), levels)


def level_of(tally: Tally) -> int:
    return max([row[1] for row in tally], default=0)


def score(tally: Tally) -> float:
    top = level_of(tally)
    ease = [_ease(name, level, size) for name, level, size, _ in tally if level == top]
    fraction = sum(share * (1 - rest) for share, rest in zip(SHARES, sorted(ease), strict=False))
    return round(top + 1 + min(fraction, 0.99), 2)


@cache
def _ease(technique: str, level: int, size: int) -> float:
    """One minus the hardness of a step."""
    halfway = HALFWAY_SIZES[level]
    # A longer lane or strand is soon no harder to see, whereas a longer chain always is.
    most = halfway if level < LEVELS.index("expert") else inf
    return (1 - WEIGHTS.get(technique, 0)) * halfway / (halfway + min(size, most))
