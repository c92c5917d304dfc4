"""`solve` for either kind: any solution, the first in reading order, or one with the fewest or the most."""

from collections.abc import Callable, Iterator

from lampline.model.errors import BadInputError, LimitError
from lampline.model.puzzle import GridT
from lampline.model.results import Goal, Result, Status
from lampline.runtime.budget import Budget
from lampline.solve.search import Search, open_cells, symbols_in

STATUS_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")
GOALS = ("any", "first", "fewest", "most")
SHARE_FOR_PROOF = 0.75


def solve_cells(
    search: Search,
    cells: bytes,
    width: int,
    to_grid: Callable[[bytes, int], GridT],
    goal: Goal,
    uniqueness: bool,
    budget: Budget,
) -> Result[GridT]:
    if goal not in GOALS:
        raise BadInputError(f"the goal is one of {', '.join(GOALS)}, not {goal!r}")
    status: Status = "unknown"
    found: list[bytes] = []
    limit = None
    try:
        found, rest = search.attempt(cells, width, bool(uniqueness), 0, budget)
        if rest is not None:
            search.finish(found, rest, width, budget, 1 + uniqueness)
        status = STATUS_BY_COUNT[len(found)] if uniqueness or not found else "solved"
        if goal != "any" and found and status != "unique":
            for better in _improvements(search, cells, width, found[0], goal, budget):
                found[0] = better
    except LimitError as error:
        limit = str(error)
    return Result(status, to_grid(found[0], width) if found else None, limit)


def _improvements(
    search: Search, cells: bytes, width: int, start: bytes, goal: Goal, budget: Budget
) -> Iterator[bytes]:
    """Ever better solutions. The last is proven the best, unless `LimitError` follows it."""
    narrowed = search.narrow(cells, width, budget) or cells
    if goal == "first":
        return _toward_first(search, narrowed, width, start, budget)
    if goal == "fewest" and (fewest := search.plainly_fewest(narrowed, width, budget)):
        return iter([fewest])
    return _toward_optimum(search, narrowed, width, start, goal == "most", budget)


def _toward_first(search: Search, cells: bytes, width: int, start: bytes, budget: Budget) -> Iterator[bytes]:
    """Each cell in turn takes the least symbol that some solution gives it."""
    from lampline.solve.inquiry import Inquiry

    inquiry = Inquiry(search, cells, width, start, budget)
    try:
        for cell in open_cells(cells):
            inquiry.give(cell, next(s for s in symbols_in(cells[cell]) if inquiry.allows(cell, s)))
    except LimitError:
        yield inquiry.oracle.solution()
        raise
    yield inquiry.oracle.solution()


def _toward_optimum(
    search: Search, cells: bytes, width: int, best: bytes, most: bool, budget: Budget
) -> Iterator[bytes]:
    """MaxSAT has no solution to show until its proof ends. So the last part of a time limit goes to large
    neighbourhood search."""
    from lampline.solve.improving import improvements
    from lampline.solve.maxsat import optimum

    proof_budget = Budget(max(budget.seconds_left, 1e-6) * SHARE_FOR_PROOF, budget.memory_limit)
    try:
        yield optimum(search.formula(cells, width, proof_budget), most, proof_budget) or best
    except LimitError:
        if proof_budget.seconds_left > 0:
            raise
        yield from improvements(search, cells, width, best, most, budget)
