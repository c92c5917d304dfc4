"""What explaining, hinting, grading and generating give back.

Applying the `sets` and `links` of each step in turn gives the position from which the next one follows.

Expert and extreme steps, and no others, have a `chain`. What a chain settles holds only inside it:

    what-if, nested-what-if    suppose, step, ..., contradiction
    either-way                 suppose, step, ..., suppose, step, ...

A step of technique `suppose` holds the assumption in its `sets` or `links`, and starts from the position
before the chain, so the second case of `either-way` drops the first. A `contradiction` settles nothing, and
its `cells` are where a rule breaks. Only in a `nested-what-if` do a chain's steps have chains of their own.
"""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from lampline.model.grid import Cell, Edit
from lampline.model.puzzle import AnyGrid, AnyPuzzle

Puzzle_co = TypeVar("Puzzle_co", bound=AnyPuzzle, covariant=True)
Grid_co = TypeVar("Grid_co", bound=AnyGrid, covariant=True)

Level = Literal["easy", "medium", "hard", "expert", "extreme"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert", "extreme")

Link = tuple[Cell, Cell, bool]
"""Two neighbouring cells of a meander, and whether the path joins them."""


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


@dataclass(frozen=True, slots=True)
class Explanation:
    solved: bool
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """The player's mistakes if there are any, else the easiest next step."""

    mistakes: tuple[Cell, ...]
    step: Step | None
    """None if there are mistakes or only they were asked for, or if nothing more is forced."""
    text: str = ""
    """The hint as a sentence: what is wrong, the step's text, or why there is no step."""
    wrong_links: tuple[Link, ...] = ()
    """The player's links that are mistakes. Their cells are among `mistakes`."""
    further: tuple[Step, ...] = ()
    """Where `step` settles links alone, the steps after it up to the first that settles a tile."""


@dataclass(frozen=True, slots=True)
class Grade:
    grade: Level
    score: float
    """From 1 to below 2 for easy, and so on to below 6 for extreme."""
    techniques: tuple[tuple[str, int], ...]
    """Each technique used, with the number of its steps."""


@dataclass(frozen=True, slots=True)
class Generated(Generic[Puzzle_co, Grid_co]):
    puzzle: Puzzle_co
    solution: Grid_co
    grade: Level
    score: float
