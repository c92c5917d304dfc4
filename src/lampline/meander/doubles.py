"""Meanders with few double tiles.

Each link joins a light square of a chessboard to a dark one, so the path has as many arcs on either colour.
That fixes how many more doubles one colour has, and a solution with no others has the fewest.
"""

from lampline._kernel.oracle import FewestDoubles
from lampline._kernel.search import meander_search
from lampline.meander.cells import ANY_SINGLE, ANY_TILE, DOUBLE_BITS
from lampline.runtime.budget import Budget
from lampline.solve.incumbent import Incumbent

MOST_TRIES = 8
LEAST_EFFORT, EFFORT_PER_CELL = 2_000_000, 3000
"""The kernel soon proves most boards. On those that it does not, RC2 is more often the quicker."""

_WITHOUT_OPTIONAL_DOUBLES = bytes(tiles & ANY_SINGLE or tiles for tiles in range(256))


def colour(cell: int, width: int) -> int:
    return 1 - 2 * (sum(divmod(cell, width)) % 2)


def optional_doubles(cells: bytes) -> list[int]:
    return [cell for cell, tiles in enumerate(cells) if tiles & DOUBLE_BITS and tiles & ANY_SINGLE]


def surplus(cells: bytes, width: int) -> int:
    """How many more of the optional doubles lie on colour 1 than on colour -1."""
    return -sum(
        colour(cell, width) * (1 if tiles & ANY_SINGLE else 2) for cell, tiles in enumerate(cells) if tiles
    )


def with_doubles_on(doubles: list[int], cells: bytes, width: int, budget: Budget) -> bytes | None:
    """A solution with just these of the optional doubles, if the kernel finds one."""
    board = bytearray(cells.translate(_WITHOUT_OPTIONAL_DOUBLES))
    for cell in doubles:
        board[cell] = cells[cell] & DOUBLE_BITS
    found, _ = meander_search(bytes(board), width, False, 0, budget)
    return found[0] if found else None


def seek_fewest(cells: bytes, width: int, incumbent: Incumbent, budget: Budget) -> None:
    """As far as bounded effort goes."""
    if solution := _fewest_by_parity(cells, width, budget):
        incumbent.settle(solution)
        return
    search = FewestDoubles(cells, width, incumbent.best, budget)
    effort = LEAST_EFFORT + EFFORT_PER_CELL * len(cells)
    while effort > 0 and not incumbent.is_proven:
        try:
            effort -= search.advance(effort, budget)
        finally:
            incumbent.offer(search.solution())
            incumbent.bound_by(search.lower_bound())


def _fewest_by_parity(cells: bytes, width: int, budget: Budget) -> bytes | None:
    """A solution with only the doubles that the colours need, if one is soon found."""
    from random import Random

    number, random = surplus(cells, width), Random(0)
    places = [cell for cell in optional_doubles(cells) if colour(cell, width) * number > 0]
    for _ in range(MOST_TRIES if number else 1):
        budget.check()
        # The freest cells are the least likely to be in the way.
        places.sort(key=lambda cell: (cells[cell] != ANY_TILE, random.random()))
        if solution := with_doubles_on(places[: abs(number)], cells, width, budget):
            return solution
    return None
