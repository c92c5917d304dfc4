"""The engines that solve a meander."""

from typing import TYPE_CHECKING

from lampline._kernel.oracle import meander_optimizer, meander_oracle, other_meander_optimizer
from lampline._kernel.search import meander_list, meander_narrow, meander_search
from lampline.meander.cells import TILE_BITS
from lampline.meander.doubles import seek_fewest
from lampline.runtime.budget import Budget
from lampline.solve.search import Search

if TYPE_CHECKING:
    from lampline.meander.formula import Formula


def _formula(cells: bytes, width: int, budget: Budget) -> "Formula":
    from lampline.meander.formula import Formula

    return Formula(cells, width, budget)


SEARCH = Search(
    meander_search,
    meander_narrow,
    meander_list,
    meander_oracle,
    (meander_optimizer, other_meander_optimizer),
    _formula,
    counted=bytes([TILE_BITS[7], TILE_BITS[8]]),
    seek_fewest=seek_fewest,
)
