"""What explaining, hinting, grading and generating give back."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from lampline.core.grid import Cell, Edit
from lampline.core.results import GridT

PuzzleT = TypeVar("PuzzleT")

Level = Literal["easy", "medium", "hard", "expert", "extreme"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert", "extreme")

Link = tuple[Cell, Cell, bool]
"""Two neighbouring cells of a meander, and whether the path joins them."""


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction: `cells` is the evidence, `sets` and `links` are the conclusions."""

    technique: str
    level: Level
    text: str
    cells: tuple[Cell, ...]
    sets: tuple[Edit, ...]
    links: tuple[Link, ...] = ()
    chain: tuple["Step", ...] = ()
    """The steps of a what-if, from its assumption to its contradiction."""


@dataclass(frozen=True, slots=True)
class Explanation:
    solved: bool
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """The player's mistakes if there are any, else the easiest next step."""

    mistakes: tuple[Cell, ...]
    step: Step | None


@dataclass(frozen=True, slots=True)
class Grade:
    grade: Level
    score: float
    techniques: tuple[tuple[str, int], ...]
    """Each technique used, with the number of its steps."""


@dataclass(frozen=True, slots=True)
class Generated(Generic[PuzzleT, GridT]):
    puzzle: PuzzleT
    solution: GridT
    grade: Level
    score: float
