"""The sentences for a meander's techniques. Each can be checked on the board as it stands before the step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lampline.explain.narration import Move, Narrator, Part, Telling, opening
from lampline.meander.cells import TILE_BITS
from lampline.meander.puzzle import Puzzle
from lampline.meander.tiles import ALL_SIDES, EAST, HOLE, OPPOSITE, SIDE_NAMES, SIDES, SOUTH, STEPS, TILES
from lampline.model.grid import Edit, cell_name, listed, plural
from lampline.model.steps import Link, Step

EAST_LINK, SOUTH_LINK, PAIRING, SHOWN = range(4)
"""The kernel's four variables for each cell."""

GLYPHS = dict(zip(TILES, "\u2500\u2502\u2518\u2514\u250c\u2510\u2571\u2572", strict=True))
TILE_OF_BIT = {TILE_BITS[tile]: tile for tile in TILES}
SINGLE_OF_SIDES = {SIDES[tile]: tile for tile in TILES if SIDES[tile] != ALL_SIDES}
MOST_NAMED = 8
RIM_NAMES = ("top", "right", "bottom", "left")


def slot_of(literal: int) -> int:
    return literal >> 1 & 3


def link_literal(link: Link, width: int) -> int:
    """For a link whose cells are in reading order."""
    (row, column), far, joined = link
    return 2 * (4 * (row * width + column) + (EAST_LINK if far[0] == row else SOUTH_LINK)) + joined


def tile_name(tile: int) -> str:
    return f"tile {tile} ({GLYPHS[tile]})"


def side_names(sides: int) -> str:
    return listed([name for side, name in SIDE_NAMES.items() if sides & side])


class Wording(Narrator):
    """It follows the links as they are settled, to name each tile in the step that completes it."""

    def __init__(self, puzzle: Puzzle, cells: bytes) -> None:
        super().__init__(puzzle.width)
        self.puzzle, self.cells = puzzle, cells
        self._known: dict[int, int] = {}
        self._joined: dict[int, int] = {}

    def tell(self, move: Move) -> Step:
        step = super().tell(move)
        self.pass_over(move)
        if move.obvious:
            return replace(step, sets=())
        touched = [cell for literal in move.conclusions for cell, _ in self.ends(literal)] or [move.anchor]
        tiles = [
            (*self.cell(cell), tile) for cell in dict.fromkeys(touched) if (tile := self.single_at(cell))
        ]
        if not tiles or move.technique == "four-sides":
            return replace(step, sets=(*step.sets, *tiles))
        made = listed([f"{cell_name((row, column))} is {tile_name(tile)}" for row, column, tile in tiles])
        return replace(step, text=f"{step.text} Now {made}.", sets=(*step.sets, *tiles))

    def pass_over(self, move: Move) -> None:
        for literal in move.conclusions:
            for cell, side in self.ends(literal):
                self._known[cell] = self._known.get(cell, 0) | side
                self._joined[cell] = self._joined.get(cell, 0) | side * (literal & 1)

    def single_at(self, cell: int) -> int | None:
        tile = SINGLE_OF_SIDES.get(self._joined.get(cell, 0))
        return tile if tile and self._known[cell] | self.walls(cell) == ALL_SIDES else None

    def reason(self, move: Move) -> Telling:
        return SENTENCES[move.technique](self, move), self.evidence(move)

    def evidence(self, move: Move) -> Iterable[int]:
        cells = [cell for part in move.parts for cell in part.cells]
        if move.technique == "inside-outside":  # Its parts hold links.
            return [cell for link in (*move.conclusions, *cells) for cell, _ in self.ends(link)]
        if move.technique in ("two-ways-left", "even-crossings"):
            return sorted(cells)
        return [move.anchor, *(self.others(move, False) if move.technique == "early-loop" else ()), *cells]

    def fault(self, move: Move) -> Telling:
        cell = self.name(move.anchor)
        if move.technique == "closed-loop":
            loop = [move.anchor, *move.parts[0].cells]
            return f"the path closes into a loop ({self.names(loop)}) that leaves the rest out", loop
        if move.technique == "dead-end":
            return f"{cell} is a dead end, closed to the {self.closed(move)}", [move.anchor]
        why = "its fourth side is closed" if self.puzzle.doubles else "double tiles are not allowed"
        links = self.sides(move, True)
        return f"{cell} has links to the {side_names(links)}, and {why}", [move.anchor]

    def fact(self, literal: int) -> Telling:
        if slot_of(literal) == PAIRING:
            return f"{self.name(literal >> 3)} is {tile_name(8 - (literal & 1))}", [literal >> 3]
        cells = [cell for cell, _ in self.ends(literal)]
        return f"{self.names(cells)} are {'joined' if literal & 1 else 'not joined'}", cells

    def marks(self, literals: Sequence[int]) -> tuple[tuple[Edit, ...], tuple[Link, ...]]:
        tiles = [(*self.cell(fact >> 3), 8 - (fact & 1)) for fact in literals if slot_of(fact) == PAIRING]
        ends = [(self.ends(fact), bool(fact & 1)) for fact in literals if slot_of(fact) < PAIRING]
        return tuple(tiles), tuple(
            [(self.cell(a), self.cell(b), joined) for ((a, _), (b, _)), joined in ends]
        )

    def ends(self, literal: int) -> tuple[tuple[int, int], ...]:
        """The two cells of a link, each with its side. Other variables have none."""
        cell, slot = literal >> 3, slot_of(literal)
        if slot >= PAIRING:
            return ()
        side, step = (EAST, 1) if slot == EAST_LINK else (SOUTH, self.width)
        return (cell, side), (cell + step, OPPOSITE[side])

    def walls(self, cell: int) -> int:
        """The sides that face the rim or a hole."""
        row, column = self.cell(cell)
        grid, rows, columns = self.puzzle.grid, range(self.puzzle.height), range(self.width)
        beyond = ((side, row + down, column + right) for side, (down, right) in STEPS.items())
        return sum(side for side, r, c in beyond if r not in rows or c not in columns or grid[r][c] == HOLE)

    def sides(self, move: Move, joined: bool) -> int:
        """The sides of a move's cell that its premises call joined, or closed."""
        ends = (end for literal in move.premises if literal & 1 == joined for end in self.ends(literal))
        return sum({side for cell, side in ends if cell == move.anchor})

    def closed(self, move: Move) -> str:
        return side_names(self.sides(move, False) | self.walls(move.anchor))

    def others(self, move: Move, joined: bool) -> Iterator[int]:
        """The cells that a move joins its own to, or parts it from."""
        ends = (end for literal in move.conclusions if literal & 1 == joined for end in self.ends(literal))
        return (cell for cell, _ in ends if cell != move.anchor)

    def settled(self, move: Move) -> str:
        """Such as `it is joined to r1c2, and not joined to r2c1`."""
        joined = self.names(sorted(self.others(move, True)))
        parted = self.names(sorted(self.others(move, False)), "or")
        return "it is " + ", and ".join(
            [f"joined to {joined}"] * bool(joined) + [f"not joined to {parted}"] * bool(parted)
        )

    def link_name(self, literal: int) -> str:
        return f"between {self.names(cell for cell, _ in self.ends(literal))}"

    def strand(self, move: Move) -> str:
        cells = move.parts[-1].cells
        return f"by way of {self.names(cells)}"


def given_tile(say: Wording, move: Move) -> str:
    tile = f"{say.name(move.anchor)} is {tile_name(TILE_OF_BIT[say.cells[move.anchor]])}"
    has_links = any(slot_of(literal) < PAIRING for literal in move.conclusions)
    return f"{tile}, so {say.settled(move) if has_links else 'its four links pair up as it shows'}."


def four_sides(say: Wording, move: Move) -> str:
    tile = say.single_at(move.anchor) or 0
    sides = f"it is joined to the {side_names(SIDES[tile])} alone"
    return f"All four sides of {say.name(move.anchor)} are known: {sides}, so it is {tile_name(tile)}."


def two_sides_left(say: Wording, move: Move) -> str:
    start = f"{say.name(move.anchor)} is closed to the {say.closed(move)}"
    return f"{start}. The path needs both its other sides, so {say.settled(move)}."


def enough_links(say: Wording, move: Move) -> str:
    start = f"{say.name(move.anchor)} already has two links, to the {side_names(say.sides(move, True))}"
    if not say.puzzle.doubles:
        return f"{start}, so {say.settled(move)}."
    return f"{start}. With its {say.closed(move)} side closed it cannot have four, so {say.settled(move)}."


def fourth_link(say: Wording, move: Move) -> str:
    start = f"{say.name(move.anchor)} has three links, and a cell has two or four"
    return f"{start}, so {say.settled(move)} as well."


def early_loop(say: Wording, move: Move) -> str:
    ends = [move.anchor, *say.others(move, False)]
    return (
        f"{say.names(ends)} are {_strand_ends(say, move)} Joining them would close a loop that leaves the "
        "rest out, so they are not joined."
    )


def way_out(say: Wording, move: Move) -> str:
    ends = move.parts[0].cells
    return (
        f"{say.name(move.anchor)} is closed to the {say.closed(move)}, so it takes two of its other three "
        f"sides. Two lead to {say.names(ends)}, {_strand_ends(say, move)} Taking both would close a loop "
        f"that leaves the rest out, so {say.settled(move)}."
    )


def _strand_ends(say: Wording, move: Move) -> str:
    singles = " Neither can be a double tile, as each has a closed side." if say.puzzle.doubles else ""
    return f"the ends of one strand, {say.strand(move)}.{singles}"


def forced_double(say: Wording, move: Move) -> str:
    return (
        f"Both ends of one strand, {say.strand(move)}, enter {say.name(move.anchor)}. A single tile there "
        f"would close a loop that leaves the rest out, so it is a double: {say.settled(move)}."
    )


def seven_or_eight(say: Wording, move: Move) -> str:
    right = 8 - (move.conclusions[0] & 1)
    return (
        f"{say.name(move.anchor)} has four links, and two of them are the ends of one strand, "
        f"{say.strand(move)}. {opening(tile_name(15 - right))} would close it into a loop that leaves the "
        f"rest out, so {say.name(move.anchor)} is {tile_name(right)}."
    )


def inside_outside(say: Wording, move: Move) -> str:
    link, ends = say.fact(move.conclusions[0])
    is_east = slot_of(move.conclusions[0]) == EAST_LINK
    corners = ("upper", "lower") if is_east else ("left", "right")
    rays = " ".join(_ray(say, name, part) for name, part in zip(corners, move.parts, strict=True))
    verdict = (
        "The path must pass between them" if move.conclusions[0] & 1 else "The path cannot pass between them"
    )
    return f"{say.names(ends)} share two corners. {rays} {verdict}, so {link}."


def _ray(say: Wording, corner: str, ray: Part) -> str:
    if not ray.cells:
        return f"The {corner} one is on the rim, so it is outside the loop."
    crossings = sum(literal & 1 for literal in ray.cells)
    times = {0: "never crosses the path", 1: "crosses the path once"}.get(
        crossings, f"crosses the path {crossings} times"
    )
    where = "inside" if crossings % 2 else "outside"
    line = f"A straight line from the {RIM_NAMES[ray.amount]} rim to the {corner} one"
    return f"{line} {times}, so that corner is {where} the loop."


def two_ways_left(say: Wording, move: Move) -> str:
    region = sorted(move.parts[0].cells)
    ways = ", and ".join(say.link_name(literal) for literal in move.conclusions)
    return (
        f"{opening(_region(say, region))} has only two ways left to the rest of the board: {ways}. "
        "The path must go in and come out again, so both are joined."
    )


def even_crossings(say: Wording, move: Move) -> str:
    _, crossings, region = move.parts[0]
    return (
        f"The path leaves {_region(say, sorted(region))} as often as it enters, so it crosses "
        f"the border an even number of times. It has {plural(crossings, 'crossing')} so far, and one link "
        f"is undecided, {say.link_name(move.conclusions[0])}. So {say.fact(move.conclusions[0])[0]}."
    )


def _region(say: Wording, cells: list[int]) -> str:
    """Cells in reading order, as a rectangle or as stretches of rows."""
    (top, left), (bottom, right) = say.cell(cells[0]), say.cell(cells[-1])
    is_within = all(left <= cell % say.width <= right for cell in cells)
    if len(cells) > 4 and is_within and len(cells) == (bottom - top + 1) * (right - left + 1):
        return f"the rectangle from {say.name(cells[0])} to {say.name(cells[-1])}"
    if len(cells) <= MOST_NAMED:
        return f"the region of {say.names(cells)}"
    inside = set(cells)
    firsts = [cell for cell in cells if cell % say.width == 0 or cell - 1 not in inside]
    lasts = [cell for cell in cells if (cell + 1) % say.width == 0 or cell + 1 not in inside]
    stretches = [say.names(dict.fromkeys(ends), "to") for ends in zip(firsts, lasts, strict=True)]
    shown = ", ".join(stretches[:MOST_NAMED]) + ", and so on" * (len(stretches) > MOST_NAMED)
    return f"the region of {len(cells):,} cells ({shown})"


SENTENCES = {
    "given-tile": given_tile,
    "four-sides": four_sides,
    "two-sides-left": two_sides_left,
    "enough-links": enough_links,
    "fourth-link": fourth_link,
    "early-loop": early_loop,
    "way-out": way_out,
    "forced-double": forced_double,
    "seven-or-eight": seven_or_eight,
    "inside-outside": inside_outside,
    "two-ways-left": two_ways_left,
    "even-crossings": even_crossings,
}
