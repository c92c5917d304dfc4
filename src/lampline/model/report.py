"""What analysing gives back. It stands apart, since defining it would slow every start-up."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from lampline.model.grid import Cell, Edit
from lampline.model.puzzle import AnyGrid
from lampline.model.results import Status

GridT_co = TypeVar("GridT_co", bound=AnyGrid, covariant=True)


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
