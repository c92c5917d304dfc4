"""The puzzles of an input, one by one, as the readers hand them to the verbs."""

from dataclasses import dataclass
from typing import Any

from lampline.model.errors import BadInputError
from lampline.model.puzzle import PuzzleId


@dataclass(slots=True)
class Entry:
    puzzle: Any
    format: str
    line: int
    """Where it starts in the input, from 1."""
    solution: Any = None
    """An answer that came with the puzzle, as a grid. It may be wrong."""
    warnings: tuple[str, ...] = ()
    number: int = 1
    """Its place among the puzzles of the input, for a verb that counts them."""


@dataclass(slots=True)
class BadEntry:
    """A record that could not be read. The rest of the input goes on without it."""

    line: int
    error: str
    id: PuzzleId = None
    cause: type[BadInputError] = BadInputError

    def exception(self) -> BadInputError:
        """For a caller that stops at the first bad record."""
        return self.cause(f"line {self.line}: {self.error}" if self.line > 1 else self.error)
