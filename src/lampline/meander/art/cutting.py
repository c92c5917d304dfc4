"""Cuts a photograph's line back from its background, and makes one loop again of what is left.

The line is a set of links between neighbouring cells. Flipping the four links round a corner keeps it closed,
so the cut is made of such flips. Pieces that it leaves apart are joined by a narrow lane, out and back.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Set
from itertools import product
from random import Random

from lampline.meander.puzzle import Grid
from lampline.meander.tiles import ALL_SIDES, ARCS, DOUBLES, HOLE, NORTH, SIDES, SINGLE_OF_SIDES, SOUTH, STEPS
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell
from lampline.runtime.budget import Budget

Link = tuple[Cell, Cell]
"""Two neighbouring cells, in reading order."""

LEAST_PIECE = 16
"""In cells. A smaller piece is not worth a lane."""


def cut_out(tiles: Grid, blank: Set[Cell], rng: Random, budget: Budget) -> Grid:
    """One loop that enters a blank cell only on its way from one piece to another."""
    width, height = len(tiles[0]), len(tiles)
    links: set[Link] = set()
    for corner in _inside_corners(tiles):
        if blank.isdisjoint(_cells_round(corner)):
            links ^= _links_round(corner)
    if not links:
        raise BadInputError("the picture is all background, or its subject is thinner than two cells")
    pieces = _pieces(links)
    inked = {cell for piece in pieces if len(piece) >= min(LEAST_PIECE, len(pieces[-1])) for cell in piece}
    links = {link for link in links if link[0] in inked}
    pieces = [piece for piece in pieces if piece <= inked]
    while len(pieces) > 1:
        budget.check()
        piece = pieces.pop(0)
        if found := _lane(piece, links, inked, width, height):
            corners, goal = found
            for corner in corners:
                links ^= _links_round(corner)
                piece.update(_cells_round(corner))
            inked |= piece
            next(other for other in pieces if goal in other).update(piece)
        else:
            links = {link for link in links if link[0] not in piece}
            inked -= piece
        pieces.sort(key=len)
    return _one_loop(links, width, height, rng)


def _inside_corners(tiles: Grid) -> Iterator[Cell]:
    """Those that the line encloses, each named by the cell to its north-west."""
    for row, cells in enumerate(tiles):
        is_inside = False
        for column, tile in enumerate(cells):
            is_inside ^= bool(SIDES[tile] & SOUTH)
            if is_inside:
                yield row, column


def _cells_round(corner: Cell) -> list[Cell]:
    return list(product((corner[0], corner[0] + 1), (corner[1], corner[1] + 1)))


def _links_round(corner: Cell) -> set[Link]:
    a, b, c, d = _cells_round(corner)
    return {(a, b), (a, c), (b, d), (c, d)}


def _link(cell: Cell, side: int) -> Link:
    other = cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
    return (cell, other) if cell < other else (other, cell)


def _pieces(links: Set[Link]) -> list[set[Cell]]:
    """The cells of each connected part, the smallest first."""
    groups = _Groups()
    for link in links:
        groups.join(*link)
    pieces: dict[Hashable, set[Cell]] = {}
    for cell in sorted({cell for link in links for cell in link}):
        pieces.setdefault(groups.root(cell), set()).add(cell)
    return sorted(pieces.values(), key=len)


def _lane(
    piece: Set[Cell], links: Set[Link], inked: Set[Cell], width: int, height: int
) -> tuple[list[Cell], Cell] | None:
    """The fewest corners whose flips join the piece to another, and a cell of that one.

    They lead over empty cells from a link of the one to a link of the other. Each loses only that link, which
    lies on a loop, so neither falls apart.
    """
    starts = sorted({link for cell in piece for side in STEPS if (link := _link(cell, side)) in links})
    came_from: dict[Link, tuple[Cell, Link] | None] = dict.fromkeys(starts)
    waiting = deque(starts)
    while waiting:
        link = waiting.popleft()
        (row, column), (lower, _) = link
        for corner in ((row, column), (row - 1, column) if row == lower else (row, column - 1)):
            if not (0 <= corner[0] < height - 1 and 0 <= corner[1] < width - 1):
                continue
            far = [cell for cell in _cells_round(corner) if cell not in link]
            if (far[0], far[1]) in links and far[0] not in piece:
                corners = [corner]
                while step := came_from[link]:
                    corners.append(step[0])
                    link = step[1]
                return corners, far[0]
            if inked.isdisjoint(far):
                for onward in sorted(_links_round(corner)):
                    if onward not in came_from and inked.isdisjoint(onward):
                        came_from[onward] = corner, link
                        waiting.append(onward)
    return None


def _one_loop(links: Set[Link], width: int, height: int, rng: Random) -> Grid:
    """Tiles for connected links. Turning a double whose arcs lie on two loops joins them."""
    tiles, loops = [[HOLE] * width for _ in range(height)], _Groups()
    doubles = []
    for cell in sorted({cell for link in links for cell in link}):
        sides = sum(side for side in STEPS if _link(cell, side) in links)
        if sides == ALL_SIDES:
            doubles.append(cell)
        # Doubles that all lay one way would hatch the shadows.
        tile = tiles[cell[0]][cell[1]] = SINGLE_OF_SIDES.get(sides) or rng.choice(DOUBLES)
        for arc in ARCS[tile]:
            loops.join(*(_link(cell, side) for side in STEPS if side & arc))
    for row, column in doubles:
        if loops.join(_link((row, column), NORTH), _link((row, column), SOUTH)):
            tiles[row][column] = sum(DOUBLES) - tiles[row][column]
    return tuple(map(tuple, tiles))


class _Groups:
    """Disjoint sets."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}

    def root(self, item: Hashable) -> Hashable:
        while (parent := self._parents.get(item, item)) != item:
            self._parents[item] = self._parents.get(parent, parent)
            item = self._parents[item]
        return item

    def join(self, one: Hashable, other: Hashable) -> bool:
        """Whether they were apart."""
        one, other = self.root(one), self.root(other)
        self._parents[one] = other
        return one != other
