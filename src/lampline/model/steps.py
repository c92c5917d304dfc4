"""What explaining, hinting, grading, generating and tuning give back.

Applying the `sets` and `links` of each step in turn gives the position from which the next one follows.

Expert and extreme steps, and no others, have a `chain`. What a chain settles holds only inside it:

    what-if, nested-what-if    suppose, step, ..., contradiction
    either-way                 suppose, step, ..., suppose, step, ...

A step of technique `suppose` holds the assumption in its `sets` or `links`, and starts from the position
before the chain, so the second case of `either-way` drops the first. A `contradiction` settles nothing, and
its `cells` are where a rule breaks. Only in a `nested-what-if` do a chain's steps have chains of their own.
"""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from lampline.model.grid import Cell, Edit
from lampline.model.puzzle import AnyGrid, AnyPuzzle, Record

Puzzle_co = TypeVar("Puzzle_co", bound=AnyPuzzle, covariant=True)
Grid_co = TypeVar("Grid_co", bound=AnyGrid, covariant=True)

Level = Literal["easy", "medium", "hard", "expert", "extreme"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert", "extreme")

Aim = Literal["easy", "medium", "hard", "expert", "extreme", "harder", "easier"]
"""What tuning is to reach: a grade, or a score that is higher or lower by at least 0.1."""

Link = tuple[Cell, Cell, bool]
"""Two neighbouring cells of a meander, and whether the path joins them."""


Point = tuple[float, float]
"""A row and a column. Whole numbers are the middle of a cell, and halves its borders."""


@dataclass(frozen=True, slots=True)
class Part:
    """A sentence or two of a step, to be read beside its picture."""

    text: str
    cells: tuple[Cell, ...]
    conclusion: str = ""
    """In the last part of a step that supposes something: the end of `text`, which says what really holds."""
    settles: tuple[Cell, ...] = ()
    """The cells of the step's `sets` that this part concludes. The last part concludes all the rest."""


@dataclass(frozen=True, slots=True)
class Layer:
    """What one part of a step adds to the picture."""

    frames: tuple[Cell, ...] = ()
    """The cells that it speaks of."""
    groups: tuple[tuple[str, tuple[Cell, ...]], ...] = ()
    """Each has a letter, which stands for its cells in the words."""
    sets: tuple[Edit, ...] = ()
    links: tuple[Link, ...] = ()
    """Both hold only under a supposition."""
    labels: tuple[tuple[str, Point], ...] = ()
    arrows: tuple[tuple[Point, Point], ...] = ()
    """From a cause to its effect, along a row or a column."""
    strand: tuple[Cell, ...] = ()
    """A stretch of a meander's path, in order."""
    faults: tuple[Cell, ...] = ()
    known: tuple[Cell, ...] = ()
    """Cells that a finished number rules out, and that a hint takes as read."""
    closed: tuple[tuple[Cell, Cell], ...] = ()
    """Neighbours that are already known not to be joined, where the part relies on that."""
    afresh: bool = False
    """Whether it starts another case, which drops the earlier layers."""


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction: `cells` is the evidence, where to look first; `sets` and `links` are the conclusions."""

    technique: str
    level: Level
    text: str
    cells: tuple[Cell, ...]
    sets: tuple[Edit, ...]
    links: tuple[Link, ...] = ()
    chain: tuple["Step", ...] = ()
    """The steps of a what-if, from its assumption to its contradiction. `text` does not repeat them."""
    parts: tuple[Part, ...] = ()
    """A long step in small pieces, which take the place of `text` and `chain` beside the picture."""
    picture: tuple[Layer, ...] = ()
    """One layer for each part, if it has parts. A step that `cells` shows well enough has none."""
    sentences: tuple[str, ...] = ()
    """`text`, a sentence at a time. A remark on the tiles that the step completes stays with the last."""


@dataclass(frozen=True, slots=True)
class Explanation:
    solved: bool
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """The player's mistakes if there are any, else the way to the next bulb or tile."""

    mistakes: tuple[Cell, ...]
    step: Step | None
    """None if there are mistakes or only they were asked for, or if nothing more is forced."""
    text: str = ""
    """The hint as a sentence: what is wrong, the step's text, or why there is no step."""
    wrong_links: tuple[Link, ...] = ()
    """The player's links that are mistakes. Their cells are among `mistakes`."""
    further: tuple[Step, ...] = ()
    """The steps after `step`, up to the first that settles a bulb or a tile. That one needs them all."""


@dataclass(frozen=True, slots=True)
class Grade:
    grade: Level
    score: float
    """From 1 to below 2 for easy, and so on to below 6 for extreme."""
    techniques: tuple[tuple[str, int], ...]
    """Each technique used, with the number of its steps."""
    path: tuple[Level, ...] = field(default=(), repr=False, compare=False)
    """The level of each step of the explanation. It ends early at a step that is too long to write down."""


@dataclass(frozen=True, slots=True)
class Generated(Generic[Puzzle_co, Grid_co]):
    puzzle: Puzzle_co
    solution: Grid_co
    grade: Level
    score: float


@dataclass(frozen=True, slots=True)
class Tuned(Generated[Puzzle_co, Grid_co]):
    edits: tuple[Edit, ...]
    """What leads from the old puzzle to this one. There are none if the old one would do."""
    limit: str | None = None
    """Which limit cut short the search for fewer edits or more choices."""


def step_record(step: Step) -> Record:
    """A step in JSON. The optional fields are there only where it has them, as in its parts and layers."""
    record: Record = {name: getattr(step, name) for name in ("technique", "level", "text", "cells", "sets")}
    return record | unless_empty(
        links=step.links,
        chain=list(map(step_record, step.chain)),
        parts=list(map(_filled_fields, step.parts)),
        picture=list(map(_filled_fields, step.picture)),
    )


def _filled_fields(value: Part | Layer) -> Record:
    return unless_empty(**{name: getattr(value, name) for name in value.__dataclass_fields__})


def unless_empty(**values: object) -> Record:
    return {name: value for name, value in values.items() if value}
