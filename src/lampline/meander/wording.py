"""The words and pictures for a meander's techniques. Each can be checked on the board before the step."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from lampline.explain.narration import Line, Move, PatternPart
from lampline.meander.phrases import EAST_LINK, SIDE_WORDS, TILE_OF_BIT, Phrases, between, slot_of, tile_name
from lampline.meander.tiles import STEPS
from lampline.model.grid import listed, plural
from lampline.model.steps import Layer


def given_tile(say: Phrases, move: Move) -> Iterator[Line]:
    tile = f"{say.name(move.anchor)} is {tile_name(TILE_OF_BIT[say.tiles[move.anchor]])}"
    links = say.settled(move)
    outcome = f"it is {links}" if links else "its four links pair up as it shows"
    yield Line(f"{tile}, so {outcome}.", named=say.settled_cells(move))


def four_sides(say: Phrases, move: Move) -> Iterator[Line]:
    tile = tile_name(say.single_at(move.anchor) or 0)
    yield Line(f"All four sides of {say.name(move.anchor)} are known, so it is {tile}.", named=[move.anchor])


def two_sides_left(say: Phrases, move: Move) -> Iterator[Line]:
    yield Line(
        f"{say.name(move.anchor)} has only two open sides, so it is {say.settled(move)}.",
        named=say.settled_cells(move),
    )


def enough_links(say: Phrases, move: Move) -> Iterator[Line]:
    links = (
        f"two links, and its {say.closed_side(move)} rules out a double"
        if say.puzzle.doubles
        else "its two links"
    )
    yield Line(
        f"{say.name(move.anchor)} has {links}, so it is {say.settled(move)}.", named=say.settled_cells(move)
    )


def fourth_link(say: Phrases, move: Move) -> Iterator[Line]:
    start = f"{say.name(move.anchor)} has three links, and a cell has two or four"
    yield Line(f"{start}, so it is {say.settled(move)} as well.", named=say.settled_cells(move))


def early_loop(say: Phrases, move: Move) -> Iterator[Line]:
    first, last = move.anchor, *say.others(move, False)
    singles = ", and closed sides rule out doubles" * say.puzzle.doubles
    yield Line(
        f"{say.names([first, last])} are the ends of one strand{singles}.",
        "Joining them would close it too early, so they are not joined.",
        named=[first, last],
        layer=say.on_strand(first, move, last),
    )


def way_out(say: Phrases, move: Move) -> Iterator[Line]:
    first, last = move.pattern[0].cells
    singles = " (closed sides rule out doubles)" * say.puzzle.doubles
    yield Line(
        f"{say.name(move.anchor)} has three open sides, but joining both {say.names([first, last])} would "
        f"close their strand too early{singles}.",
        f"So it is {say.settled(move)}.",
        named=[move.anchor, first, last, *say.settled_cells(move)],
        layer=say.on_strand(first, move, last),
    )


def forced_double(say: Phrases, move: Move) -> Iterator[Line]:
    yield Line(
        f"Both ends of one strand enter {say.name(move.anchor)}.",
        f"A single tile would close it too early, so {say.name(move.anchor)} is a double, "
        f"{say.settled(move)}.",
        named=say.settled_cells(move),
        layer=say.on_strand(move.anchor, move, move.anchor),
    )


def seven_or_eight(say: Phrases, move: Move) -> Iterator[Line]:
    strand = move.pattern[-1].cells
    sides = [
        side
        for side, (down, right) in STEPS.items()
        if move.anchor + down * say.width + right in (strand[0], strand[-1])
    ]
    yield Line(
        f"Both ends of one strand enter the double on {say.name(move.anchor)}, from the "
        f"{listed([SIDE_WORDS[side] for side in sides])}.",
        f"Pairing them would close it, so {say.fact(move.conclusions[0])}.",
        named=[move.anchor],
        layer=say.on_strand(move.anchor, move, move.anchor),
    )


def inside_outside(say: Phrases, move: Move) -> Iterator[Line]:
    link, ends = move.conclusions[0], say.cells_of(move.conclusions[0])
    yield Line(
        f"{say.names(ends)} share two corners.",
        "The path passes between those if one is inside the loop and the other outside.",
        named=ends,
        layer=Layer(say.cells(ends)),
    )
    corners = ("upper", "lower") if slot_of(link) == EAST_LINK else ("left", "right")
    yield from (_ray(say, corner, ray) for corner, ray in zip(corners, move.pattern, strict=True))
    yield Line(
        f"They are on {'different sides' if link & 1 else 'the same side'}, so {say.fact(link)}.", named=ends
    )


def _ray(say: Phrases, name: str, ray: PatternPart) -> Line:
    row, column = (place - 0.5 for place in divmod(ray.anchor, say.width + 1))
    crossings = sum(literal & 1 for literal in ray.cells)
    where, label = ("inside", "in") if crossings % 2 else ("outside", "out")
    layer = Layer(labels=((label, (row, column)),))
    if not ray.cells:
        return Line(f"The {name} corner is on the rim, so it is outside.", layer=layer)
    down, right = STEPS[1 << ray.amount]
    arrow = (row + down * len(ray.cells), column + right * len(ray.cells)), (row, column)
    times = {0: "never crosses the path", 1: "crosses the path once"}.get(
        crossings, f"crosses the path {crossings} times"
    )
    text = (
        f"A line from the {SIDE_WORDS[1 << ray.amount]} rim to the {name} corner {times}, so that is {where}."
    )
    return Line(text, layer=replace(layer, arrows=(arrow,)))


def two_ways_left(say: Phrases, move: Move) -> Iterator[Line]:
    ways = ", and ".join(f"between {say.names(say.cells_of(link))}" for link in move.conclusions)
    yield Line(
        f"The region {{A}} has only two ways left to the rest of the board: {ways}.",
        named=[cell for link in move.conclusions for cell in say.cells_of(link)],
        layer=say.region(move),
    )
    yield Line("The path must go into A and come out again, so it takes both.", letters=["A"])


def even_crossings(say: Phrases, move: Move) -> Iterator[Line]:
    gap, (_, links) = move.conclusions[0], say.marks([link for link in move.premises if link & 1])
    yield Line(
        "The path leaves the region {A} as often as it enters, "
        "so it crosses the border an even number of times.",
        layer=say.region(move),
    )
    yield Line(
        f"It has {plural(len(links), 'crossing')} so far.",
        f"The only undecided place on the border is between {say.names(say.cells_of(gap))}.",
        named=say.cells_of(gap),
        layer=Layer(labels=tuple([(str(n), between(a, b)) for n, (a, b, _) in enumerate(sorted(links), 1)])),
    )
    yield Line(
        f"{len(links)} is {'odd' if gap & 1 else 'even already'}, so {say.fact(gap)}.",
        named=say.cells_of(gap),
    )


SENTENCES: dict[str, Callable[[Phrases, Move], Iterable[Line]]] = {
    "given-tile": given_tile,
    "four-sides": four_sides,
    "two-sides-left": two_sides_left,
    "enough-links": enough_links,
    "fourth-link": fourth_link,
    "square-loop": seven_or_eight,
    "early-loop": early_loop,
    "way-out": way_out,
    "forced-double": forced_double,
    "seven-or-eight": seven_or_eight,
    "inside-outside": inside_outside,
    "two-ways-left": two_ways_left,
    "even-crossings": even_crossings,
}


class Wording(Phrases):
    def reason(self, move: Move) -> Iterable[Line]:
        return SENTENCES[move.technique](self, move)
