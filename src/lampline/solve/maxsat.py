"""The fewest or the most bulbs or double tiles, proven by core-guided MaxSAT (python-sat's RC2)."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF, IDPool

from lampline.runtime.budget import Budget
from lampline.solve.sat import Clause, Formula, in_batches, signals_left_to_python

PROPAGATIONS_PER_SLICE = 500_000
HEAD_START = 8
BYTES_PER_VARIABLE = 600


class _OutOfSlicesError(Exception):
    pass


def optimum(formula: Formula, most: bool, budget: Budget) -> bytes | None:
    """None if every solution is as good as any other.

    One of several equal objectives may be far the easiest to prove, so they take ever longer turns. Most
    often it is the first.
    """
    if not all(objectives := formula.objectives()):
        return None
    budget.reserve(BYTES_PER_VARIABLE * formula.variable_count)
    clauses = [clause for batch in in_batches(formula.clauses(), budget) for clause in batch]
    turn = 0
    while True:
        lap, at = divmod(turn, len(objectives))
        items = objectives[at]
        slices = 4**lap * (1 if at else HEAD_START) if len(objectives) > 1 else inf
        with suppress(_OutOfSlicesError), _SlicedRC2(formula.variable_count, slices, budget) as maxsat:
            return _best(formula, clauses, [item if most else -item for item in items], maxsat, budget)
        turn += 1


def _best(
    formula: Formula, clauses: list[Clause], wishes: list[int], maxsat: "_SlicedRC2", budget: Budget
) -> bytes | None:
    """`clauses` gains the cuts that are met on the way."""
    for batch in in_batches(([wish] for wish in wishes), budget):
        for wish in batch:
            maxsat.add_clause(wish, weight=1)
    new: Sequence[Clause] = clauses
    while True:
        for batch in in_batches(new, budget):
            maxsat.oracle.append_formula(batch)
        with signals_left_to_python():
            maxsat.compute_()
        solution, new = formula.judge(maxsat.oracle.get_model(), keeps_count=True)
        if solution:
            return solution
        clauses += new


class _SlicedRC2(RC2):  # type: ignore[misc]  # python-sat has no types.
    """It calls MiniSat in slices. Glucose looks at its budget only on a restart, which can take seconds."""

    def __init__(self, variable_count: int, slices: float, budget: Budget) -> None:
        super().__init__(WCNF(), solver="minisat22", exhaust=True, minz=True, trim=3)
        self.pool = IDPool(start_from=variable_count + 1)
        self._budget, self._slices_left, self._may_give_up = budget, slices, False
        self._slice = PROPAGATIONS_PER_SLICE + 2 * variable_count

    def _map_extlit(self, literal: int) -> int:
        """RC2 would keep two dictionaries to renumber the variables."""
        return literal

    def minimize_core(self) -> None:
        self._may_give_up = True
        super().minimize_core()
        self._may_give_up = False

    def _call_oracle(self, assumptions: Sequence[int] = (), expect_interrupt: bool = False) -> bool | None:
        while True:
            self._budget.check()
            self.oracle.prop_budget(self._slice)
            satisfiable: bool | None = self.oracle.solve_limited(assumptions)
            if satisfiable is not None or self._may_give_up:
                return satisfiable
            if (left := self._slices_left - 1) <= 0:
                raise _OutOfSlicesError
            self._slices_left = left
