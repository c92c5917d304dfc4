"""What the sentences of all Light Up techniques share: names, facts, faults and the lines of a what-if."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from lampline.explain.narration import Line, Move, Narrator, PatternPart, letter, opening
from lampline.lightup.puzzle import BULB, NO_BULB, NUMBERS, Puzzle
from lampline.model.grid import Cell, Edit, plural
from lampline.model.steps import Layer, Link, Step

BY_LIGHT = -1
"""The anchor of a limit on cells that see each other. Any other is a number with little room left."""


def bulbs_of(literals: Iterable[int]) -> list[int]:
    return sorted([literal >> 1 for literal in literals if literal & 1])


def crosses_of(literals: Iterable[int]) -> list[int]:
    return sorted([literal >> 1 for literal in literals if not literal & 1])


def concluded(literals: Sequence[int]) -> list[int]:
    """The cells of some literals, in the order in which `outcome` names them."""
    return bulbs_of(literals) + crosses_of(literals)


def if_few(cells: Sequence[int], most: int = 4) -> Sequence[int]:
    """The cells if they are few enough to name, and else none."""
    return cells if len(cells) <= max(most, 1) else ()


def have_none(cells: Sequence[int]) -> str:
    return "it has no bulb" if len(cells) == 1 else "they have no bulb"


class Phrases(Narrator):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.width)
        self.symbols = "".join(puzzle.grid)
        self._taken_as_read: set[int] = set()

    def tell(self, move: Move) -> Step:
        step = super().tell(move)
        if not (known := self.cells(crosses_of(self._taken_as_read.intersection(move.premises)))):
            return step
        first, *rest = step.picture or [Layer(frames=step.cells[:1])]
        return replace(step, picture=(replace(first, known=known), *rest))

    def pass_over(self, move: Move) -> None:
        if move.technique == "saturated-clue":
            self._taken_as_read.update(move.conclusions)

    def mark_made(self, move: Move) -> Sequence[int]:
        return [] if move.obvious else [literal for literal in move.conclusions if literal & 1]

    def in_hint(self, move: Move, needed: set[int]) -> Move:
        conclusions = [literal for literal in move.conclusions if literal in needed]
        return move._replace(conclusions=conclusions, obvious=move.technique == "saturated-clue")

    def evidence(self, move: Move) -> Iterable[int]:
        anchors = [anchor for anchor, _, _ in move.raw_pattern if anchor != BY_LIGHT]
        spots = [cell for _, _, cells in move.raw_pattern for cell in cells]
        return [move.anchor, *anchors, *(spots or [literal >> 1 for literal in move.premises])]

    def fault(self, move: Move) -> Line:
        cells = [move.anchor]
        if move.technique == "bulbs-meet":
            cells.append(move.premises[1] >> 1)
            clause = f"the bulbs on {self.names(cells)} see each other"
        elif move.technique == "left-dark":
            clause = f"no free cell is left to light {self.name(move.anchor)}"
        else:
            trouble = "too many bulbs" if move.technique == "too-many" else "too few free cells left"
            clause = f"{self.clue(move.anchor)} has {trouble}"
        return Line(clause, named=cells, layer=Layer(faults=self.cells(cells)))

    def fact(self, literal: int) -> str:
        return self.outcome([literal])

    def cells_of(self, literal: int) -> list[int]:
        return [literal >> 1]

    def marks(self, literals: Sequence[int]) -> tuple[tuple[Edit, ...], tuple[Link, ...]]:
        width = self.width
        return tuple([(*divmod(fact >> 1, width), BULB if fact & 1 else NO_BULB) for fact in literals]), ()

    def trial(self, moves: Sequence[Move], numbers: Iterator[int]) -> Iterator[Line]:
        """Tell each move in a line, but for the light of a bulb, which shares the bulb's line."""
        starts = [at for at, move in enumerate(moves) if move.technique != "lit-lane"]
        for start, end in pairwise([*starts, len(moves)]):
            yield self._trial_line(moves[start], moves[start + 1 : end], str(next(numbers)))

    def in_chain(self, move: Move) -> Line:
        """Tell a move of a chain. Of the bulbs that a number forces, it has only those that it needs."""
        if move.technique != "just-enough-room" or self.symbols[move.anchor] == "1":
            return super().in_chain(move)
        clue, bulbs = opening(self.clue(move.anchor)), bulbs_of(move.conclusions)
        return Line(
            f"{clue} now has no free cell to spare, so it needs {self.names(bulbs)}.",
            named=[move.anchor, *bulbs],
        )

    def _trial_line(self, move: Move, lights: Sequence[Move], number: str) -> Line:
        line, bulbs = self.in_chain(move), bulbs_of(move.conclusions)
        lit = [literal for light in lights for literal in light.conclusions]
        if lit:
            subject = "Those bulbs light" if bulbs[1:] else "That bulb lights"
            cells, most = crosses_of(lit), 4 - len(bulbs)
            line.sentences += (f"{subject} {self.some(cells, most, 'cells that matter')}.",)
            line.named = [*line.named, *if_few(cells, most)]
        is_reasoned = move.anchor >= 0 and not move.chain
        arrows = [
            arrow
            for cause in [move] * is_reasoned + [*lights]
            for arrow in self.arrows(cause.anchor, [literal >> 1 for literal in cause.conclusions])
        ]
        places = bulbs or ([move.anchor] if is_reasoned else crosses_of(move.conclusions))
        line.layer = Layer(
            frames=self.cells([move.anchor] if is_reasoned and move.anchor not in bulbs else []),
            sets=self.marks([*move.conclusions, *lit])[0],
            labels=tuple([(number, cell) for cell in self.cells(places)]),
            arrows=tuple(arrows),
        )
        return line

    def arrows(self, source: int, targets: Iterable[int]) -> tuple[tuple[Cell, Cell], ...]:
        """Arrows from a cell: one in each direction, to the farthest target there."""
        start, ordered = self.cell(source), sorted(targets, key=lambda target: abs(target - source))
        ends = {(end > start, end[0] == start[0]): end for end in self.cells(ordered) if end != start}
        return tuple([(start, end) for end in ends.values()])

    def is_number(self, cell: int) -> bool:
        return self.symbols[cell] in NUMBERS

    def clue(self, cell: int) -> str:
        return f"the {self.symbols[cell]} on {self.name(cell)}"

    def some(self, cells: Sequence[int], most: int = 4, noun: str = "free cells") -> str:
        """Name the cells if they are few, and else give their number."""
        return self.names(cells) if if_few(cells, most) else f"{len(cells):,} {noun}"

    def outcome(self, literals: Sequence[int]) -> str:
        """Literals as a clause, such as `r1c1 holds a bulb, and r1c2 and r1c3 have no bulb`."""
        clauses = []
        if bulbs := bulbs_of(literals):
            clauses.append(f"{self.names(bulbs)} {'hold bulbs' if bulbs[1:] else 'holds a bulb'}")
        if crosses := crosses_of(literals):
            clauses.append(f"{self.names(crosses)} {'have' if crosses[1:] else 'has'} no bulb")
        return ", and ".join(clauses)

    def lacking(self, clue: PatternPart) -> str:
        """What a number still needs, such as `1 more bulb`."""
        is_begun = int(self.symbols[clue.anchor]) > abs(clue.amount)
        return plural(abs(clue.amount), "more bulb" if is_begun else "bulb")

    def lettered(self, frames: Iterable[int], *groups: Iterable[int]) -> Layer:
        """A layer that frames some cells, and letters the groups from A on."""
        named = [(letter(number), self.cells(sorted(cells))) for number, cells in enumerate(groups)]
        return Layer(self.cells(frames), tuple(named))
