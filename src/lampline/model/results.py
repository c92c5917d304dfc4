"""What solving and checking give back. `GridT` is the kind's own grid."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from lampline.model.grid import Cell
from lampline.model.puzzle import GridT as GridT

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
