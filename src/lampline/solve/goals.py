"""`solve` for either kind: any solution, the first in reading order, or one with the fewest or the most."""

from collections.abc import Callable, Iterator
from random import Random

from lampline.model.errors import BadInputError, LimitError
from lampline.model.puzzle import GridT
from lampline.model.results import Goal, Result, Status
from lampline.runtime.budget import Budget
from lampline.solve.search import Search, open_cells, with_cell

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
    best = limit = None
    try:
        number = 0
        for solution in search.stream(cells, width, budget, 1 + uniqueness):
            best, number = best or solution, number + 1
        status = STATUS_BY_COUNT[number] if uniqueness or not number else "solved"
        if best and goal != "any" and status != "unique":
            for better in _improvements(search, cells, width, best, goal, budget):
                best = better
    except LimitError as error:
        limit = str(error)
    return Result(status, to_grid(best, width) if best else None, limit)


def _improvements(
    search: Search, cells: bytes, width: int, start: bytes, goal: Goal, budget: Budget
) -> Iterator[bytes]:
    """Ever better solutions. The last is proven the best, unless `LimitError` follows it."""
    narrowed = search.narrow(cells, width, budget) or cells
    if goal == "first":
        return _toward_first(search, narrowed, width, start, budget)
    return _toward_optimum(search, narrowed, width, start, goal == "most", budget)


def _toward_first(search: Search, cells: bytes, width: int, best: bytes, budget: Budget) -> Iterator[bytes]:
    """Each cell in turn is lowered for as long as it can be."""
    for cell in open_cells(cells):
        while lower := cells[cell] & (best[cell] - 1):
            budget.check()
            if not (found := search.find(with_cell(best[:cell] + cells[cell:], cell, lower), width, budget)):
                break
            best = found[0]
            yield best


def _toward_optimum(
    search: Search, cells: bytes, width: int, best: bytes, most: bool, budget: Budget
) -> Iterator[bytes]:
    """MaxSAT has no solution to show until its proof ends. So the last part of a time limit goes to large
    neighbourhood search."""
    from lampline.solve.maxsat import optimum

    def cost(solution: bytes) -> int:
        return sum(map(solution.count, search.counted)) * (-1 if most else 1)

    proof_budget = Budget(max(budget.seconds_left, 1e-6) * SHARE_FOR_PROOF, budget.memory_limit)
    try:
        yield optimum(search.formula(cells, width, proof_budget), most, proof_budget) or best
    except LimitError:
        if proof_budget.seconds_left > 0:
            raise
        random = Random(0)
        while True:
            best = min([*search.neighbourhood(cells, width, best, random, budget), best], key=cost)
            yield best
