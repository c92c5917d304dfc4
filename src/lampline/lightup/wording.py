"""The sentences for Light Up's techniques. Each can be checked on the board as it stands before the step."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lampline.explain.narration import Move, Narrator, Part, Telling, opening
from lampline.lightup.puzzle import BULB, NO_BULB, NUMBERS, Puzzle
from lampline.model.grid import Edit, listed, plural
from lampline.model.steps import Link

BY_LIGHT = -1
"""The anchor of an exclusion between two cells that see each other. Any other is a clue with room for one."""


def cells_of(literals: Iterable[int]) -> list[int]:
    return [literal >> 1 for literal in literals]


def they_are(cells: Sequence[int]) -> str:
    return "it is" if len(cells) == 1 else "they are"


class Wording(Narrator):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.width)
        self.symbols = "".join(puzzle.grid)

    def reason(self, move: Move) -> Telling:
        text = SENTENCES[move.technique](self, move)
        anchors = [anchor for anchor, _, _ in move.raw_parts if anchor != BY_LIGHT]
        spots = [cell for _, _, cells in move.raw_parts for cell in cells]
        return text, [move.anchor, *anchors, *cells_of(move.premises), *spots]

    def fault(self, move: Move) -> Telling:
        cells = cells_of(move.premises)
        if move.technique == "bulbs-meet":
            clause = f"the bulb on {self.name(move.anchor)} sees the one on {self.name(cells[1])}"
        elif move.technique == "left-dark":
            clause = f"no cell is left that could light {self.name(move.anchor)}"
        elif move.technique == "too-many":
            clause = f"{self.clue(move.anchor)} has too many bulbs ({self.names(cells)})"
        else:
            are = "is" if len(cells) == 1 else "are"
            bulbs = "its bulb" if self.symbols[move.anchor] == "1" else f"{self.symbols[move.anchor]} bulbs"
            clause = f"{self.clue(move.anchor)} has no room for {bulbs} ({self.names(cells)} {are} empty)"
        return clause, [move.anchor, *cells]

    def fact(self, literal: int) -> Telling:
        return self.outcome([literal]), [literal >> 1]

    def marks(self, literals: Sequence[int]) -> tuple[tuple[Edit, ...], tuple[Link, ...]]:
        width = self.width
        return tuple([(*divmod(fact >> 1, width), BULB if fact & 1 else NO_BULB) for fact in literals]), ()

    def clue(self, cell: int) -> str:
        return f"the {self.symbols[cell]} on {self.name(cell)}"

    def outcome(self, literals: Sequence[int]) -> str:
        """Such as `r1c1 holds a bulb, and r1c2 and r1c3 are empty`."""
        clauses = []
        if bulbs := sorted(literal >> 1 for literal in literals if literal & 1):
            clauses.append(f"{self.names(bulbs)} {'holds a bulb' if len(bulbs) == 1 else 'hold bulbs'}")
        if empties := sorted(literal >> 1 for literal in literals if not literal & 1):
            clauses.append(f"{self.names(empties)} {'is' if len(empties) == 1 else 'are'} empty")
        return ", and ".join(clauses)

    def forced_by(self, pair: Part) -> str:
        """Why the second cell of a pair holds a bulb, once the first is empty."""
        spot = self.name(pair.cells[1])
        if self.symbols[pair.anchor] in NUMBERS:
            return f"{self.clue(pair.anchor)} needs a bulb on {spot}"
        if pair.anchor == pair.cells[1]:
            return f"{spot} can be lit only by a bulb of its own"
        return f"{self.name(pair.anchor)} can be lit only by a bulb on {spot}"

    def bulbs_missing(self, need: Part) -> str:
        is_begun = self.symbols[need.anchor] in NUMBERS and int(self.symbols[need.anchor]) > need.amount
        return plural(need.amount, "more bulb" if is_begun else "bulb")

    def need(self, need: Part) -> str:
        """Such as `the 2 on r1c2 needs 1 more bulb, on r1c1 or r2c2`."""
        spots = sorted(need.cells)
        if self.symbols[need.anchor] not in NUMBERS:
            others = [self.name(spot) for spot in spots if spot != need.anchor]
            sources = listed(["itself"] * (need.anchor in spots) + others, "or")
            return f"{self.name(need.anchor)} is dark, and can be lit only from {sources}"
        where = f"on {self.names(spots, 'or')}" if need.amount == 1 else f"among {self.names(spots)}"
        return f"{self.clue(need.anchor)} needs {self.bulbs_missing(need)} {where}"

    def loss(self, why: int, cells: str) -> str:
        """What a bulb does to other cells, after `would`."""
        return f"light {cells}" if why == BY_LIGHT else f"fill {self.clue(why)} (which rules out {cells})"


def lit_lane(say: Wording, move: Move) -> str:
    lit = sorted(cells_of(move.conclusions))
    return f"The bulb on {say.name(move.anchor)} lights {say.names(lit)}, so {they_are(lit)} empty."


def saturated_clue(say: Wording, move: Move) -> str:
    bulbs = cells_of(move.premises)
    its = "its bulb" if len(bulbs) == 1 else "its bulbs"
    state = f"already has {its} ({say.names(bulbs)})" if bulbs else "allows no bulb next to it"
    return f"{opening(say.clue(move.anchor))} {state}, so {say.outcome(move.conclusions)}."


def just_enough_room(say: Wording, move: Move) -> str:
    number, empties = int(say.symbols[move.anchor]), cells_of(move.premises)
    cells = "one cell for its bulb" if number == 1 else f"{number} cells for its {number} bulbs"
    room = f"{say.clue(move.anchor)} has just {cells}"
    start = f"With {say.names(empties)} empty, {room}" if empties else opening(room)
    return f"{start}, so {say.outcome(move.conclusions)}."


def lonely_cell(say: Wording, move: Move) -> str:
    seen = "every cell that it sees is empty" if move.premises else "it sees no other white cell"
    return f"{say.name(move.anchor)} must be lit, and {seen}, so it holds a bulb itself."


def only_spot(say: Wording, move: Move) -> str:
    dark, spot = say.name(move.anchor), say.name(move.conclusions[0] >> 1)
    return f"{dark} is dark, and {spot} is the only free cell that can light it, so {spot} holds a bulb."


def tight_diagonal(say: Wording, move: Move) -> str:
    need, corners = move.parts[0], sorted(cells_of(move.conclusions))
    return (
        f"{opening(say.need(need))}, so it can spare only one of them. "
        f"A bulb on {say.names(corners, 'or')} would light two, so {say.outcome(move.conclusions)}."
    )


def diagonal_pair(say: Wording, move: Move) -> str:
    needy, limit = move.parts
    shared = [cell for cell in needy.cells if cell in limit.cells]
    own = [cell for cell in needy.cells if cell not in shared]
    elsewhere = f"can put at most {len(own)} on {say.names(own)}" if own else "has no other free cell"
    return (
        f"{opening(say.clue(needy.anchor))} shares {say.names(shared)} with {say.clue(limit.anchor)}. "
        f"It needs {say.bulbs_missing(needy)} and {elsewhere}, so at least {limit.amount} must be shared. "
        f"That is all that {say.clue(limit.anchor)} can still take, so {say.outcome(move.conclusions)}."
    )


def ruled_out(say: Wording, move: Move) -> str:
    need, *lost = move.parts
    causes = {
        part.anchor: sorted(other.cells[0] for other in lost if other.anchor == part.anchor) for part in lost
    }
    culprits = sorted(cells_of(move.conclusions))
    if list(causes) == [BY_LIGHT] and len(lost) == len(need.cells):
        harm = "see both" if len(lost) == 2 else "see all of them"
    else:
        harm = listed([say.loss(why, say.names(cells)) for why, cells in sorted(causes.items())])
    end = f"leave {say.name(need.anchor)} dark" if move.technique == "would-leave-dark" else "leave it short"
    return (
        f"{opening(say.need(need))}. A bulb on {say.names(culprits, 'or')} would {harm}, and so {end}. "
        f"So {say.outcome(move.conclusions)}."
    )


def room_counting(say: Wording, move: Move) -> str:
    darks, floors = (part.cells for part in move.parts)
    along, across = (
        ("row", "column") if darks[0] // say.width == darks[-1] // say.width else ("column", "row")
    )
    lines = sorted(say.cell(cell)[along == "column"] + 1 for cell in floors)
    lanes = f"one lane each of {along}s" if len(lines) > 1 else f"one lane of {along}"
    return (
        f"If {say.name(move.anchor)} were empty, each of the {len(darks)} dark cells {say.names(darks)} "
        f"would need a bulb in its own {across}. All the free cells for those lie in {lanes} "
        f"{listed([str(line) for line in lines])}, with room for only {plural(len(lines), 'bulb')}. "
        f"So {say.outcome(move.conclusions)}."
    )


def chain(say: Wording, move: Move) -> str:
    parts = move.parts
    first, *rest = parts if parts[0].amount else parts[1:-1]
    start, end = say.name(first.cells[0]), say.name(rest[-1].cells[1] if rest else first.cells[1])
    text = f"If {start} is empty, {say.forced_by(first)}."
    for lost, pair in zip(rest[::2], rest[1::2], strict=True):
        cell = say.name(lost.cells[1])
        harm = (
            f"lights {cell}"
            if lost.anchor == BY_LIGHT
            else f"fills {say.clue(lost.anchor)} and empties {cell}"
        )
        text += f" That bulb {harm}, so {say.forced_by(pair)}."
    if parts[0].amount:
        return f"{text} So {start} cannot be empty: it holds a bulb."
    target = say.name(move.conclusions[0] >> 1)
    if parts[0].anchor == parts[-1].anchor == BY_LIGHT:
        harms = f"Both see {target}"
    else:
        one, other = (say.loss(part.anchor, target) for part in (parts[0], parts[-1]))
        harms = f"The first would {one}, and the second would {other}"
    return f"{text} So {start} or {end} holds a bulb. {harms}, so {target} is empty."


def counting(say: Wording, move: Move) -> str:
    needs = [part for part in move.parts if part.amount > 0]
    limits = [part for part in move.parts if part.amount < 0]
    needed, spots = sum(need.amount for need in needs), [cell for need in needs for cell in need.cells]
    sentences = [f"{opening(say.need(need))}." for need in needs]
    if len(needs) > 1:
        twice = sorted({cell for cell in spots if spots.count(cell) > 1})
        aside = f", where a bulb on {say.names(twice, 'or')} counts twice" if twice else ""
        sentences.append(f"Together they need {needed}{aside}.")
    most, sources = _supply(say, limits, spots)
    sentences.append(f"Those cells can give at most {most}: {'; '.join(sources)}.")
    bulbs = [literal for literal in move.conclusions if literal & 1]
    empties = {literal >> 1 for literal in move.conclusions if not literal & 1}
    if most == needed:
        sentences.append("So each must give its full share" + (f": {say.outcome(bulbs)}." if bulbs else "."))
        sentences += _used_up(say, limits, spots, empties.difference(spots))
        empties.intersection_update(spots)
    else:
        worth = f", and {say.outcome(bulbs)}, since it counts twice" if bulbs else ""
        sentences.append(f"So only one can be spared{worth}.")
    return " ".join([*sentences, *(_wasted(say, limits, spots, cell) for cell in sorted(empties))])


def _supply(say: Wording, limits: list[Part], spots: list[int]) -> tuple[int, list[str]]:
    """The most that some spots can give, and where it comes from. A spot is listed once for each need."""
    uncovered, sources = Counter(sorted(spots)), []
    for limit in limits:
        held = [cell for cell in limit.cells if cell in spots]
        why = "they see each other" if limit.anchor == BY_LIGHT else f"{say.clue(limit.anchor)} takes no more"
        sources.append(f"{-limit.amount} from {say.names(held)} ({why})")
        uncovered -= Counter(held)
    for worth in sorted(set(uncovered.values())):
        cells = [cell for cell in uncovered if uncovered[cell] == worth]
        sources.append(f"{worth} {'each ' * (len(cells) > 1)}from {say.names(cells)}")
    return uncovered.total() - sum(limit.amount for limit in limits), sources


def _used_up(say: Wording, limits: list[Part], spots: list[int], empties: set[int]) -> Iterator[str]:
    """With nothing to spare, each limit is filled from the spots, which empties the rest of it."""
    for limit in limits:
        held = say.names(
            [cell for cell in limit.cells if cell in spots], "or" if limit.amount == -1 else "and"
        )
        rest = [cell for cell in limit.cells if cell in empties]
        empties = empties.difference(rest)
        if rest and limit.anchor == BY_LIGHT:
            yield f"The bulb on {held} will light {say.names(rest)}, so {they_are(rest)} empty."
        elif rest:
            bulbs = "bulb on" if limit.amount == -1 else "bulbs among"
            outcome = say.outcome([2 * cell for cell in rest])
            yield f"The {bulbs} {held} will fill {say.clue(limit.anchor)}, so {outcome}."


def _wasted(say: Wording, limits: list[Part], spots: list[int], cell: int) -> str:
    """Why a cell that lies in several limits is empty."""
    harms = ", and ".join(_harm(say, limit, cell, spots) for limit in limits if cell in limit.cells)
    cost = "use up two of those shares yet give only one" if cell in spots else "cost two"
    return f"A bulb on {say.name(cell)} would {harms}. That would {cost}, so it is empty."


def _harm(say: Wording, limit: Part, culprit: int, spots: list[int]) -> str:
    if limit.amount < -1:
        return f"use up one of the bulbs that {say.clue(limit.anchor)} can take"
    return say.loss(
        limit.anchor, say.names(cell for cell in limit.cells if cell in spots and cell != culprit)
    )


SENTENCES = {
    "lit-lane": lit_lane,
    "saturated-clue": saturated_clue,
    "just-enough-room": just_enough_room,
    "lonely-cell": lonely_cell,
    "only-spot": only_spot,
    "tight-diagonal": tight_diagonal,
    "diagonal-1-3": diagonal_pair,
    "diagonal-pair": diagonal_pair,
    "would-leave-dark": ruled_out,
    "would-starve-clue": ruled_out,
    "shared-lanes": counting,
    "one-cell-apart": counting,
    "fish": counting,
    "counting": counting,
    "chain": chain,
    "room-counting": room_counting,
}
