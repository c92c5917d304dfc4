"""A board solved as clauses, by CaDiCaL.

It cannot be interrupted, so it runs in slices with a look at the budget between them. Where a slice ends
steers the search, so slices are sized by counted work and never by the clock.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from random import Random
from typing import Protocol, Self

from pysat.solvers import Cadical300, MainThread

from lampline.runtime.budget import Budget

Clause = Sequence[int]
Options = tuple[tuple[str, int], ...]
"""CaDiCaL's, by name."""

TRUE = 1
"""In every formula, the variable that stands for whatever is already known."""

WORK_PER_SLICE, WORK_PER_CONFLICT = 1_000_000, 100
"""In propagations. Each slice resets CaDiCaL's schedules, so they are as long as a prompt Ctrl-C allows."""
VARIABLES_PER_CONFLICT = 50
"""A model that has to be cut off counts as a conflict for every so many variables."""
CLAUSES_BETWEEN_CHECKS = 5000
BYTES_PER_VARIABLE = 300
MOST_VARIABLES_TO_SIMPLIFY = 30_000
"""Simplifying a larger formula takes seconds, and no budget of conflicts cuts it short."""

_is_our_call = ContextVar("is_our_call", default=False)
_is_main_thread = MainThread.check
MainThread.check = lambda: _is_main_thread() and not _is_our_call.get()


@contextmanager
def signals_left_to_python() -> Iterator[None]:
    """Keep python-sat from handling Ctrl-C itself, which jumps out of a solver and ruins it."""
    token = _is_our_call.set(True)
    try:
        yield
    finally:
        _is_our_call.reset(token)


class Formula(Protocol):
    """A narrowed board as clauses."""

    variable_count: int
    options: Options

    def clauses(self) -> Iterable[Clause]: ...

    def judge(self, model: Sequence[int]) -> tuple[bytes | None, Sequence[Clause]]:
        """A model's solution; or subtour cuts that the model breaks, and perhaps a solution near it."""

    def twin(self, solution: bytes) -> bytes | None:
        """Another solution that has the same model."""

    def literals(self, solution: bytes) -> list[int]:
        """Literals that hold in a solution's model, and together in no other."""


def new_cadical(*, with_proof: bool = False) -> Cadical300:
    """CaDiCaL without congruence closure, in which python-sat's build for Windows crashes.

    It is off everywhere, so that every platform finds the same solution.
    """
    solver = Cadical300(with_proof=with_proof)
    solver.configure({"congruence": 0})
    return solver


def in_batches(clauses: Iterable[Clause], budget: Budget) -> Iterator[list[Clause]]:
    source = iter(clauses)
    while batch := list(islice(source, CLAUSES_BETWEEN_CHECKS)):
        budget.check()
        yield batch


class Solver:
    """Finds a formula's solutions. A seed other than 0 makes them random."""

    def __init__(self, formula: Formula, budget: Budget, seed: int) -> None:
        self._formula, self._budget = formula, budget
        variables = range(1, formula.variable_count + 1)
        budget.reserve(BYTES_PER_VARIABLE * len(variables))
        self._cadical = new_cadical()
        self._cadical.configure(dict(formula.options))
        if len(variables) > MOST_VARIABLES_TO_SIMPLIFY:
            self._cadical.configure({"lucky": 0, "preprocesslight": 0, "inprocessing": 0})
        self._conflicts_per_slice = 300
        self._add([[TRUE]])
        self._add(formula.clauses())
        if seed:
            random = Random(seed)
            self._cadical.set_phases([v if random.random() < 0.5 else -v for v in variables])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._cadical.delete()

    def solutions(self, conflicts: float, unwanted: bytes | None = None) -> list[bytes] | None:
        """One solution, or an empty list if there is none. None if so many conflicts do not decide it."""
        while conflicts > 0:
            self._budget.check()
            satisfiable, spent = self._slice(conflicts)
            conflicts -= spent
            if satisfiable is False:
                return []
            if satisfiable:
                solution, cuts = self._formula.judge(self._cadical.get_model())
                if solution and solution != unwanted:
                    return [solution]
                self._add(cuts)
                conflicts -= 1 + self._formula.variable_count // VARIABLES_PER_CONFLICT
        return None

    def other_than(self, solution: bytes, conflicts: float) -> list[bytes]:
        if twin := self._formula.twin(solution):
            return [twin]
        self._add([[-literal for literal in self._formula.literals(solution)]])
        return self.solutions(conflicts, unwanted=solution) or []

    def _add(self, clauses: Iterable[Clause]) -> None:
        for batch in in_batches(clauses, self._budget):
            self._cadical.append_formula(batch)

    def _slice(self, most_conflicts: float) -> tuple[bool | None, int]:
        """The answer, if the slice reaches it, and the conflicts that it took."""
        before = self._cadical.accum_stats()
        self._cadical.conf_budget(int(min(self._conflicts_per_slice, most_conflicts)))
        with signals_left_to_python():
            satisfiable: bool | None = self._cadical.solve_limited()
        spent = {name: count - before[name] for name, count in self._cadical.accum_stats().items()}
        if satisfiable is None:
            is_short = spent["propagations"] + WORK_PER_CONFLICT * spent["conflicts"] < WORK_PER_SLICE
            self._conflicts_per_slice = int(self._conflicts_per_slice * (1.3 if is_short else 0.7)) + 10
        return satisfiable, spent["conflicts"]
