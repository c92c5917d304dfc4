"""Turns the kernel's moves into steps with sentences. What-ifs are told here; each puzzle tells the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lampline.model.grid import Cell, Edit, listed, plural
from lampline.model.steps import LEVELS, Link, Step


class Part(NamedTuple):
    """One piece of a pattern. The technique's file in the kernel says what its numbers mean."""

    anchor: int
    amount: int
    cells: list[int]


class Move(NamedTuple):
    """A step as the kernel gives it, with cells as indices and facts as literals."""

    technique: str
    level: int
    obvious: bool
    anchor: int
    conclusions: list[int]
    premises: list[int]
    raw_parts: list[tuple[int, int, list[int]]]
    chain: list[tuple[Any, ...]]

    @property
    def parts(self) -> list[Part]:
        return [Part(*part) for part in self.raw_parts]


Telling = tuple[str, Iterable[int]]
"""A sentence, and the cells that prove it."""


class Narrator(ABC):
    def __init__(self, width: int) -> None:
        self.width = width

    @abstractmethod
    def reason(self, move: Move) -> Telling:
        """A move by one of the puzzle's own techniques."""

    @abstractmethod
    def fault(self, move: Move) -> Telling:
        """The rule that a what-if breaks, as a clause."""

    @abstractmethod
    def fact(self, literal: int) -> Telling:
        """A literal as a clause, such as `r1c2 holds a bulb`."""

    @abstractmethod
    def marks(self, literals: Sequence[int]) -> tuple[tuple[Edit, ...], tuple[Link, ...]]:
        """Literals as the `sets` and `links` of a step."""

    def tell(self, move: Move) -> Step:
        """The next step of the solving path. Each move is told or passed over, in order."""
        return self._step(move)

    def pass_over(self, move: Move) -> None:  # noqa: B027
        """Take note of a move that needs no telling."""

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def name(self, index: int) -> str:
        row, column = divmod(index, self.width)
        return f"r{row + 1}c{column + 1}"

    def names(self, indices: Iterable[int], last: str = "and", most: int = 10) -> str:
        cells = list(indices)
        if len(cells) <= most:
            return listed([self.name(cell) for cell in cells], last)
        return listed([*map(self.name, cells[: most - 2]), f"{len(cells) - most + 2:,} more"], last)

    def _step(self, move: Move) -> Step:
        if move.chain:
            return self._what_if(move)
        if move.technique == "suppose":
            clause, cells = self.fact(move.conclusions[0])
            return self._made(move, f"Suppose that {clause}.", cells)
        return self._made(move, *self.reason(move))

    def _made(self, move: Move, text: str, cells: Iterable[int], chain: Sequence[Step] = ()) -> Step:
        evidence = tuple([divmod(cell, self.width) for cell in dict.fromkeys(cells)])
        return Step(
            move.technique, LEVELS[move.level], text, evidence, *self.marks(move.conclusions), tuple(chain)
        )

    def _what_if(self, move: Move) -> Step:
        moves = [Move(*inner) for inner in move.chain]
        supposed, cells = self.fact(moves[0].conclusions[0])
        concluded, _ = self.fact(move.conclusions[0])
        if move.technique == "either-way":
            chain = [self._step(inner) for inner in moves]
            other, _ = self.fact(moves[0].conclusions[0] ^ 1)
            text = f"Either {supposed}, or {other}. Both cases lead to the same: {concluded}."
        else:
            broken, where = self.fault(moves[-1])
            ending = self._made(moves[-1]._replace(technique="contradiction"), f"But now {broken}.", where)
            chain = [*map(self._step, moves[:-1]), ending]
            text = f"Suppose that {supposed}. {_distance(chain)}, {broken}. So {concluded}."
        landmarks = [row * self.width + column for step in chain for row, column in step.cells[:1]]
        return self._made(move, text, [*cells, *landmarks], chain)


def _distance(chain: Sequence[Step]) -> str:
    inner = sum(bool(step.chain) for step in chain)
    if len(chain) == 2:
        return "At once"
    steps = f"After {plural(len(chain) - 2, 'step')}"
    return f"{steps} of search, with {plural(inner, 'what-if')} among them" if inner else steps


def opening(clause: str) -> str:
    """A clause at the start of a sentence. The name of a cell stays as it is."""
    return clause if clause[1:2].isdigit() else clause[:1].upper() + clause[1:]
