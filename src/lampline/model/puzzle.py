"""What code that serves both kinds may ask of a puzzle."""

from collections.abc import Iterable
from typing import Any, ClassVar, Protocol, Self

from lampline.model.errors import BadInputError
from lampline.model.grid import Edit

PuzzleId = str | int | None


def check_kind(puzzle: object, kind: str) -> None:
    """Refuse text, a bare grid or the other kind's puzzle where a puzzle of this kind is needed."""
    if getattr(puzzle, "kind", None) != kind:
        raise BadInputError(f"expected a {kind}.Puzzle, such as {kind}.parse gives")


class AnyPuzzle(Protocol):
    kind: ClassVar[str]

    @property
    def grid(self) -> Any: ...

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

    def record(self) -> dict[str, Any]:
        """The native JSON record."""
