"""The fewest or the most bulbs or double tiles, proven by core-guided MaxSAT (python-sat's RC2)."""

from collections.abc import Sequence

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF, IDPool

from lampline.runtime.budget import Budget
from lampline.solve.sat import Formula, in_batches, signals_left_to_python

PROPAGATIONS_PER_SLICE = 500_000
BYTES_PER_VARIABLE = 300


def optimum(formula: Formula, most: bool, budget: Budget) -> bytes | None:
    """None if every solution is as good as any other."""
    if not (items := formula.items()):
        return None
    budget.reserve(BYTES_PER_VARIABLE * formula.variable_count)
    with _SlicedRC2(formula.variable_count, budget) as maxsat, signals_left_to_python():
        for batch in in_batches(([item if most else -item] for item in items), budget):
            for wish in batch:
                maxsat.add_clause(wish, weight=1)
        clauses = formula.clauses()
        while True:
            for batch in in_batches(clauses, budget):
                maxsat.oracle.append_formula(batch)
            maxsat.compute_()
            solution, clauses = formula.judge(maxsat.oracle.get_model())
            if not clauses:
                return solution


class _SlicedRC2(RC2):  # type: ignore[misc]  # python-sat has no types.
    """It calls MiniSat in slices. Glucose looks at its budget only on a restart, which can take seconds."""

    def __init__(self, variable_count: int, budget: Budget) -> None:
        super().__init__(WCNF(), solver="minisat22", exhaust=True, minz=True)
        self.pool = IDPool(start_from=variable_count + 1)
        self._budget, self._may_give_up = budget, False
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
