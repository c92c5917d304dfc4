"""Chooses puzzles for each lesson of the page's course that has none, in src/lampline/web/lessons.jsonl.

Run it when a technique is added. To have a lesson's puzzles chosen afresh, first delete its lines.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from lampline.genre import AnyGenre
from lampline.genres import GENRES
from lampline.model.errors import BadInputError, LimitError
from lampline.model.puzzle import Record
from lampline.model.steps import LEVELS
from lampline.runtime.files import replacing
from lampline.runtime.json_text import to_json
from lampline.web.course import FAIR_SHARE, POSITIONS, Exercise, best_exercise, stored_puzzles, taught

TARGET = Path(__file__).parents[1] / "src" / "lampline" / "web" / "lessons.jsonl"
SIZES = {"lightup": 7, "meander": 6, "simpleloop": 8}
ENOUGH_FAIR, TRIES = 7, 24

SCATTERED = {"size": 6, "symmetry": "none", "style": "random", "blocks": 20}
RARE: dict[tuple[str, str], dict[str, Any]] = {
    ("lightup", "fish"): SCATTERED,
    ("lightup", "room-counting"): SCATTERED,
    ("lightup", "either-way"): {"size": 9},
    ("meander", "two-ways-left"): {"size": 8},
    ("meander", "either-way"): {"size": 10, "grade": "expert"},
    ("simpleloop", "two-ways-left"): {"size": 10},
}
"""Where the generator finds the techniques that its usual puzzles seldom need."""


def candidates(genre: AnyGenre, technique: str) -> Iterator[Exercise]:
    """Puzzles that are a level harder come first, since in those not every right move follows at this one."""
    level = genre.techniques[technique]
    rare = RARE.get((genre.name, technique), {})
    for grade in [level] if "grade" in rare else [LEVELS[LEVELS.index(level) + 1], level]:
        order = {"size": SIZES[genre.name], "grade": grade} | rare
        # The generator may give up, and it makes no extreme Simple Loop.
        with suppress(LimitError, BadInputError):
            count = POSITIONS if grade == level else TRIES
            for made in genre.generate(technique=technique, count=count, seed=1, **order):
                yield best_exercise(genre, made.puzzle, technique)


def chosen(genre: AnyGenre, technique: str) -> list[Record]:
    found = []
    for exercise in candidates(genre, technique):
        found.append(exercise)
        if sum(one.share <= FAIR_SHARE for one in found) == ENOUGH_FAIR:
            break
    best = sorted(found, key=Exercise.rank)[:POSITIONS]
    print(genre.name, technique, *(f"{one.share:.0%}" for one in best), file=sys.stderr)
    return [{"lesson": [genre.name, technique]} | one.puzzle.record() for one in best]


def main() -> None:
    records = [
        record
        for genre in GENRES.values()
        for technique in taught(genre)
        for record in stored_puzzles().get((genre.name, technique)) or chosen(genre, technique)
    ]
    with replacing(TARGET) as file:
        file.write("".join(f"{to_json(record)}\n" for record in records).encode())


if __name__ == "__main__":
    main()
