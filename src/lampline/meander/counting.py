"""Counts a meander by the frontier sweep or the dense one, whichever looks quicker."""

from lampline._kernel.count import meander_sweep
from lampline.count.effort import HOPELESS_SHARE, HOPELESS_SIDE
from lampline.count.frontier import Frontier, FrontierPlan, Means
from lampline.meander.cells import ANY_SINGLE, ANY_TILE, DOUBLE_BITS
from lampline.meander.dense.counting import dense_count, dense_work
from lampline.meander.dense.plan import least_seconds
from lampline.meander.solving import SEARCH
from lampline.model.errors import LimitError


class _FrontierOrDense(Frontier):
    def count_by(self, plan: FrontierPlan, means: Means) -> int:
        cells, width = plan.cells, plan.width
        budget, folder, jobs, executor = means
        dense_seconds = dense_work(cells, width) if least_seconds(cells) < plan.seconds else None
        if dense_seconds is not None and dense_seconds < plan.seconds:
            return dense_count(cells, width, budget, checkpoint=folder, jobs=jobs, executor=executor)
        _refuse_if_hopeless(cells, width)
        return super().count_by(plan, means)

    def distribution_by(self, plan: FrontierPlan, means: Means) -> dict[int, int]:
        if not any(cell & DOUBLE_BITS for cell in plan.narrowed):
            total = self.count_by(plan, means)
            return {0: total} if total else {}
        _refuse_if_hopeless(plan.cells, plan.width)
        return super().distribution_by(plan, means)


def _refuse_if_hopeless(cells: bytes, width: int) -> None:
    unknown = cells.count(ANY_TILE) + cells.count(ANY_SINGLE)
    if min(width, len(cells) // width) >= HOPELESS_SIDE and unknown >= HOPELESS_SHARE * len(cells):
        raise LimitError(
            f"a blank board of {HOPELESS_SIDE} cells a side or more needs terabytes of memory to count"
        )


FRONTIER = _FrontierOrDense(SEARCH, meander_sweep)
