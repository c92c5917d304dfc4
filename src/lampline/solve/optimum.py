"""The solution with the fewest or the most bulbs or double tiles.

MaxSAT (python-sat's RC2) proves the optimum, but has no solution to show until it does. So the last part of
a time limit goes to improving the known solution a window at a time.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from lampline.model.errors import LimitError
from lampline.runtime.budget import Budget
from lampline.solve.neighbourhood import Windows
from lampline.solve.sat import Formula, in_batches
from lampline.solve.search import Search

SHARE_FOR_PROOF = 0.75


def toward_optimum(
    search: Search[Any], cells: bytes, width: int, start: bytes, most: bool, budget: Budget
) -> Iterator[bytes]:
    """Ever better solutions. The last is proven the best, unless `LimitError` follows it."""

    def cost(solution: bytes) -> int:
        return sum(map(solution.count, search.counted)) * (-1 if most else 1)

    narrowed = search.narrow(cells, width, budget) or cells
    proof_budget = Budget(max(budget.seconds_left, 1e-6) * SHARE_FOR_PROOF, budget.memory_limit)
    try:
        yield _proven(search.formula(narrowed, width, proof_budget), most, proof_budget) or start
    except LimitError:
        if proof_budget.seconds_left > 0:
            raise
        best, windows = start, Windows(search, narrowed, width, budget)
        while True:
            best = min([*windows.near(best), best], key=cost)
            yield best


def _proven(formula: Formula, most: bool, budget: Budget) -> bytes | None:
    """None if every solution is as good as any other."""
    wishes = WCNF()
    wishes.nv = formula.variable_count
    for item in formula.items():
        wishes.append([item if most else -item], weight=1)
    if not wishes.soft:
        return None
    with RC2(wishes, solver="glucose4", exhaust=True, minz=True) as maxsat, ThreadPoolExecutor(1) as thread:
        clauses = formula.clauses()
        while True:
            for batch in in_batches(clauses, budget):
                maxsat.oracle.append_formula(batch)
            solution, clauses = formula.judge(_best_model(maxsat, thread, budget))
            if not clauses:
                return solution


def _best_model(maxsat: RC2, thread: ThreadPoolExecutor, budget: Budget) -> list[int]:
    running = thread.submit(maxsat.compute, expect_interrupt=True)
    try:
        while not wait([running], timeout=0.02).done:
            budget.check()
        model: list[int] = running.result()
        return model
    finally:
        while not running.done():
            maxsat.interrupt()
            wait([running], timeout=0.005)
