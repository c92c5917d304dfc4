"""What solving, checking and analysing give back. `GridT` is the kind's own grid."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from lampline.model.grid import Cell, Edit
from lampline.model.puzzle import AnyGrid, GridT as GridT

GridT_co = TypeVar("GridT_co", bound=AnyGrid, covariant=True)

Status = Literal["unique", "multiple", "none", "solved", "unknown"]
"""`solved`: uniqueness was not asked for. `unknown`: a limit was reached."""

Goal = Literal["any", "first", "fewest", "most"]


class Bounds(NamedTuple):
    """The fewest or the most is one of these, or between them."""

    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Result(Generic[GridT]):
    """A puzzle's status, and one solution if one was found."""

    status: Status
    solution: GridT | None = None
    limit: str | None = None
    """Which limit cut the work short. A solution is then valid, but not proven first, fewest or most."""
    bounds: Bounds | None = field(default=None, repr=False, compare=False)
    """What is proven of the fewest or the most. Without a limit, the two are equal."""


@dataclass(frozen=True, slots=True)
class Fault:
    """One broken rule, with the cells that break it and a sentence."""

    rule: str
    cells: tuple[Cell, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """The judgement of an answer. It is true when the answer is right."""

    faults: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok


@dataclass(frozen=True, slots=True)
class Report(Generic[GridT_co]):
    """The setter's report. A field is None where it does not apply, or where a limit came first."""

    status: Status
    forced: GridT_co | None = None
    """What all solutions share: `*`, `+` or `.` in Light Up, a tile or 0 in a meander."""
    doubtful: tuple[Cell, ...] | None = None
    """The cells on which solutions differ."""
    solutions: tuple[GridT_co, ...] | None = None
    """The only solution, or two that differ."""
    fixes: tuple[tuple[Edit, ...], ...] | None = None
    """Each fix leaves exactly one solution. The smallest come first."""
    redundant: tuple[Cell, ...] | None = None
    """Each of these clues can go by itself and leave the puzzle unique."""
    clash: tuple[Cell, ...] | None = None
    """Clues that have no solution by themselves, none of which can be spared."""
    limit: str | None = None
    partial: "Report[GridT_co] | None" = None
    """What a limit left of the field that was under way. All of it is true, but a list may have more to come,
    and a clash may have clues to spare."""
    cause: str | None = None
    """Where the clash is empty: what in the board's shape leaves no solution."""
