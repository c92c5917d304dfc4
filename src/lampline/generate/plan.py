"""What a batch is to hold: the size and grade of each puzzle, and a technique that all of them use."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from lampline.model.errors import BadInputError
from lampline.model.grid import check_size
from lampline.model.messages import named
from lampline.model.options import Natural, checked
from lampline.model.steps import LEVELS, Level

USUAL_SIDE = 10
USUAL_GRADE: Level = "medium"

Size = int | tuple[int, int] | str
"""A side, a width and a height, or a ramp such as `"7..14"` or `"10x8..18x10"`."""


class Stage(NamedTuple):
    """Puzzles in a row that are ordered alike. Each may have any of the levels."""

    size: tuple[int, int]
    levels: range
    puzzles: int


@dataclass(frozen=True)
class BatchPlan:
    sizes: Sequence[tuple[int, int]]
    grades: Sequence[range]
    count: int
    technique: str | None

    def stages(self) -> Iterator[Stage]:
        start = 0
        while start < self.count:
            end = bisect_right(range(self.count), self._steps(start), key=self._steps)
            size, grade = self._steps(start)
            yield Stage(self.sizes[size], self.grades[grade], end - start)
            start = end

    def _steps(self, number: int) -> tuple[int, ...]:
        """The places in both ramps of a puzzle. Each step gets an equal share, and the ends come first."""
        return tuple(
            max(number * len(ramp) // self.count, number * (len(ramp) - 1) // max(self.count - 1, 1))
            for ramp in (self.sizes, self.grades)
        )


def with_levels(**names: str) -> dict[str, Level]:
    """A puzzle's techniques, from their names at each level. The what-ifs are the same for both puzzles."""
    names |= {"expert": "what-if either-way", "extreme": "nested-what-if"}
    return {name: level for level in LEVELS for name in names[level].split()}


def planned(
    size: Size | None,
    grade: str | None,
    count: int,
    technique: str | None,
    techniques: Mapping[str, Level],
    fits: Callable[[int, int], bool] = lambda width, height: True,
) -> BatchPlan:
    """Check the options of a batch, and make its plan. A ramp passes over sizes that `fits` refuses."""
    count = checked("count", count, Natural)
    if technique is not None and technique not in list(techniques):
        raise BadInputError(named("technique") + f" takes one of {', '.join(techniques)}, not {technique!r}")
    least = techniques[technique] if technique else LEVELS[0]
    grades = _grades(grade if grade is not None else least if technique else USUAL_GRADE, LEVELS.index(least))
    if grades[0].start < LEVELS.index(least):
        raise BadInputError(f"{technique} comes only at {least} and above: ask for such a grade")
    every = sizes_of(size)
    sizes = [step for step in every if step in (every[0], every[-1]) or fits(*step)]
    if count == 1 and len(sizes) * len(grades) > 1:
        raise BadInputError("a ramp has two ends, so it needs a count of at least 2")
    return BatchPlan(sizes, grades, count, technique)


def sizes_of(size: Size | None) -> list[tuple[int, int]]:
    size = USUAL_SIDE if size is None else size
    if not (isinstance(size, str) and ".." in size):
        sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
        if len(sides) != 2 or not all(map(_is_whole, sides)):
            raise BadInputError(f"the size is a whole number, a width and a height, or a ramp, not {size!r}")
        check_size(int(sides[0]), int(sides[1]))
        return [(int(sides[0]), int(sides[1]))]
    side = r"\s*(\d{1,18})(?:[xX\u00d7](\d{1,18}))?\s*"
    if not (match := re.fullmatch(rf"{side}\.\.{side}", size)):
        raise BadInputError(f"{size!r} is not a ramp of sizes such as 7..14 or 10x8..18x10")
    (width, height), last = (sizes_of((int(match[at]), int(match[at + 1] or match[at])))[0] for at in (1, 3))
    wider, taller = last[0] - width, last[1] - height
    if min(wider, taller) < 0:
        raise BadInputError(f"neither side may shrink along a ramp, as one does in {size}")
    steps = max(wider, taller)
    return [(width + wider * at // steps, height + taller * at // steps) for at in range(steps)] + [last]


def _grades(grade: str, least: int) -> list[range]:
    if grade == "any":  # Extreme puzzles take long to find, so they come only on request.
        return [range(least, max(least + 1, LEVELS.index("extreme")))]
    ends = grade.split("..", 1) if isinstance(grade, str) else [grade]
    if not all(end in LEVELS for end in ends):
        choices = f"{', '.join(LEVELS)}, any, or a ramp such as easy..expert"
        raise BadInputError(named("grade") + f" takes one of {choices}, not {grade!r}")
    first, last = LEVELS.index(ends[0]), LEVELS.index(ends[-1])
    if last < first:
        raise BadInputError(f"a ramp goes from easier to harder: ask for {ends[1]}..{ends[0]}")
    return [range(level, level + 1) for level in range(first, last + 1)]


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)
