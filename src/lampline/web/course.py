"""The page's course: a lesson for each technique, with positions in which that technique is the way on.

`lessons.jsonl` holds only puzzles, which `tools/choose_lessons.py` picks. Positions are read off a puzzle's
explanation, which always takes the easiest step. So the steps from a position up to the first of a higher
level are all that follows from it at its own level.
"""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from lampline.explain.ideas import TAKEN_AS_READ, catalogue
from lampline.genre import AnyGenre
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyPuzzle, Record
from lampline.model.steps import LEVELS, Step, step_record, unless_empty

ON_SHOW = (*TAKEN_AS_READ, "four-sides")
"""The board draws what these techniques conclude, so they leave a player no move to find."""

UNTAUGHT = {("simpleloop", "enough-links"), ("simpleloop", "either-way")}
"""The first is no more than a rule of Simple Loop, and the generator finds none that needs the second."""

POSITIONS = 5
FAIR_SHARE = 0.3
"""If no more than this share of the open board follows, a guess seldom passes for reasoning."""


class Exercise(NamedTuple):
    """The position before `steps[start]`. What follows at that step's level ends before `steps[end]`."""

    puzzle: AnyPuzzle
    steps: Sequence[Step]
    start: int
    end: int

    @property
    def share(self) -> float:
        """How much of all that is open follows."""
        sizes = [len(step.links or step.sets) for step in self.steps]
        return sum(sizes[self.start : self.end]) / sum(sizes[self.start :])

    @property
    def words(self) -> int:
        """How much there is to read in the step."""
        step = self.steps[self.start]
        return sum(len(part.text.split()) for part in step.parts or [step])

    def rank(self) -> tuple[float, int]:
        """The best exercise is hard to guess, and then short to explain."""
        return max(self.share, FAIR_SHARE), self.words

    def record(self) -> Record:
        path = [
            {"technique": step.technique, "level": step.level, "sets": step.sets}
            | unless_empty(links=step.links, isOnShow=step.technique in ON_SHOW)
            for step in self.steps
        ]
        step = step_record(self.steps[self.start])
        return {
            "puzzle": self.puzzle.record(),
            "path": path,
            "start": self.start,
            "end": self.end,
            "step": step,
        }


def taught(genre: AnyGenre) -> list[str]:
    """The techniques that have a lesson, easiest first."""
    names = [name for name, level in genre.techniques.items() if level != "extreme" and name not in ON_SHOW]
    return [name for name in names if (genre.name, name) not in UNTAUGHT]


@cache
def stored_puzzles() -> dict[tuple[str, str], list[Record]]:
    """The records of each lesson, by its genre and technique."""
    puzzles = defaultdict(list)
    for line in (files("lampline.web") / "lessons.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        puzzles[tuple(record["lesson"])].append(record)
    return dict(puzzles)


def best_exercise(genre: AnyGenre, puzzle: AnyPuzzle, technique: str) -> Exercise:
    steps = genre.explain(puzzle).steps
    levels = [LEVELS.index(step.level) for step in steps]

    def exercise_at(start: int) -> Exercise:
        harder = (index for index in range(start, len(steps)) if levels[index] > levels[start])
        return Exercise(puzzle, steps, start, next(harder, len(steps)))

    starts = [index for index, step in enumerate(steps) if step.technique == technique]
    return min(map(exercise_at, starts), key=Exercise.rank)


def exercises(genre: AnyGenre, technique: str) -> list[Exercise]:
    """Those whose step has the same outline as the lesson's example come first."""
    records, example = stored_puzzles()[genre.name, technique], _outline(genre.idea(technique).step)
    found = [best_exercise(genre, genre.parse(record), technique) for record in records]
    return sorted(found, key=lambda one: math.dist(_outline(one.steps[one.start]), example))


def _outline(step: Step) -> tuple[int, bool]:
    """How many groups of cells a step's picture has, and whether it supposes something."""
    groups = sum(len(layer.groups) for layer in step.picture)
    return groups, any(part.conclusion for part in step.parts)


def syllabus(genre: AnyGenre) -> list[Record]:
    cards = catalogue(genre.kind)
    return [
        {
            "technique": name,
            "level": genre.techniques[name],
            "text": cards[name]["text"],
            "positions": POSITIONS,
        }
        for name in taught(genre)
    ]


def lesson(genre: AnyGenre, technique: str) -> Record:
    techniques = taught(genre)
    if technique not in techniques:
        raise BadInputError(f"{genre.name} has no lesson on {technique!r:.30}")
    return {
        "level": genre.techniques[technique],
        "following": dict(pairwise(techniques)).get(technique),
        "idea": genre.idea(technique).record(),
        "exercises": [exercise.record() for exercise in exercises(genre, technique)],
    }
