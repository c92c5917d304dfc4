"""What the sentences of all meander techniques share: names, facts, faults and the lines of a what-if."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from dataclasses import replace

from lampline.explain.narration import Line, Move, Narrator, with_ending
from lampline.meander.cells import TILE_BITS
from lampline.meander.puzzle import Puzzle
from lampline.meander.tiles import (
    ALL_SIDES,
    EAST,
    HOLE,
    OPPOSITE,
    SINGLE_OF_SIDES,
    SOUTH,
    STEPS,
    TILES,
)
from lampline.model.grid import Cell, Edit, cell_name, listed
from lampline.model.steps import Layer, Link, Point, Step

EAST_LINK, SOUTH_LINK, PAIRING, SHOWN = range(4)
"""The kernel's four variables for each cell."""

GLYPHS = dict(zip(TILES, "\u2500\u2502\u2518\u2514\u250c\u2510\u2571\u2572", strict=True))
TILE_OF_BIT = {TILE_BITS[tile]: tile for tile in TILES}
SIDE_WORDS = dict(zip(STEPS, ("top", "right", "bottom", "left"), strict=True))
MOST_NAMED = 8

Known = MutableMapping[int, dict[int, int]]
"""For each cell, the literal of the link on each side that is settled."""


def slot_of(literal: int) -> int:
    return literal >> 1 & 3


def link_literal(link: Link, width: int) -> int:
    """The kernel's literal for a link, whose cells must be in reading order."""
    (row, column), far, joined = link
    return 2 * (4 * (row * width + column) + (EAST_LINK if far[0] == row else SOUTH_LINK)) + joined


def tile_name(tile: int) -> str:
    return f"tile {tile} ({GLYPHS[tile]})"


class Phrases(Narrator):
    """Tells a meander's moves. It keeps track of the links, to name a tile in the step that completes it."""

    def __init__(self, puzzle: Puzzle, tiles: bytes) -> None:
        super().__init__(puzzle.width)
        self.puzzle, self.tiles = puzzle, tiles
        self._known: Known = {}
        # The player of a Simple Loop draws lines, and never meets a tile.
        self._names_tiles = puzzle.doubles or bool(puzzle.cells_with(TILES))

    def tell(self, move: Move) -> Step:
        step = super().tell(move) if move.chain else None
        tiles = self._settle(self._known, move)
        if move.obvious:
            return replace(super().tell(move), sets=())
        ending = None
        if tiles and self._names_tiles and move.technique != "four-sides":
            made = listed([f"{cell_name((row, column))} is {tile_name(tile)}" for row, column, tile in tiles])
            ending = Line(f"Now {made}.", named=[row * self.width + column for row, column, _ in tiles])
        if not step:
            step = self.made(move, [*self.reason(move)], ending)
        elif ending:
            step = with_ending(step, ending)
        return replace(step, sets=(*step.sets, *tiles)) if tiles else step

    def pass_over(self, move: Move) -> None:
        self._settle(self._known, move)

    def mark_made(self, move: Move) -> Sequence[int]:
        tiles = self._settle(self._known, move)
        if move.obvious or not (tiles or any(slot_of(literal) == PAIRING for literal in move.conclusions)):
            return []
        sides = [self._known[row * self.width + column].values() for row, column, _ in tiles]
        return [*move.conclusions, *min(sides, key=len, default=())]

    def _settle(self, known: Known, move: Move) -> list[tuple[int, int, int]]:
        """Take note of a move's links. Gives the single tiles that it completes."""
        touched = {}
        for literal in move.conclusions:
            for cell, side in self.ends(literal):
                touched[cell] = known[cell] = {**known.get(cell, {}), side: literal}
        cells = touched if move.conclusions else [move.anchor]
        return [(*self.cell(cell), tile) for cell in cells if (tile := self.single_at(cell, known))]

    def single_at(self, cell: int, known: Known | None = None) -> int | None:
        links = (self._known if known is None else known)[cell]
        tile = SINGLE_OF_SIDES.get(_joined(links))
        return tile if tile and (len(links) == 4 or sum(links) | self.walls(cell) == ALL_SIDES) else None

    def evidence(self, move: Move) -> Iterable[int]:
        cells = [cell for _, _, cells in move.raw_pattern for cell in cells]
        if move.technique == "inside-outside":  # Its parts hold links.
            return [cell for link in (*move.conclusions, *cells) for cell in self.cells_of(link)]
        if move.technique in ("two-ways-left", "even-crossings"):
            return sorted(cells)
        return [move.anchor, *(self.others(move, False) if move.technique == "early-loop" else ()), *cells]

    def fault(self, move: Move) -> Line:
        cell = self.name(move.anchor)
        layer = Layer(faults=self.cells([move.anchor]), closed=self.closed_at(move, move.anchor))
        if move.technique == "closed-loop":
            layer = replace(layer, strand=self.strand(move.anchor, move, move.anchor))
            clause = f"a loop closes too early at {cell}"
            is_double = any(literal >> 1 == 4 * move.anchor + PAIRING for literal in move.premises)
            if self.puzzle.doubles and not is_double:
                clause += f", whose {self.closed_side(move)} rules out a double"
        elif move.technique == "dead-end":
            clause = f"{cell} is a dead end, closed on three sides"
        else:
            why = "its fourth side is closed" if self.puzzle.doubles else "a cell takes only two"
            clause = f"{cell} has three links, and {why}"
        return Line(clause, named=[move.anchor], layer=layer)

    def fact(self, literal: int) -> str:
        if slot_of(literal) == PAIRING:
            return f"{self.name(literal >> 3)} joins its top to its {'left' if literal & 1 else 'right'}"
        return f"{self.names(self.cells_of(literal))} are {'joined' if literal & 1 else 'not joined'}"

    def cells_of(self, literal: int) -> list[int]:
        return [cell for cell, _ in self.ends(literal)] or [literal >> 3]

    def marks(self, literals: Sequence[int]) -> tuple[tuple[Edit, ...], tuple[Link, ...]]:
        tiles = [(*self.cell(fact >> 3), 8 - (fact & 1)) for fact in literals if slot_of(fact) == PAIRING]
        ends = [(self.ends(fact), bool(fact & 1)) for fact in literals if slot_of(fact) < PAIRING]
        return tuple(tiles), tuple(
            [(self.cell(a), self.cell(b), joined) for ((a, _), (b, _)), joined in ends]
        )

    def trial(self, moves: Sequence[Move], numbers: Iterator[int]) -> Iterator[Line]:
        """Tell each move in a line, whose number stands on the move's cell or by the supposed link."""
        known: Known = ChainMap({}, self._known)
        for move in moves:
            doubles, links = self.marks(move.conclusions)
            about = self.cells([move.anchor] if move.anchor >= 0 else self.cells_of(move.conclusions[0]))
            line = self.in_chain(move)
            line.layer = Layer(
                sets=(*doubles, *self._arcs_made(known, move)),
                links=links,
                closed=(*self.closed_at(move, move.anchor), *line.layer.closed),
                strand=line.layer.strand,
                labels=((str(next(numbers)), between(*about) if about[1:] else about[0]),),
            )
            yield line

    def _arcs_made(self, known: Known, move: Move) -> Iterator[Edit]:
        """Take note of a supposed move, and give the single tiles that it fixes, to make a path of them."""
        touched = [cell for literal in move.conclusions for cell, _ in self.ends(literal)]
        before = {cell: self._arc_at(cell, known) for cell in touched}
        self._settle(known, move)
        for cell, old in before.items():
            if (tile := self._arc_at(cell, known)) and not old:
                yield *self.cell(cell), tile

    def _arc_at(self, cell: int, known: Known) -> int | None:
        links = known.get(cell, {})
        is_single = len(links) > 2 or not self.puzzle.doubles or self.walls(cell)
        return SINGLE_OF_SIDES.get(_joined(links)) if is_single else None

    def group_names(self, cells: Sequence[Cell]) -> str:
        """Name cells that are in reading order: one by one, as a rectangle, or as stretches of rows."""
        (top, left), (bottom, right), inside = cells[0], cells[-1], set(cells)
        is_within = all(left <= column <= right for _, column in cells)
        if len(cells) > 4 and is_within and len(cells) == (bottom - top + 1) * (right - left + 1):
            return f"the rectangle from {cell_name(cells[0])} to {cell_name(cells[-1])}"
        if len(cells) <= MOST_NAMED:
            return super().group_names(cells)
        firsts, lasts = ([(r, c) for r, c in cells if (r, c + step) not in inside] for step in (-1, 1))
        rows = [" to ".join(map(cell_name, dict.fromkeys(ends))) for ends in zip(firsts, lasts, strict=True)]
        return ", ".join(rows)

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

    def others(self, move: Move, joined: bool) -> Iterator[int]:
        """The cells that a move joins its own to, or parts it from."""
        ends = (end for literal in move.conclusions if literal & 1 == joined for end in self.ends(literal))
        return (cell for cell, _ in ends if cell != move.anchor)

    def settled(self, move: Move) -> str:
        """What a move concludes of its cell, such as `joined to r1c2, and not joined to r2c1`."""
        joined = self.names(sorted(self.others(move, True)))
        parted = self.names(sorted(self.others(move, False)), "or")
        return ", and ".join(
            [f"joined to {joined}"] * bool(joined) + [f"not joined to {parted}"] * bool(parted)
        )

    def settled_cells(self, move: Move) -> list[int]:
        """A move's own cell, and then the cells that `settled` names."""
        return [move.anchor, *sorted(self.others(move, True)), *sorted(self.others(move, False))]

    def strand(self, first: int, move: Move, last: int) -> tuple[Cell, ...]:
        return tuple(map(self.cell, [first, *move.pattern[-1].cells, last]))

    def on_strand(self, first: int, move: Move, last: int) -> Layer:
        ends = move.anchor, first, last
        return Layer(
            self.cells(ends), strand=self.strand(first, move, last), closed=self.closed_at(move, *ends)
        )

    def region(self, move: Move) -> Layer:
        cells = move.pattern[0].cells
        return Layer(groups=(("A", self.cells(sorted(cells))),), closed=self.closed_at(move, *cells))

    def closed_at(self, move: Move, *cells: int) -> tuple[tuple[Cell, Cell], ...]:
        """The closed sides of these cells on which a move rests, less any that are only supposed."""
        near, links = set(cells), (self.ends(link) for link in move.premises if not link & 1)
        return tuple(
            [
                (self.cell(a), self.cell(b))
                for (a, side), (b, _) in filter(None, links)
                if (a in near or b in near) and side in self._known.get(a, ())
            ]
        )

    def closed_side(self, move: Move) -> str:
        """Name a closed side that keeps the move's cell from being a double."""
        ends = (end for link in move.premises if not link & 1 for end in self.ends(link))
        sides = self.walls(move.anchor) or sum({side for cell, side in ends if cell == move.anchor})
        return f"closed {SIDE_WORDS[sides & -sides]} side"


def _joined(links: dict[int, int]) -> int:
    return sum([side for side, literal in links.items() if literal & 1])


def between(one: Cell, other: Cell) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
