"""The complete Light Up solver, on boards in the kernel's form."""

from typing import TYPE_CHECKING

from lampline._kernel.search import lightup_list, lightup_narrow, lightup_search
from lampline.lightup.cells import BULB_BIT, to_cells, to_solution
from lampline.runtime.budget import Budget
from lampline.solve.search import Search

if TYPE_CHECKING:
    from lampline.lightup.formula import Formula


def _formula(cells: bytes, width: int, budget: Budget) -> "Formula":
    from lampline.lightup.formula import Formula  # Most boards never need SAT, which is slow to import.

    return Formula(cells, width, budget)


SEARCH = Search(
    lightup_search, lightup_narrow, lightup_list, _formula, to_cells, to_solution, counted=bytes([BULB_BIT])
)
