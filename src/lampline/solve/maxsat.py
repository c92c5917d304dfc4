"""The fewest or the most bulbs or double tiles, proven by core-guided MaxSAT (python-sat's RC2)."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF, IDPool

from lampline.runtime.budget import Budget
from lampline.solve.incumbent import Incumbent
from lampline.solve.sat import Clause, Formula, Objective, in_batches, signals_left_to_python

PROPAGATIONS_PER_SLICE = 500_000
HEAD_START = 8
BYTES_PER_VARIABLE = 600


class _TurnOverError(Exception):
    pass


def prove_optimum(formula: Formula, incumbent: Incumbent, budget: Budget) -> None:
    """Raise the incumbent's bound by MaxSAT until it is proven optimal.

    One of several equal objectives may be far the easiest to prove, so they take ever longer turns. Most
    often it is the first.
    """
    objectives = formula.objectives()
    if not all(objective.literals for objective in objectives):
        incumbent.settle(incumbent.best)
        return
    budget.reserve(BYTES_PER_VARIABLE * formula.variable_count)
    clauses = [clause for batch in in_batches(formula.clauses(), budget) for clause in batch]
    turn = 0
    while not incumbent.is_proven:
        lap, at = divmod(turn, len(objectives))
        slices = 4**lap * (1 if at else HEAD_START) if len(objectives) > 1 else inf
        with (
            suppress(_TurnOverError),
            _SlicedRC2(formula.variable_count, objectives[at], incumbent, slices, budget) as maxsat,
        ):
            incumbent.settle(_best(formula, clauses, maxsat, budget))
        turn += 1


def _best(formula: Formula, clauses: list[Clause], maxsat: "_SlicedRC2", budget: Budget) -> bytes:
    """Find an optimal solution. `clauses` gains the cuts that are met on the way."""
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
    """RC2 with MiniSat called in slices. Glucose would look at its budget only on a restart."""

    def __init__(
        self, variable_count: int, objective: Objective, incumbent: Incumbent, slices: float, budget: Budget
    ) -> None:
        super().__init__(WCNF(), solver="minisat22", exhaust=True, minz=True, trim=3)
        self.pool = IDPool(start_from=variable_count + 1)
        self._budget, self._slices_left, self._may_give_up = budget, slices, False
        self._slice = PROPAGATIONS_PER_SLICE + 2 * variable_count
        self._objective, self._incumbent = objective, incumbent
        for batch in in_batches(([item if incumbent.most else -item] for item in objective.literals), budget):
            for wish in batch:
                self.add_clause(wish, weight=1)

    def _map_extlit(self, literal: int) -> int:
        """Keep a literal's number, where RC2 would hold two dictionaries to renumber it."""
        return literal

    def minimize_core(self) -> None:
        self._may_give_up = True
        super().minimize_core()
        self._may_give_up = False

    def _call_oracle(self, assumptions: Sequence[int] = (), expect_interrupt: bool = False) -> bool | None:
        literals, step, base = self._objective
        holding = len(literals) - self.cost if self._incumbent.most else self.cost
        self._incumbent.bound_by(self._incumbent.fixed + base + step * holding)
        while self._slices_left > 0 and not self._incumbent.is_proven:
            self._budget.check()
            self.oracle.prop_budget(self._slice)
            satisfiable: bool | None = self.oracle.solve_limited(assumptions)
            if satisfiable is not None or self._may_give_up:
                return satisfiable
            self._slices_left -= 1
        raise _TurnOverError
