"""Meanders with few double tiles.

Each link joins a light square of a chessboard to a dark one, so the path has as many arcs on either colour.
That fixes how many more doubles one colour has, and a solution with no others has the fewest.
"""

from lampline._kernel.search import meander_search
from lampline.meander.cells import ANY_SINGLE, ANY_TILE, DOUBLE_BITS
from lampline.runtime.budget import Budget
from lampline.solve import efforts
from lampline.solve.incumbent import Incumbent

_WITHOUT_OPTIONAL_DOUBLES = bytes(tiles & ANY_SINGLE or tiles for tiles in range(256))


def colour(cell: int, width: int) -> int:
    return 1 - 2 * (sum(divmod(cell, width)) % 2)


def seek_fewest(cells: bytes, width: int, incumbent: Incumbent, budget: Budget) -> None:
    """Settle on a solution with only the doubles that the colours need, if the kernel soon finds one."""
    from random import Random

    surplus, random = _surplus(cells, width), Random(0)
    places = [
        cell
        for cell, tiles in enumerate(cells)
        if tiles & DOUBLE_BITS and tiles & ANY_SINGLE and colour(cell, width) * surplus > 0
    ]
    for _ in range(efforts.PARITY_TRIES if surplus else min(efforts.PARITY_TRIES, 1)):
        budget.check()
        # The freest cells are the least likely to be in the way.
        places.sort(key=lambda cell: (cells[cell] != ANY_TILE, random.random()))
        board = bytearray(cells.translate(_WITHOUT_OPTIONAL_DOUBLES))
        for cell in places[: abs(surplus)]:
            board[cell] = cells[cell] & DOUBLE_BITS
        if found := meander_search(bytes(board), width, False, 0, budget)[0]:
            incumbent.settle(found[0])
            return


def _surplus(cells: bytes, width: int) -> int:
    """How many more of the optional doubles lie on colour 1 than on colour -1."""
    return -sum(
        colour(cell, width) * (1 if tiles & ANY_SINGLE else 2) for cell, tiles in enumerate(cells) if tiles
    )
