"""What code that serves both kinds may ask of a puzzle."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any, ClassVar, Protocol, Self, TypeVar

from lampline.model.errors import BadInputError
from lampline.model.grid import Edit

PuzzleId = str | int | None

AnyGrid = Sequence[Sequence[str | int]]
"""Rows of a Light Up's symbols, or of a meander's tiles."""

Record = dict[str, object]
"""A JSON object."""

PuzzleT = TypeVar("PuzzleT", bound="AnyPuzzle")
GridT = TypeVar("GridT", bound=AnyGrid)


def check_kind(puzzle: object, kind: str) -> None:
    """Refuse text, a bare grid or the other kind's puzzle where a puzzle of this kind is needed."""
    if getattr(puzzle, "kind", None) != kind:
        raise BadInputError(f"expected a {kind}.Puzzle, such as {kind}.parse gives")


class AnyPuzzle(Protocol):
    kind: ClassVar[str]

    @property
    def grid(self) -> AnyGrid: ...

    @property
    def position(self) -> AnyGrid: ...

    @property
    def id(self) -> PuzzleId: ...

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    @property
    def has_marks(self) -> bool: ...

    def bare(self) -> Self:
        """The puzzle without a player's marks."""

    def marked(self, position: Any) -> Self:
        """The puzzle with a grid, such as a solution, as its marks."""

    def edited(self, edits: Iterable[Edit]) -> Self:
        """The puzzle with some cells changed, as by a fix."""

    def record(self) -> Record:
        """The native JSON record."""


def notebook_picture(puzzle: AnyPuzzle) -> str | None:
    """A puzzle as SVG, unless it is too large to take in. `draw` lies above, so is found by name."""
    if puzzle.width * puzzle.height > 10_000:
        return None
    return str(import_module(f"lampline.{puzzle.kind}").draw(puzzle).svg())
