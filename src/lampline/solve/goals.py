"""`solve` for either kind: any solution, the first in reading order, or one with the fewest or the most."""

from collections.abc import Callable, Iterator
from typing import Any

from lampline.model.errors import LimitError
from lampline.model.puzzle import GridT
from lampline.model.results import Goal, Result, Status
from lampline.runtime.budget import Budget
from lampline.solve import efforts
from lampline.solve.incumbent import Incumbent
from lampline.solve.search import Optimizer, Search, open_cells, symbols_in

STATUS_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")
INTERRUPTED = "the search was interrupted"


def solve_cells(
    search: Search,
    cells: bytes,
    width: int,
    to_grid: Callable[[bytes, int], GridT],
    goal: Goal,
    uniqueness: bool,
    budget: Budget,
) -> Result[GridT]:
    status: Status = "unknown"
    found: list[bytes] = []
    incumbent: Incumbent | None = None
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
                incumbent = Incumbent(cells, search.counted, goal == "most", found[0])
                _toward_optimum(search, cells, width, incumbent, budget)
    except LimitError as error:
        return _result(status, found, incumbent, str(error), to_grid, width)
    except KeyboardInterrupt as interrupt:
        # It rides on the interrupt itself, since Python exits otherwise for a subclass.
        if found:
            vars(interrupt)["result"] = _result(status, found, incumbent, INTERRUPTED, to_grid, width)
        raise
    return _result(status, found, incumbent, None, to_grid, width)


def _result(
    status: Status,
    found: list[bytes],
    incumbent: Incumbent | None,
    limit: str | None,
    to_grid: Callable[[bytes, int], GridT],
    width: int,
) -> Result[GridT]:
    if incumbent:
        limit = None if incumbent.is_proven else limit
        return Result(status, to_grid(incumbent.best, width), limit, incumbent.bounds)
    return Result(status, to_grid(found[0], width) if found else None, limit)


def result_at(interrupt: KeyboardInterrupt) -> Result[Any] | None:
    """What an interrupted `solve` had found, as a limit would have left it. None if it had no solution."""
    return vars(interrupt).get("result")


def _toward_first(search: Search, cells: bytes, width: int, start: bytes, budget: Budget) -> Iterator[bytes]:
    """Find the first solution in reading order: each cell in turn takes its least possible symbol."""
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


def _toward_optimum(search: Search, cells: bytes, width: int, incumbent: Incumbent, budget: Budget) -> None:
    """Better the incumbent until it is proven optimal, or a limit comes.

    MaxSAT's solutions may stay poor until its proof ends, so the last of the time goes to local search.
    """
    if not incumbent.most and not incumbent.is_proven:
        search.seek_fewest(cells, width, incumbent, budget)
    if incumbent.is_proven:
        return
    proof_budget = Budget(max(budget.seconds_left, 1e-6) * efforts.SHARE_FOR_PROOF, budget.memory_limit)
    try:
        _prove_optimum(search, cells, width, incumbent, proof_budget)
    except LimitError:
        if proof_budget.seconds_left > 0:
            raise
        from lampline.solve.improving import improve

        improve(search, cells, width, incumbent, budget)


def _prove_optimum(search: Search, cells: bytes, width: int, incumbent: Incumbent, budget: Budget) -> None:
    """The optimizer that has worked the least goes on. The first has a head start, since it mostly wins."""
    optimizers = search.optimizers if efforts.HEAD_START_PER_CELL else search.optimizers[:1]
    steps = [_optimizing(begin, cells, width, incumbent, budget) for begin in optimizers]
    spent = [place * efforts.HEAD_START_PER_CELL * len(cells) for place in range(len(steps))]
    while not incumbent.is_proven:
        turn = spent.index(min(spent))
        spent[turn] += next(steps[turn])


def _optimizing(
    begin: Optimizer, cells: bytes, width: int, incumbent: Incumbent, budget: Budget
) -> Iterator[int]:
    """Tell the incumbent what each step of MaxSAT finds, and yield its work."""
    maxsat = begin(cells, width, incumbent.best, incumbent.most, budget)
    start, direction = incumbent.weight, 1 if incumbent.most else -1
    while True:
        try:
            work = maxsat.advance(efforts.CORE_SHRINKING, budget)
        finally:
            incumbent.offer(maxsat.solution())
            incumbent.bound_by(start + direction * maxsat.most_gain())
        yield work
