"""Formulas in groups of clauses, each under a comment that says what it means, and their DIMACS text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from lampline.formats.codec import Codec
from lampline.model.errors import LimitError
from lampline.runtime.budget import Budget

Clause = Sequence[int]

MOST_BYTES = 1 << 29
"""Of a formula or a proof, as text."""

CLAUSES_BETWEEN_CHECKS = 5000


class Group(NamedTuple):
    meaning: str
    clauses: Iterable[Clause]


class Encoding(ABC):
    """The rules of one puzzle. It starts from the puzzle itself, and shares nothing with the solvers."""

    heading: list[str]
    """What the puzzle is, and what the variables mean."""
    cell_variables: int

    @abstractmethod
    def local_rules(self) -> Iterator[Group]:
        """The rules about a few cells at a time."""

    @abstractmethod
    def barring(self, solution: Any) -> Clause:
        """The clause that this solution alone breaks."""

    def whole_rules(self) -> Iterator[Group]:
        """The rules whose models are exactly the solutions."""
        return self.local_rules()

    def cuts(self, model: Sequence[int]) -> list[Group]:
        """Clauses of the whole rules that a model of the local ones breaks. None if it is a solution."""
        return []

    def dimacs(self, groups: Iterable[Group], budget: Budget) -> str:
        lines, size, count, variables = [], 0, 0, self.cell_variables
        for meaning, clauses in groups:
            lines.append(f"c {meaning}")
            for clause in clauses:
                lines.append(" ".join(map(str, [*clause, 0])))
                size, count = size + len(lines[-1]), count + 1
                variables = max([variables, *map(abs, clause)])
                if count % CLAUSES_BETWEEN_CHECKS == 0:
                    check_size("formula", size, budget)
        return "\n".join([*(f"c {line}" for line in self.heading), f"p cnf {variables} {count}", *lines])


def check_size(what: str, size: int, budget: Budget) -> None:
    budget.check()
    if size > MOST_BYTES:
        raise LimitError(f"the {what} is past the limit of {MOST_BYTES >> 20}M")


def dimacs_codec(encode: Callable[[Any], Encoding]) -> Codec[Any, Any]:
    def write(puzzle: Any, solution: Any) -> str:
        encoding = encode(puzzle)
        return encoding.dimacs(encoding.whole_rules(), Budget())

    return Codec(None, write)
