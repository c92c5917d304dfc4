"""The puzzles of an input, one by one, as the readers hand them to the verbs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from lampline.model.errors import BadInputError
from lampline.model.grid import Cell
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId, Record

RawRecord = dict[str, Any]
"""A JSON object, not yet checked."""


@dataclass(slots=True)
class Entry:
    puzzle: AnyPuzzle
    solution: AnyGrid | None = None
    """An answer that came with the puzzle, as a grid. It may be wrong."""
    warnings: tuple[str, ...] = ()
    format: str = ""
    line: int = 1
    """Where it starts in the input."""
    number: int = 1
    """Its place among the puzzles of the input, for a verb that counts them."""
    doubtful: tuple[Cell, ...] = ()
    """Cells of a picture that may be misread."""
    record: Record | None = None
    """The JSON record that it came from."""
    file: str = ""
    """Where a command reads several."""


@dataclass(slots=True)
class BadEntry:
    """A record that could not be read. The rest of the input goes on without it."""

    line: int
    error: str
    id: PuzzleId = None
    cause: type[BadInputError] = BadInputError
    is_foreign: bool = False
    """Nothing shows that it is in any of our formats."""
    record: Record | None = None
    file: str = ""

    def exception(self) -> BadInputError:
        """For a caller that stops at the first bad record."""
        return self.cause(f"line {self.line}: " + self.error if self.line > 1 else self.error)


Entries = Iterator[Entry | BadEntry]


def only_entry(entries: Entries) -> Entry:
    """The one puzzle of an input, or an error."""
    found = list(islice(entries, 2))
    if bad := [entry for entry in found if isinstance(entry, BadEntry)]:
        raise bad[0].exception()
    if len(found) > 1:
        raise BadInputError(f"line {found[1].line}: a second puzzle starts here, but one was expected")
    return cast(Entry, found[0])


def check_same_size(puzzle: AnyPuzzle, solution: AnyGrid) -> None:
    if (size := f"{len(solution[0])}x{len(solution)}") != f"{puzzle.width}x{puzzle.height}":
        raise BadInputError(f"the solution is {size}, but the board is {puzzle.width}x{puzzle.height}")
