"""The engines that solve a Light Up."""

from typing import TYPE_CHECKING

from lampline._kernel.oracle import lightup_oracle
from lampline._kernel.search import lightup_list, lightup_narrow, lightup_search
from lampline.lightup.cells import BULB_BIT
from lampline.runtime.budget import Budget
from lampline.solve.search import Search

if TYPE_CHECKING:
    from lampline.lightup.formula import Formula


def _formula(cells: bytes, width: int, budget: Budget) -> "Formula":
    from lampline.lightup.formula import Formula

    return Formula(cells, width, budget)


SEARCH = Search(
    lightup_search, lightup_narrow, lightup_list, lightup_oracle, _formula, counted=bytes([BULB_BIT])
)
