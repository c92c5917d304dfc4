"""The complete meander solver, on boards in the kernel's form."""

from typing import TYPE_CHECKING

from lampline._kernel.search import meander_list, meander_narrow, meander_search
from lampline.meander.cells import TILE_BITS, to_cells, to_grid
from lampline.runtime.budget import Budget
from lampline.solve.search import Search

if TYPE_CHECKING:
    from lampline.meander.formula import Formula


def _formula(cells: bytes, width: int, budget: Budget) -> "Formula":
    from lampline.meander.formula import Formula  # Most boards never need SAT, which is slow to import.

    return Formula(cells, width, budget)


SEARCH = Search(
    meander_search,
    meander_narrow,
    meander_list,
    _formula,
    to_cells,
    to_grid,
    counted=bytes([TILE_BITS[7], TILE_BITS[8]]),
)
