"""Turns the kernel's moves into steps with words and a picture.

A puzzle tells a move as lines: short sentences, each with what it adds to the picture. A step's `text`,
`parts` and `picture` all come from those. What-ifs are put together here.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Any, NamedTuple

from lampline.model.grid import Cell, Edit, cell_name, listed
from lampline.model.steps import LEVELS, Layer, Link, Part, Step

MOST_WORDS, MOST_NAMED = 30, 5
"""What can be taken in at once."""

NOTHING = Layer()

_CELL_NAME = re.compile(r"r(\d+)c(\d+)")
_LETTER = re.compile(r"\b[A-Z]\d*\b")
"""The name of a group. So no sentence beside groups starts with the article."""


class Piece(NamedTuple):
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
    conclusions: Sequence[int]
    premises: Sequence[int] = ()
    raw_pieces: Sequence[tuple[int, int, list[int]]] = ()
    chain: Sequence[tuple[Any, ...]] = ()

    @property
    def pieces(self) -> list[Piece]:
        return [Piece(*piece) for piece in self.raw_pieces]


class Line(NamedTuple):
    text: str
    layer: Layer = NOTHING


class Narrator(ABC):
    def __init__(self, width: int) -> None:
        self.width = width

    @abstractmethod
    def reason(self, move: Move) -> Iterable[Line]:
        """A move by one of the puzzle's own techniques."""

    @abstractmethod
    def evidence(self, move: Move) -> Iterable[int]:
        """The cells that prove a move or a fault, starting with where to look."""

    @abstractmethod
    def fault(self, move: Move) -> Line:
        """The rule that a what-if breaks, as a clause."""

    @abstractmethod
    def fact(self, literal: int) -> str:
        """A literal as a clause, such as `r1c2 holds a bulb`."""

    @abstractmethod
    def cells_of(self, literal: int) -> list[int]: ...

    @abstractmethod
    def marks(self, literals: Sequence[int]) -> tuple[tuple[Edit, ...], tuple[Link, ...]]:
        """Literals as the `sets` and `links` of a step."""

    @abstractmethod
    def trial(self, moves: Sequence[Move], numbers: Iterator[int]) -> Iterator[Line]:
        """A supposition and the moves that follow from it. Each line shows its number in the picture."""

    @abstractmethod
    def mark_made(self, move: Move) -> Sequence[int]:
        """The literals of a bulb or a tile that the next move of the path settles, if it settles any."""

    @abstractmethod
    def pass_over(self, move: Move) -> None:
        """Take note of a move that needs no telling."""

    def tell(self, move: Move) -> Step:
        """The next step of the solving path. Each move is told or passed over, in order."""
        return self._what_if(move) if move.chain else self.made(move, list(self.reason(move)))

    def in_hint(self, move: Move, needed: set[int]) -> Move:
        """A move as a hint gives it, when just these literals lead on to a mark."""
        return move

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def cells(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        return tuple([divmod(index, self.width) for index in dict.fromkeys(indices)])

    def name(self, index: int) -> str:
        row, column = divmod(index, self.width)
        return f"r{row + 1}c{column + 1}"

    def names(self, indices: Iterable[int], last: str = "and") -> str:
        return listed([self.name(cell) for cell in indices], last)

    def group_names(self, cells: Sequence[Cell]) -> str:
        return listed([cell_name(cell) for cell in cells])

    def sentence(self, move: Move) -> str:
        """A move of a chain, in one line."""
        if move.technique == "suppose":
            return f"Suppose that {self.fact(move.conclusions[0])}."
        if move.chain:
            return f"Another what-if, inside this one, shows that {self.fact(move.conclusions[0])}."
        return " ".join(line.text for line in self.reason(move))

    def refutation(self, moves: Sequence[Move], conclusion: int) -> list[Line]:
        """The lines of a supposition, what follows, and the rule that breaks."""
        clause, layer = self.fault(moves[-1])
        return [
            *self.trial(moves[:-1], count(1)),
            Line(f"But now {clause}. So {self.fact(conclusion)}.", layer),
        ]

    def made(self, move: Move, lines: list[Line], ending: str = "") -> Step:
        """`ending` is for the text alone, since a picture shows it."""
        text = " ".join([line.text for line in lines]) + ending
        picture = tuple([line.layer for line in lines]) if lines[0].layer is not NOTHING else ()
        text = self._spelled_out(text, lines) if picture else text
        step = self._plain(move, text)
        if is_small(text):
            return replace(step, picture=picture) if picture else step
        return replace(step, parts=_parts(lines, step.cells), picture=picture)

    def _plain(self, move: Move, text: str) -> Step:
        cells = self.cells_of(move.conclusions[0]) if move.anchor < 0 else self.evidence(move)
        return Step(
            move.technique, LEVELS[move.level], text, self.cells(cells), *self.marks(move.conclusions)
        )

    def _spelled_out(self, text: str, lines: list[Line]) -> str:
        """Without a picture, each letter needs its cells where it first comes up."""
        unsaid = _groups(lines)

        def spelled(match: re.Match[str]) -> str:
            return (
                f"{match[0]} ({self.group_names(cells)})" if (cells := unsaid.pop(match[0], ())) else match[0]
            )

        return _LETTER.sub(spelled, text)

    def _what_if(self, move: Move) -> Step:
        moves, conclusion = [Move(*inner) for inner in move.chain], move.conclusions[0]
        supposed, concluded = moves[0].conclusions[0], self.fact(conclusion)
        if move.technique == "either-way":
            lines, chain = self._cases(moves, concluded), [*map(self._inner, moves)]
            cases = f"Either {self.fact(supposed)}, or {self.fact(supposed ^ 1)}."
            text = f"{cases} Both cases lead to the same: {concluded}."
        else:
            moves = _depth_first(moves) if move.technique == "what-if" else moves
            lines, broken = self.refutation(moves, conclusion), self.fault(moves[-1]).text
            ending = replace(self._plain(moves[-1], f"But now {broken}."), technique="contradiction")
            chain = [*map(self._inner, moves[:-1]), ending]
            text = (
                f"Suppose that {self.fact(supposed)}. That goes wrong in the end: {broken}. So {concluded}."
            )
        cells = tuple(dict.fromkeys([*chain[0].cells, *(step.cells[0] for step in chain)]))
        sets, links = self.marks(move.conclusions)
        told = _parts(lines, cells), tuple([line.layer for line in lines])
        return Step(move.technique, LEVELS[move.level], text, cells, sets, links, tuple(chain), *told)

    def _inner(self, move: Move) -> Step:
        return self._what_if(move) if move.chain else self._plain(move, self.sentence(move))

    def _cases(self, moves: Sequence[Move], concluded: str) -> list[Line]:
        split, numbers = max(at for at, move in enumerate(moves) if move.technique == "suppose"), count(1)
        first = list(self.trial(moves[:split], numbers))
        (text, layer), *rest = self.trial(moves[split:], numbers)
        turn = Line(text.replace("Suppose", "Now suppose instead", 1), replace(layer, afresh=True))
        return [*first, turn, *rest, Line(f"So in both cases {concluded}.")]


def _depth_first(moves: list[Move]) -> list[Move]:
    """The kernel finds a chain breadth first, but a reader follows one thread at a time.

    An obvious move stays right after the one that it follows from.
    """
    starts = [at for at, move in enumerate(moves) if not move.obvious]
    runs = [moves[start:end] for start, end in pairwise([*starts, len(moves)])]
    source = {fact: at for at, run in enumerate(runs) for move in run for fact in move.conclusions}
    told, stack = {0: runs[0]}, [len(runs) - 1]
    while stack:
        causes = {source.get(fact, 0) for fact in runs[stack[-1]][0].premises}
        if untold := [cause for cause in causes if cause not in told]:
            stack.append(min(untold))
        else:
            at = stack.pop()
            told[at] = runs[at]
    return [move for run in told.values() for move in run]


def is_small(text: str) -> bool:
    return text.count(" ") < MOST_WORDS and len(set(_CELL_NAME.findall(text))) <= MOST_NAMED


def _groups(lines: list[Line]) -> dict[str, tuple[Cell, ...]]:
    return dict(group for line in lines for group in line.layer.groups)


def _parts(lines: list[Line], evidence: tuple[Cell, ...]) -> tuple[Part, ...]:
    groups = _groups(lines)

    def spoken_of(line: Line) -> tuple[Cell, ...]:
        named = [(int(row) - 1, int(column) - 1) for row, column in _CELL_NAME.findall(line.text)]
        lettered = [cell for letter in _LETTER.findall(line.text) for cell in groups.get(letter, ())]
        return tuple(dict.fromkeys([*named, *line.layer.frames, *lettered])) or evidence

    return tuple([Part(line.text, spoken_of(line)) for line in lines])


def letter(number: int) -> str:
    """A to Z, and then A2."""
    rounds, place = divmod(number, 26)
    return chr(ord("A") + place) + (str(rounds + 1) if rounds else "")


def opening(clause: str) -> str:
    """A clause at the start of a sentence. The name of a cell stays as it is."""
    return clause if clause[1:2].isdigit() else clause[:1].upper() + clause[1:]
