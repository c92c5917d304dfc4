"""Counts a meander by the frontier sweep or the dense one, whichever looks quicker."""

from lampline._kernel.count import meander_sweep
from lampline.count.frontier import Frontier, FrontierPlan, Means
from lampline.meander.cells import ANY_SINGLE, ANY_TILE
from lampline.meander.dense.counting import dense_count, dense_work
from lampline.meander.solving import SEARCH
from lampline.model.errors import LimitError

HOPELESS_SIDE, HOPELESS_SHARE = 28, 0.98
"""A board this wide, with this share of its cells unknown, has over a hundred billion states."""


class _FrontierOrDense(Frontier):
    def count_by(self, plan: FrontierPlan, means: Means) -> int:
        cells, width = plan.cells, plan.width
        budget, folder, jobs, executor = means
        dense_seconds = dense_work(cells, width)
        if dense_seconds is not None and dense_seconds < plan.seconds:
            return dense_count(cells, width, budget, checkpoint=folder, jobs=jobs, executor=executor)
        unknown = cells.count(ANY_TILE) + cells.count(ANY_SINGLE)
        if min(width, len(cells) // width) >= HOPELESS_SIDE and unknown >= HOPELESS_SHARE * len(cells):
            raise LimitError(
                f"a blank board of {HOPELESS_SIDE} cells a side or more needs terabytes of memory to count"
            )
        return super().count_by(plan, means)


FRONTIER = _FrontierOrDense(SEARCH, meander_sweep)
