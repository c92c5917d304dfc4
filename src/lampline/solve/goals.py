"""`solve` for either kind: any solution, the first in reading order, or one with the fewest or the most."""

from collections.abc import Callable, Iterator

from lampline.model.errors import BadInputError, LimitError
from lampline.model.puzzle import GridT
from lampline.model.results import Goal, Result, Status
from lampline.runtime.budget import Budget
from lampline.solve.search import Search, open_cells, symbols_in
from lampline.solve.standing import Standing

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
    limit = standing = None
    try:
        found, rest = search.attempt(cells, width, bool(uniqueness), 0, budget)
        if rest is not None:
            search.finish(found, rest, width, budget, 1 + uniqueness)
        status = STATUS_BY_COUNT[len(found)] if uniqueness or not found else "solved"
        if goal != "any" and found:
            cells = found[0] if status == "unique" else search.narrow(cells, width, budget) or cells
            if goal == "first":
                for earlier in _toward_first(search, cells, width, found[0], budget):
                    found[0] = earlier
            else:
                standing = Standing(cells, search.counted, goal == "most", found[0])
                _toward_optimum(search, cells, width, standing, budget)
    except LimitError as error:
        limit = str(error)
    if standing:
        return Result(
            status, to_grid(standing.best, width), None if standing.is_proven else limit, standing.bounds
        )
    return Result(status, to_grid(found[0], width) if found else None, limit)


def _toward_first(search: Search, cells: bytes, width: int, start: bytes, budget: Budget) -> Iterator[bytes]:
    """Each cell in turn takes the least symbol that some solution gives it."""
    if cells == start:
        return
    from lampline.solve.inquiry import Inquiry

    inquiry = Inquiry(search, cells, width, start, budget)
    try:
        for cell in open_cells(cells):
            inquiry.give(cell, next(s for s in symbols_in(cells[cell]) if inquiry.allows(cell, s)))
    except LimitError:
        yield inquiry.oracle.solution()
        raise
    yield inquiry.oracle.solution()


def _toward_optimum(search: Search, cells: bytes, width: int, standing: Standing, budget: Budget) -> None:
    """MaxSAT has no solution to show until its proof ends. So the last part of a time limit goes to large
    neighbourhood search."""
    if not standing.most and not standing.is_proven:
        search.seek_fewest(cells, width, standing, budget)
    if standing.is_proven:
        return
    from lampline.solve.improving import improve
    from lampline.solve.maxsat import prove_optimum

    proof_budget = Budget(max(budget.seconds_left, 1e-6) * SHARE_FOR_PROOF, budget.memory_limit)
    try:
        prove_optimum(search.formula(cells, width, proof_budget), standing, proof_budget)
    except LimitError:
        if proof_budget.seconds_left > 0:
            raise
        improve(search, cells, width, standing, budget)
