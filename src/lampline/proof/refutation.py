"""Proves that a puzzle has no solution, or no other than a given one, as a DRAT refutation by CaDiCaL.

A meander's formula leaves out the rule that there is one loop, which would make the proof long. In its place
stand the few subtour cuts that are needed. They are found first, and the finished formula is then refuted
afresh, so that the proof rests on nothing but its file.
"""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from pysat.solvers import Cadical300

from lampline.model.errors import BadInputError, LimitError, ManySolutionsError
from lampline.model.messages import named
from lampline.model.results import Result
from lampline.proof.cnf import Encoding, Group, check_size
from lampline.runtime.budget import Budget
from lampline.runtime.files import replacing
from lampline.solve.sat import in_batches, new_cadical, signals_left_to_python

CONFLICTS_PER_SLICE = 2000
TEXT_PER_BINARY_BYTE, MEMORY_PER_BINARY_BYTE = 3, 16

WITHOUT_RAT = {"factor": 0, "block": 0, "cover": 0, "condition": 0}
"""Without these techniques each lemma follows by unit propagation, which the simplest checker can confirm."""


class Proof(NamedTuple):
    """Each field is named after the ending of its file."""

    cnf: str
    drat: str

    def files(self, name: str) -> tuple[tuple[str, bytes], ...]:
        return tuple((f"{name}.{ending}", f"{text}\n".encode()) for ending, text in self._asdict().items())

    def save(self, name: str | Path) -> None:
        """Write both files, or neither."""
        with ExitStack() as drafts:
            for path, content in self.files(str(name)):
                drafts.enter_context(replacing(Path(path))).write(content)


class DisagreementError(RuntimeError):
    """The search and the plain encoding give different answers, so one of them has a fault."""


def check_options(uniqueness: bool, from_marks: bool) -> None:
    if not uniqueness or from_marks:
        raise BadInputError(
            named("proof")
            + " is about all of a puzzle's solutions, so it cannot skip any or start from marks"
        )


def prove(encoding: Encoding, result: Result[Any], budget: Budget) -> Proof:
    """Refute the rules, with a last clause that bars the solution if there is one."""
    if result.limit:
        raise LimitError(f"{result.limit} before there was anything to prove")
    if result.status == "multiple":
        raise ManySolutionsError("the puzzle has more than one solution, so no proof is written")
    solution = result.solution
    last = (
        []
        if solution is None
        else [Group("Another solution than the one found.", [encoding.barring(solution)])]
    )
    if solution is not None:
        _check_solution(encoding, last[0], budget)
    cuts: list[Group] = []
    while True:
        if proof := _refuted(encoding, cuts, last, budget):
            return proof


def _check_solution(encoding: Encoding, barring: Group, budget: Budget) -> None:
    """A refutation alone would not show that what its last clause bars is a solution."""
    facts = Group("The solution.", [[-literal] for clause in barring.clauses for literal in clause])
    with new_cadical(with_proof=True) as solver:
        _add(solver, [facts, *encoding.local_rules()], budget)
        if not _is_satisfiable(solver, budget) or encoding.cuts(solver.get_model()):
            raise DisagreementError("the search reported a solution that the plain encoding does not have")


def _refuted(encoding: Encoding, cuts: list[Group], last: list[Group], budget: Budget) -> Proof | None:
    """None if the formula needed more cuts, which are then added to the list."""
    cnf, needed_cuts = encoding.dimacs([*encoding.local_rules(), *cuts, *last], budget), False
    with new_cadical(with_proof=True) as solver:
        solver.configure(WITHOUT_RAT)
        _add(solver, [*encoding.local_rules(), *cuts, *last], budget)
        while _is_satisfiable(solver, budget):
            if not (new := encoding.cuts(solver.get_model())):
                raise DisagreementError("the plain encoding has a solution that the search did not report")
            cuts += new
            needed_cuts = True
            _add(solver, new, budget)
        if needed_cuts:
            return None
        budget.reserve(MEMORY_PER_BINARY_BYTE * _proof_bytes(solver))
        lemmas = [line.strip() for line in solver.get_proof()]
    return Proof(cnf, "\n".join(lemmas if "0" in lemmas else [*lemmas, "0"]))


def _add(solver: Cadical300, groups: Iterable[Group], budget: Budget) -> None:
    for batch in in_batches((clause for group in groups for clause in group.clauses), budget):
        solver.append_formula(batch)


def _is_satisfiable(solver: Cadical300, budget: Budget) -> bool:
    """CaDiCaL cannot be interrupted, so it runs in slices."""
    while True:
        check_size("proof", TEXT_PER_BINARY_BYTE * _proof_bytes(solver), budget)
        solver.conf_budget(CONFLICTS_PER_SLICE)
        with signals_left_to_python():
            answer: bool | None = solver.solve_limited()
        if answer is not None:
            return answer


def _proof_bytes(solver: Cadical300) -> int:
    return os.fstat(solver.prfile.fileno()).st_size
