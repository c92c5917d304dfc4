"""The engines that solve a Light Up."""

from typing import TYPE_CHECKING

from lampline._kernel.oracle import lightup_optimizer, lightup_oracle
from lampline._kernel.search import lightup_list, lightup_narrow, lightup_search
from lampline.lightup.cells import BULB_BIT, OPEN
from lampline.runtime.budget import Budget
from lampline.solve.incumbent import Incumbent
from lampline.solve.search import Search

if TYPE_CHECKING:
    from lampline.lightup.formula import Formula

_OPEN_AS_BINARY = bytes(b"01"[symbols == OPEN] for symbols in range(256))


def _formula(cells: bytes, width: int, budget: Budget) -> "Formula":
    from lampline.lightup.formula import Formula

    return Formula(cells, width, budget)


def _bound_by_open_square(cells: bytes, width: int, incumbent: Incumbent, budget: Budget) -> None:
    """An open square needs a bulb in each of its rows or in each of its columns, which SAT cannot count."""
    digits = cells.translate(_OPEN_AS_BINARY)
    corners = int(b"0".join(digits[start : start + width] for start in range(0, len(cells), width)), 2)
    side = 0
    while corners:
        budget.check()
        corners &= corners >> 1
        corners &= corners >> width + 1
        side += 1
    incumbent.bound_by(incumbent.fixed + side)


SEARCH = Search(
    lightup_search,
    lightup_narrow,
    lightup_list,
    lightup_oracle,
    (lightup_optimizer,),
    _formula,
    counted=bytes([BULB_BIT]),
    seek_fewest=_bound_by_open_square,
)
