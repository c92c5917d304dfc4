"""The words and pictures for Light Up's techniques. Each can be checked on the board before the step.

A free cell is one that may still hold a bulb. A need is a number that lacks bulbs, or a dark cell; its spots
are the free cells that could serve it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from lampline.explain.narration import Line, Move, PatternPart, letter, opening
from lampline.lightup.phrases import BY_LIGHT, Phrases, bulbs_of, concluded, crosses_of, have_none, if_few
from lampline.model.grid import listed, plural
from lampline.model.steps import Layer


def lit_lane(say: Phrases, move: Move) -> Iterator[Line]:
    lit = crosses_of(move.conclusions)
    cells = say.some(lit, noun="free cells in line with it")
    yield Line(
        f"The bulb on {say.name(move.anchor)} lights {cells}, so {have_none(lit)}.",
        named=[move.anchor, *if_few(lit)],
    )


def saturated_clue(say: Phrases, move: Move) -> Iterator[Line]:
    states = {"0": "allows no bulb beside it", "1": "has its bulb"}
    state = states.get(say.symbols[move.anchor], "has all its bulbs")
    yield Line(
        f"{opening(say.clue(move.anchor))} {state}, so {say.outcome(move.conclusions)}.",
        named=[move.anchor, *concluded(move.conclusions)],
    )


def just_enough_room(say: Phrases, move: Move) -> Iterator[Line]:
    room = "one free cell" if say.symbols[move.anchor] == "1" else "enough free cells"
    yield Line(
        f"{opening(say.clue(move.anchor))} has just {room} left, so {say.outcome(move.conclusions)}.",
        named=[move.anchor, *concluded(move.conclusions)],
    )


def lonely_cell(say: Phrases, move: Move) -> Iterator[Line]:
    yield Line(
        f"No other free cell can light {say.name(move.anchor)}, so it holds a bulb itself.",
        named=[move.anchor],
    )


def only_spot(say: Phrases, move: Move) -> Iterator[Line]:
    cells = move.conclusions[0] >> 1, move.anchor
    spot, dark = map(say.name, cells)
    yield Line(f"{spot} is the only free cell that can light {dark}, so {spot} holds a bulb.", named=cells)


def tight_diagonal(say: Phrases, move: Move) -> Iterator[Line]:
    need, corners = move.pattern[0], crosses_of(move.conclusions)
    yield Line(
        f"{opening(say.clue(need.anchor))} can spare only one cell of {{A}}.",
        f"Any bulb on {say.names(corners, 'or')} would light two, so {have_none(corners)}.",
        named=[need.anchor, *corners],
        layer=say.lettered([need.anchor], need.cells),
    )


def diagonal_pair(say: Phrases, move: Move) -> Iterator[Line]:
    needy, limit = move.pattern
    shared, own = set(needy.cells) & set(limit.cells), set(needy.cells) - set(limit.cells)
    needs = f"{opening(say.clue(needy.anchor))} needs {say.lacking(needy)}"
    if own:
        yield Line(
            f"{needs}.",
            f"At most {len(own)} can be in {{B}}, so at least {-limit.amount} must be in {{A}}.",
            named=[needy.anchor],
            letters=["B", "A"],
            layer=say.lettered([needy.anchor], shared, own),
        )
    else:
        layer = say.lettered([needy.anchor], shared)
        yield Line(f"{needs}, and its only free cells are {{A}}.", named=[needy.anchor], layer=layer)
    yield Line(
        f"Both cells of A also touch {say.clue(limit.anchor)}, which takes only {say.lacking(limit)}.",
        f"So A holds exactly {-limit.amount}.",
        named=[limit.anchor],
        letters=["A"],
        layer=say.lettered([limit.anchor]),
    )
    if bulbs := [literal for literal in move.conclusions if literal & 1]:
        text = f"Then {say.clue(needy.anchor)} needs all of B, so {say.outcome(bulbs)}."
        yield Line(text, named=[needy.anchor, *concluded(bulbs)], letters=["B"])
    if crosses := [literal for literal in move.conclusions if not literal & 1]:
        text = f"That finishes {say.clue(limit.anchor)}, so {say.outcome(crosses)}."
        yield Line(text, named=[limit.anchor, *concluded(crosses)])


def ruled_out(say: Phrases, move: Move) -> Iterator[Line]:
    (need, *lost), culprits = move.pattern, crosses_of(move.conclusions)
    if say.is_number(need.anchor):
        start = f"{opening(say.clue(need.anchor))} needs {say.lacking(need)} in {{A}}."
        end = f"leave {say.clue(need.anchor)} short"
    else:
        start = f"Only a bulb in {{A}} can light {say.name(need.anchor)}."
        end = f"leave {say.name(need.anchor)} dark"
    yield Line(start, named=[need.anchor], layer=say.lettered([need.anchor], need.cells))
    losses = {why: [spot for cause, _, (spot,) in lost if cause == why] for why, _, _ in sorted(lost)}
    lit, named = losses.pop(BY_LIGHT, []), if_few(culprits)
    subject = f"Any bulb on {say.names(named, 'or') or 'any other free cell that sees them'} would"
    layer = Layer(arrows=say.arrows(culprits[0], lit) if len(culprits) == 1 else ())
    if not losses:
        harm = "all of A" if len(lit) == len(need.cells) else f"{len(lit)} cells of A"
        sentences = f"{subject} light {harm}, and {end}.", f"So {have_none(culprits)}."
        yield Line(*sentences, named=[*named, need.anchor], letters=["A"], layer=layer)
        return
    if lit:
        yield Line(f"{subject} light {say.names(lit)}.", named=[*named, *lit], layer=layer)
        subject, named = "It would also", ()
    for clue, spots in losses.items():
        yield Line(
            f"{subject} finish {say.clue(clue)}, which rules out {say.names(spots)}.",
            named=[*named, clue, *spots],
            layer=Layer(say.cells([clue]), arrows=say.arrows(clue, spots)),
        )
        subject, named = "It would also", ()
    yield Line(f"That would {end}, so {say.outcome(move.conclusions)}.", named=[need.anchor, *culprits])


def chain(say: Phrases, move: Move) -> Iterable[Line]:
    """Tell a chain as a what-if. The cell in question takes a spot from the pair at each end."""
    parts, conclusion = move.pattern, move.conclusions[0]
    moves = [Move("suppose", 0, False, -1, [conclusion ^ 1])]
    if not conclusion & 1:
        why, _, (spot, bulb) = parts.pop()
        ends = [parts.pop(0), PatternPart(why, 0, [bulb, spot])]
        moves += [_plain_move(say, end) for end in sorted(ends)]
    last = parts.pop().anchor
    moves += [_plain_move(say, part) for part in parts]
    fault = Move("too-few" if say.is_number(last) else "left-dark", 0, False, last, [])
    return say.refutation([*moves, fault], conclusion)


def _plain_move(say: Phrases, link: PatternPart) -> Move:
    """The easy move that leads from the first cell of a chain's link to its second."""
    anchor, is_pair, (cause, effect) = link
    if not is_pair:
        technique, anchor = ("lit-lane", cause) if anchor == BY_LIGHT else ("saturated-clue", anchor)
    elif say.is_number(anchor):
        technique = "just-enough-room"
    else:
        technique = "lonely-cell" if anchor == effect else "only-spot"
    return Move(technique, 0, False, anchor, [2 * effect + is_pair])


class Group(NamedTuple):
    """Spots that can give some needs only so many bulbs. A spot that no limit holds is a group of its own."""

    letter: str
    spots: list[int]
    most: int
    limit: PatternPart | None = None


def counting(say: Phrases, move: Move) -> Iterator[Line]:
    needs = [part for part in move.pattern if part.amount > 0]
    limits, needed = move.pattern[len(needs) :], sum(need.amount for need in needs)
    served, only = Counter(spot for need in needs for spot in need.cells), move.conclusions[0]
    # Where the point is that one cell counts twice, it is plainer to try to do without it.
    if is_trial := len(move.conclusions) == 1 and only & 1 and served[only >> 1] > 1:
        yield Line(
            f"Suppose that {say.fact(only ^ 1)}.",
            named=[only >> 1],
            layer=Layer(say.cells([only >> 1]), sets=say.marks([only ^ 1])[0]),
        )
        del served[only >> 1]
    yield _demand(say, needs)
    groups = _groups(limits, served)
    yield _spots(say, groups, served, needs)
    yield from _limits(say, groups)
    most = sum(group.most for group in groups)
    total = f"{'So the letters hold' if groups[1:] else 'That is'} at most {plural(most, 'bulb')}"
    needy = say.lettered(need.anchor for need in needs)
    if is_trial:
        yield Line(
            f"{total}, but {needed} are needed.",
            f"The supposition fails, so {say.fact(only)}.",
            named=[only >> 1],
            layer=needy,
        )
        return
    if most > needed:
        yield Line(f"{total}, and {needed} are needed.", "Only 1 can be spared.", layer=needy)
    else:
        full = "each letter holds a bulb" if most == len(groups) else "each letter gives all that it can"
        yield Line(
            f"{total}, and {needed} {'are' if needed > 1 else 'is'} needed.", f"Then {full}.", layer=needy
        )
    yield from _bulbs_won(say, bulbs_of(move.conclusions), groups, most - needed)
    yield from _cells_lost(say, crosses_of(move.conclusions), groups, most - needed)


def _groups(limits: list[PatternPart], served: Counter[int]) -> list[Group]:
    held = sorted((sorted(served.keys() & limit.cells), limit) for limit in limits)
    groups = [Group(letter(n), spots, -limit.amount, limit) for n, (spots, limit) in enumerate(held)]
    left = served - Counter(spot for group in groups for spot in group.spots)
    return groups + [Group(letter(n), [spot], left[spot]) for n, spot in enumerate(sorted(left), len(groups))]


def _demand(say: Phrases, needs: list[PatternPart]) -> Line:
    clues = [need for need in needs if say.is_number(need.anchor)]
    darks = [need.anchor for need in needs if need not in clues]
    if len(clues) > 1 and len(lacks := {say.lacking(clue) for clue in clues}) == 1:
        clauses = [f"{listed([say.clue(clue.anchor) for clue in clues])} each need {lacks.pop()}"]
    else:
        clauses = [f"{say.clue(clue.anchor)} needs {say.lacking(clue)}" for clue in clues]
    if darks:
        clauses.append(f"{say.names(darks)} {'each need' if darks[1:] else 'needs'} light")
    text = ", and ".join(clauses) if len(clauses) == 2 else listed(clauses)
    return Line(
        f"{opening(text) if clues else text}.",
        named=[*(clue.anchor for clue in clues), *darks],
        layer=say.lettered(need.anchor for need in needs),
    )


def _new_letters(letters: Iterable[str]) -> str:
    """List the groups that a line brings in, as in `{A} and {B}`."""
    return listed(["{" + name + "}" for name in letters])


def _spots(say: Phrases, groups: list[Group], served: Counter[int], needs: list[PatternPart]) -> Line:
    letters = _new_letters(group.letter for group in groups)
    layer = say.lettered([], *(group.spots for group in groups))
    first, needed = needs[0].anchor, sum(need.amount for need in needs)
    if len(needs) == 1:
        which = f"beside {say.clue(first)}" if say.is_number(first) else f"that can light {say.name(first)}"
        return Line(f"The only free cells {which} are in {letters}.", named=[first], layer=layer)
    if twice := [cell for cell in sorted(served) if served[cell] > 1]:
        shared = f"One bulb on {say.names(twice, 'or')} would be shared, so it counts twice."
        return Line(shared, f"They need {needed}, from {letters}.", named=twice, layer=layer)
    nouns = Counter("number" if say.is_number(need.anchor) else "dark cell" for need in needs)
    who = opening(listed([f"the {noun}" + "s" * (number > 1) for noun, number in nouns.items()]))
    return Line(f"{who} cannot share a bulb, so they need {needed} in all, from {letters}.", layer=layer)


def _limits(say: Phrases, groups: list[Group]) -> Iterator[Line]:
    for name, _, most, limit in groups:
        if limit and limit.anchor != BY_LIGHT:
            why = f"its cells touch {say.clue(limit.anchor)}, which takes just {say.lacking(limit)}"
            text = f"{name} holds at most {most}, as {why}."
            yield Line(text, named=[limit.anchor], letters=[name], layer=say.lettered([limit.anchor]))
    lanes = [group.letter for group in groups if group.limit and group.limit.anchor == BY_LIGHT]
    sentences = [_one_each(lanes)] if lanes else []
    if singles := [group.letter for group in groups if not group.limit and group.most == 1]:
        sentences.append(f"{listed(singles)} {'are single cells' if singles[1:] else 'is a single cell'}.")
    if sentences:
        yield Line(*sentences, letters=lanes + singles)
    if doubled := [group.letter for group in groups if not group.limit and group.most > 1]:
        yield Line(*[f"{name} is a single cell that counts twice." for name in doubled], letters=doubled)


def _one_each(lanes: list[str]) -> str:
    subject = f"Each of {listed(lanes)}" if lanes[1:] else lanes[0]
    return f"{subject} holds at most 1 bulb, as its cells see each other."


def _bulbs_won(say: Phrases, bulbs: list[int], groups: list[Group], spare: int) -> Iterator[Line]:
    for some in filter(None, (bulbs[:4], bulbs[4:])):
        letters = [group.letter for group in groups if not group.limit and group.spots[0] in some]
        why = (
            f"Without {listed(letters, 'or')}, 2 would be lost"
            if spare
            else f"{listed(letters)} must hold one{' each' * (len(letters) > 1)}"
        )
        yield Line(f"{why}, so {say.outcome([2 * bulb + 1 for bulb in some])}.", named=some, letters=letters)


def _cells_lost(say: Phrases, crosses: list[int], groups: list[Group], spare: int) -> Iterator[Line]:
    """Tell which cells have no bulb, with one line for those that the same limits rule out."""
    spots, alike = {spot for group in groups for spot in group.spots}, defaultdict(list)
    for cell in crosses:
        holders = [group.letter for group in groups if group.limit and cell in group.limit.cells]
        alike[tuple(holders if spare or cell in spots else holders[:1])].append(cell)
    limits = {group.letter: group.limit for group in groups if group.limit}
    unused = map(letter, count(len(groups)))
    for (name, *others), cells in alike.items():
        where, letters, limit = say.names(cells, "or"), listed([name, *others]), limits[name]
        outcome = say.outcome([2 * cell for cell in cells])
        if others and cells[0] in spots:
            loss = f"One bulb on {where} would use up {letters} together, and leave too few"
        elif others:
            loss = f"Any bulb on {where} would take one from each of {letters}, and leave too few"
        elif limit.anchor == BY_LIGHT and if_few(cells):
            loss = f"The bulb in {name} will light {say.names(cells)} wherever it stands"
        elif limit.anchor == BY_LIGHT:
            lit = next(unused)
            yield Line(
                f"The bulb in {name} will light all of {_new_letters([lit])} wherever it stands.",
                f"So {lit} has no bulb.",
                letters=[name, lit],
                layer=Layer(groups=((lit, say.cells(cells)),)),
            )
            continue
        else:
            yield Line(
                f"{name} will finish {say.clue(limit.anchor)}, so {outcome}.",
                named=[limit.anchor, *cells],
                letters=[name],
            )
            continue
        ending = f"So {have_none(cells) if cells[1:] else outcome}."
        yield Line(f"{loss}.", ending, named=cells, letters=[name, *others])


def room_counting(say: Phrases, move: Move) -> Iterator[Line]:
    darks = [part.anchor for part in move.pattern if part.amount > 0]
    floors = sorted(part.cells for part in move.pattern if part.amount < 0)
    letters = [letter(number) for number in range(len(floors))]
    yield Line(
        f"Suppose that {say.name(move.anchor)} has no bulb.",
        f"Then each of the {len(darks)} dark cells from {say.name(darks[0])} to {say.name(darks[-1])} "
        "needs a different bulb, from the side.",
        named=[move.anchor, darks[0], darks[-1]],
        layer=Layer(say.cells(darks), sets=say.marks([2 * move.anchor])[0]),
    )
    text = f"The free cells that can light them are {_new_letters(letters)}."
    yield Line(text, layer=say.lettered([], *floors))
    yield Line(_one_each(letters), letters=letters)
    yield Line(
        f"That is too few for {len(darks)} dark cells.",
        f"So {say.outcome(move.conclusions)}.",
        named=concluded(move.conclusions),
    )


SENTENCES: dict[str, Callable[[Phrases, Move], Iterable[Line]]] = {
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


class Wording(Phrases):
    def reason(self, move: Move) -> Iterable[Line]:
        return SENTENCES[move.technique](self, move)
