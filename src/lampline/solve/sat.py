"""CaDiCaL, made to heed a budget and Ctrl-C.

It cannot be interrupted, and a signal inside it leaves it unusable. So it runs in slices of a few conflicts,
on a thread other than the main one, where python-sat leaves signals alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random
from time import thread_time
from typing import Protocol, Self

from pysat.solvers import Cadical300

from lampline.runtime.budget import Budget
from lampline.solve.neighbourhood import Windows

Clause = Sequence[int]

SLICE_SECONDS = 0.35
"""Each slice resets CaDiCaL's schedules, so they are as long as a prompt Ctrl-C allows."""
CLAUSES_BETWEEN_CHECKS = 5000
MOST_VARIABLES_TO_SIMPLIFY = 30_000
"""Simplifying a larger formula takes seconds, and no budget of conflicts cuts it short."""


class Formula(Protocol):
    """A narrowed board as clauses."""

    variable_count: int

    def clauses(self) -> Iterable[Clause]: ...

    def judge(self, model: Sequence[int]) -> tuple[bytes | None, Sequence[Clause]]:
        """A model's solution; or clauses that the model breaks, and perhaps a solution near it."""

    def twin(self, solution: bytes) -> bytes | None:
        """Another solution that has the same model."""

    def literals(self, solution: bytes) -> list[int]:
        """Literals that hold in a solution's model, and together in no other."""

    def items(self) -> list[int]:
        """Literals of which more hold, in proportion, the more bulbs or double tiles there are."""


def in_batches(clauses: Iterable[Clause], budget: Budget) -> Iterator[list[Clause]]:
    source = iter(clauses)
    while batch := list(islice(source, CLAUSES_BETWEEN_CHECKS)):
        budget.check()
        yield batch


class Solver:
    def __init__(self, variable_count: int, budget: Budget) -> None:
        self._budget = budget
        self._cadical = Cadical300()
        # Each slice starts afresh, so the stable mode that suits these boards would seldom get its turn.
        self._cadical.configure({"stabilizeonly": 1})
        if variable_count > MOST_VARIABLES_TO_SIMPLIFY:
            self._cadical.configure({"lucky": 0, "preprocesslight": 0, "inprocessing": 0})
        self._thread = ThreadPoolExecutor(1)
        self._conflicts_per_slice = 300

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._thread.shutdown()
        self._cadical.delete()

    def add(self, clauses: Iterable[Clause]) -> None:
        for batch in in_batches(clauses, self._budget):
            self._cadical.append_formula(batch)

    def prefer(self, literals: Sequence[int]) -> None:
        self._cadical.set_phases(literals)

    def solve(self) -> list[int] | None:
        """A model, or None if there is none."""
        while True:
            self._budget.check()
            satisfiable = self._thread.submit(self._slice).result()
            if satisfiable is not None:
                return self._cadical.get_model() if satisfiable else None

    def _slice(self) -> bool | None:
        start = thread_time()
        self._cadical.conf_budget(self._conflicts_per_slice)
        satisfiable: bool | None = self._cadical.solve_limited()
        if satisfiable is None:
            is_short = thread_time() - start < SLICE_SECONDS
            self._conflicts_per_slice = int(self._conflicts_per_slice * (1.3 if is_short else 0.7)) + 10
        return satisfiable


def more_solutions(
    formula: Formula, known: Sequence[bytes], wanted: int, windows: Windows, budget: Budget, seed: int
) -> Iterator[bytes]:
    """Solutions other than the one known, if any is, until there are as many as wanted or no more."""
    with Solver(formula.variable_count, budget) as solver:
        solver.add(formula.clauses())
        if seed:
            random = Random(seed)
            solver.prefer([v if random.random() < 0.5 else -v for v in range(1, formula.variable_count + 1)])
        first = known[0] if known else _next_solution(formula, solver, None)
        if first is None:
            return
        if not known:
            yield first
        if wanted > 1:
            solver.add([[-literal for literal in formula.literals(first)]])
            if (
                second := formula.twin(first)
                or windows.other_than(first)
                or _next_solution(formula, solver, first)
            ):
                yield second


def _next_solution(formula: Formula, solver: Solver, unwanted: bytes | None) -> bytes | None:
    while (model := solver.solve()) is not None:
        solution, cuts = formula.judge(model)
        if solution and solution != unwanted:
            return solution
        solver.add(cuts)
    return None
