"""A narrowed meander as clauses over links and corner colours. Subtour cuts are added lazily."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from lampline._kernel.search import meander_judge, meander_list
from lampline.meander.cells import DOUBLE_BITS, TILE_BITS, TOUCHING
from lampline.meander.tiles import EAST, NORTH, SIDES, SOUTH, TILES, WEST
from lampline.runtime.budget import Budget
from lampline.solve.sat import TRUE, Clause, Options

_ALL_SIDES = (NORTH, EAST, SOUTH, WEST)


@cache
def _shape_rules(tiles: int) -> list[tuple[tuple[int, bool], ...]]:
    """The least sets of (side's index, whether it is linked) that none of the tiles has."""
    shapes = [[bool(SIDES[t] & side) for side in _ALL_SIDES] for t in TILES if TILE_BITS[t] & tiles]
    rules: list[tuple[tuple[int, bool], ...]] = []
    for size in range(1, 5):
        for sides, links in product(combinations(range(4), size), product((False, True), repeat=size)):
            rule = tuple(zip(sides, links, strict=True))
            occurs = any(all(shape[side] == link for side, link in rule) for shape in shapes)
            if not occurs and not any(set(shorter) <= set(rule) for shorter in rules):
                rules.append(rule)
    return [rule for rule in rules if len(rule) > 1]


class Formula:
    """Links are numbered as in the kernel: 2 * cell to the east, and the next to the south."""

    # Each slice starts afresh, so the stable mode that suits these boards would seldom get its turn.
    options: Options = (("stabilizeonly", 1),)

    def __init__(self, cells: bytes, width: int, budget: Budget) -> None:
        self._cells, self._width, self._budget = cells, width, budget
        self.variable_count = TRUE
        self._links: list[int] = []
        for start in range(0, len(cells), width):
            budget.check()
            self._links += [
                self._link(tiles, side) for tiles in cells[start : start + width] for side in (EAST, SOUTH)
            ]
        self._open_links = [link for link, literal in enumerate(self._links) if literal > TRUE]
        self._known_links = bytes(literal == TRUE for literal in self._links)
        self._first_corner = self.variable_count + 1
        self.variable_count += len(cells)

    def _link(self, tiles: int, side: int) -> int:
        if not tiles & TOUCHING[side]:
            return -TRUE
        if not tiles & ~TOUCHING[side]:
            return TRUE
        self.variable_count += 1
        return self.variable_count

    def _corner(self, cell: int) -> int:
        """Whether a cell's north-west corner is inside the loop. The east rim wraps round to the west."""
        is_inner = self._width < cell < len(self._cells) and cell % self._width
        return self._first_corner + cell if is_inner else -TRUE

    def _sides(self, cell: int) -> list[int]:
        links = (2 * (cell - self._width) + 1, 2 * cell, 2 * cell + 1, 2 * cell - 2)
        return [self._links[link] if link >= 0 else -TRUE for link in links]

    def clauses(self) -> Iterator[Clause]:
        for cell, tiles in enumerate(self._cells):
            sides, south_east = self._sides(cell), self._corner(cell + self._width + 1)
            for rule in _shape_rules(tiles):
                yield [-sides[side] if is_linked else sides[side] for side, is_linked in rule]
            for link, corner in (
                (sides[1], self._corner(cell + 1)),
                (sides[2], self._corner(cell + self._width)),
            ):
                yield from ([-link, corner, south_east], [-link, -corner, -south_east])
                yield from ([link, -corner, south_east], [link, corner, -south_east])

    def judge(self, model: Sequence[int]) -> tuple[bytes | None, Sequence[Clause]]:
        links = bytearray(self._known_links)
        for link, literal in zip(self._open_links, model[TRUE:], strict=False):
            links[link] = literal > 0
        solution, cuts = meander_judge(self._cells, self._width, bytes(links), self._budget)
        return solution, [
            [self._links[n - 1] if n > 0 else -self._links[-n - 1] for n in cut] for cut in cuts
        ]

    def twin(self, solution: bytes) -> bytes | None:
        pairs = zip(solution, self._cells, strict=True)
        same_links = bytes(tiles & DOUBLE_BITS if tile & DOUBLE_BITS else tile for tile, tiles in pairs)
        found, _ = meander_list(same_links, self._width, 2, 1 << 62, self._budget)
        return next((other for other in found if other != solution), None)

    def literals(self, solution: bytes) -> list[int]:
        sides = TOUCHING[EAST], TOUCHING[SOUTH]
        return [
            self._links[link] * (1 if solution[link // 2] & sides[link % 2] else -1)
            for link in self._open_links
        ]
