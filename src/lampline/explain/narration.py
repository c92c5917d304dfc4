"""Turns the kernel's moves into steps with words and a picture.

A puzzle tells a move as lines. A line is a sentence or two, with the cells that they name and what they add
to the picture. A step's `text`, `parts` and `picture` all come from those. What-ifs are put together here.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Any, NamedTuple

from lampline.model.grid import Cell, Edit, cell_name, listed
from lampline.model.steps import LEVELS, Layer, Link, Part, Step

MOST_WORDS, MOST_NAMED = 30, 5
"""A step with more words or more named cells than this is also given in parts."""

NOTHING = Layer()

SUPPOSING = {"suppose": "Suppose", "suppose-instead": "Now suppose instead"}


class PatternPart(NamedTuple):
    """One part of a pattern. The technique's file in the kernel says what its numbers mean."""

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
    raw_pattern: Sequence[tuple[int, int, list[int]]] = ()
    chain: Sequence[tuple[Any, ...]] = ()

    @property
    def pattern(self) -> list[PatternPart]:
        return [PatternPart(*part) for part in self.raw_pattern]


class Line:
    """A sentence or two of a step.

    `named` has the cells that the sentences name, and `letters` the groups, each in the order of mention.
    The line whose layer brings in a group writes it as `{A}`, where the step's text will list its cells.
    """

    def __init__(
        self, *sentences: str, named: Sequence[int] = (), letters: Sequence[str] = (), layer: Layer = NOTHING
    ) -> None:
        self.sentences = sentences
        self.named = named
        self.letters = letters or [name for name, _ in layer.groups]
        self.layer = layer

    @property
    def text(self) -> str:
        """The sentences as they read beside the picture, where a letter is enough for a group."""
        return " ".join(self.sentences).format_map({name: name for name, _ in self.layer.groups})


class Narrator(ABC):
    def __init__(self, width: int) -> None:
        self.width = width

    @abstractmethod
    def reason(self, move: Move) -> Iterable[Line]:
        """Tell a move by one of the puzzle's own techniques. One that supposes ends with its conclusion."""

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
    def cells_of(self, literal: int) -> list[int]:
        """The cells that `fact` names for a literal."""

    @abstractmethod
    def marks(self, literals: Sequence[int]) -> tuple[tuple[Edit, ...], tuple[Link, ...]]:
        """Literals as the `sets` and `links` of a step."""

    @abstractmethod
    def trial(self, moves: Sequence[Move], numbers: Iterator[int]) -> Iterator[Line]:
        """Tell a supposition and the moves that follow from it. Each line has a number in the picture."""

    @abstractmethod
    def mark_made(self, move: Move) -> Sequence[int]:
        """The literals of a bulb or a tile that the next move of the path settles, if it settles any."""

    @abstractmethod
    def pass_over(self, move: Move) -> None:
        """Take note of a move that needs no telling."""

    def tell(self, move: Move) -> Step:
        """Make a step of the next move. Every move of a path must be told or passed over, in order."""
        return self._what_if(move) if move.chain else self.made(move, list(self.reason(move)))

    def in_hint(self, move: Move, needed: set[int]) -> Move:
        """Trim a move for a hint, in which only the `needed` literals lead on to a bulb or a tile."""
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

    def in_chain(self, move: Move) -> Line:
        """Tell a move of a chain in one line, without a picture."""
        if move.technique in SUPPOSING:
            start = f"{SUPPOSING[move.technique]} that"
        elif move.chain:
            start = "Another what-if, inside this one, shows that"
        else:
            [line] = self.reason(move)
            return line
        return Line(f"{start} {self.fact(move.conclusions[0])}.", named=self.cells_of(move.conclusions[0]))

    def refutation(self, moves: Sequence[Move], conclusion: int) -> list[Line]:
        """Tell a supposition, what follows from it, and the rule that it breaks."""
        fault = self.fault(moves[-1])
        ending = Line(
            f"But now {fault.text}.",
            f"So {self.fact(conclusion)}.",
            named=[*fault.named, *self.cells_of(conclusion)],
            layer=fault.layer,
        )
        return [*self.trial(moves[:-1], count(1)), ending]

    def made(self, move: Move, lines: list[Line], ending: Line | None = None) -> Step:
        """Put a step together from its lines. An `ending` goes into the text, but into no part."""
        step = self._plain(move, *[sentence for line in lines for sentence in self._spelled_out(line)])
        named = {self.cell(cell) for line in lines for cell in line.named}.union(*_groups(lines).values())
        if ending:
            step = with_ending(step, ending)
            named.update(self.cells(ending.named))
        if lines[0].layer is not NOTHING:
            step = replace(step, picture=tuple([line.layer for line in lines]))
        if len(step.text.split()) > MOST_WORDS or len(named) > MOST_NAMED:
            step = replace(step, parts=self._parts(lines, step))
        return step

    def _plain(self, move: Move, *sentences: str) -> Step:
        cells = self.cells(self.cells_of(move.conclusions[0]) if move.anchor < 0 else self.evidence(move))
        level, text = LEVELS[move.level], " ".join(sentences)
        return Step(move.technique, level, text, cells, *self.marks(move.conclusions), sentences=sentences)

    def _spelled_out(self, line: Line) -> list[str]:
        """A line's sentences for a reader without the picture: each new letter is followed by its cells."""
        groups = {
            name: f"{name} ({self.group_names(cells)})" if cells else name
            for name, cells in line.layer.groups
        }
        return [sentence.format_map(groups) for sentence in line.sentences]

    def _parts(self, lines: list[Line], step: Step) -> tuple[Part, ...]:
        """Make a part of each line, and mark those that state a conclusion."""
        groups, parts = _groups(lines), []
        for line in lines:
            lettered = [cell for name in line.letters for cell in groups[name]]
            cells = tuple(dict.fromkeys([*self.cells(line.named), *line.layer.frames, *lettered]))
            parts.append(Part(line.text, cells or step.cells))
        if any(line.layer.sets or line.layer.links for line in lines):
            parts[-1] = replace(parts[-1], conclusion=lines[-1].sentences[-1])
            return tuple(parts)
        # The last line to name a concluded cell settles it, but the first two only set out the pattern.
        last_named = {self.cell(cell): at for at, line in enumerate(lines) for cell in line.named}
        for at in range(2, len(parts) - 1):
            settles = tuple([edit[:2] for edit in step.sets if last_named.get(edit[:2]) == at])
            parts[at] = replace(parts[at], settles=settles)
        return tuple(parts)

    def _what_if(self, move: Move) -> Step:
        moves, conclusion = [Move(*inner) for inner in move.chain], move.conclusions[0]
        supposed, concluded = moves[0].conclusions[0], self.fact(conclusion)
        if move.technique == "either-way":
            lines, chain = self._cases(moves, conclusion), [*map(self._inner, moves)]
            sentences = [
                f"Either {self.fact(supposed)}, or {self.fact(supposed ^ 1)}.",
                f"Both cases lead to the same: {concluded}.",
            ]
        else:
            moves = _depth_first(moves) if move.technique == "what-if" else moves
            lines, broken = self.refutation(moves, conclusion), self.fault(moves[-1]).text
            ending = replace(self._plain(moves[-1], f"But now {broken}."), technique="contradiction")
            chain = [*map(self._inner, moves[:-1]), ending]
            sentences = [
                f"Suppose that {self.fact(supposed)}.",
                f"That goes wrong in the end: {broken}.",
                f"So {concluded}.",
            ]
        step = replace(
            self._plain(move, *sentences),
            cells=tuple(dict.fromkeys([*chain[0].cells, *(inner.cells[0] for inner in chain)])),
            chain=tuple(chain),
            picture=tuple([line.layer for line in lines]),
        )
        return replace(step, parts=self._parts(lines, step))

    def _inner(self, move: Move) -> Step:
        return self._what_if(move) if move.chain else self._plain(move, *self.in_chain(move).sentences)

    def _cases(self, moves: Sequence[Move], conclusion: int) -> list[Line]:
        """Tell both cases of an `either-way`, and what they have in common."""
        split, numbers = max(at for at, move in enumerate(moves) if move.technique == "suppose"), count(1)
        first = list(self.trial(moves[:split], numbers))
        second = list(
            self.trial([moves[split]._replace(technique="suppose-instead"), *moves[split + 1 :]], numbers)
        )
        second[0].layer = replace(second[0].layer, afresh=True)
        ending = Line(f"So in both cases {self.fact(conclusion)}.", named=self.cells_of(conclusion))
        return [*first, *second, ending]


def _depth_first(moves: list[Move]) -> list[Move]:
    """Reorder a chain so that a reader can follow one thread at a time.

    The kernel finds it breadth first. An obvious move stays right after the one that it follows from.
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


def with_ending(step: Step, ending: Line) -> Step:
    """Add a remark to a step's text. It stays with the last sentence."""
    *sentences, last = step.sentences
    return replace(step, text=f"{step.text} {ending.text}", sentences=(*sentences, f"{last} {ending.text}"))


def _groups(lines: list[Line]) -> dict[str, tuple[Cell, ...]]:
    return dict(group for line in lines for group in line.layer.groups)


def letter(number: int) -> str:
    """The name of a group by its number: A to Z, and then A2."""
    rounds, place = divmod(number, 26)
    return chr(ord("A") + place) + (str(rounds + 1) if rounds else "")


def opening(clause: str) -> str:
    """Give a clause a capital, to start a sentence."""
    return clause[:1].upper() + clause[1:]
