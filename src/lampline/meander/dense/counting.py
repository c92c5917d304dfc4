"""Exact counts of blank and sparsely clued boards, by a dense transfer matrix: a place for every frontier.

A sweep counts modulo a number of 31 bits, so that a place takes four bytes. The moduli are coprime and their
product exceeds a proven bound on the count, so the Chinese remainder theorem gives the count itself.
"""

from collections.abc import Iterator, Sequence
from math import gcd
from pathlib import Path
from typing import TYPE_CHECKING

from lampline._kernel import dense as kernel
from lampline.meander.dense.board import to_board
from lampline.meander.dense.plan import MODULUS_BITS, MOST_CELLS, Plan, loop_plan
from lampline.meander.dense.sweep import PETTY_BYTES, Sweeper, bytes_needed, reserve, thread_count
from lampline.model.errors import LimitError
from lampline.runtime import progress
from lampline.runtime.budget import Budget, size_name

if TYPE_CHECKING:
    from concurrent.futures import Executor

POLL_SECONDS = 0.1


def dense_work(cells: bytes, width: int) -> float | None:
    """About how many seconds `dense_count` takes on one core, or None if no machine could run it."""
    plan = _plan(cells, width)
    return plan.seconds() if plan else None


def dense_count(
    cells: bytes,
    width: int,
    budget: Budget,
    *,
    checkpoint: Path | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> int:
    """`jobs` threads share a sweep: by default all cores here, or one in each task of an `executor`."""
    if not (plan := _plan(cells, width)):
        raise LimitError("this board is too large for the dense count")
    return count_plan(plan, "Counting", budget, checkpoint=checkpoint, jobs=jobs, executor=executor)


def _plan(cells: bytes, width: int) -> Plan | None:
    return loop_plan(to_board(cells, width)) if len(cells) <= MOST_CELLS else None


def count_plan(
    plan: Plan,
    task: str,
    budget: Budget,
    *,
    checkpoint: Path | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> int:
    if not plan.endings:
        return 0
    threads = (jobs or 1) if executor else thread_count(jobs)
    tally = Tally(plan, _with_need(task, bytes_needed(plan, threads)), checkpoint)
    if not executor and not tally.is_complete():
        reserve(bytes_needed(plan, threads), budget)
    missing = tally.missing_moduli(budget)
    if executor:
        _sweep_elsewhere(tally, missing, threads, budget, executor)
    elif missing:
        sweeper = Sweeper(plan, threads, budget, checkpoint)
        for modulus in missing:
            tally.add(modulus, sweeper.residue(modulus, tally.report))
    return tally.count()


def _with_need(task: str, size: int) -> str:
    return task if size < PETTY_BYTES else f"{task} in {size_name(size)} of memory"


def moduli_beyond(bound: int) -> Iterator[int]:
    """Coprime numbers whose product exceeds `bound`. They are the same for every count."""
    product, candidate = 1, 1 << MODULUS_BITS
    while product <= bound:
        if gcd(product, candidate) == 1:
            yield candidate
            product *= candidate
        candidate -= 1


class Tally:
    """The bound and the residues of one count, which are saved as they come in."""

    def __init__(self, plan: Plan, task: str, folder: Path | None) -> None:
        self.plan, self._task, self._store = plan, task, None
        self._bound: int | None = None
        self._moduli: list[int] = []
        self._residues: dict[int, int] = {}
        if folder is not None:
            from lampline.runtime.checkpoint import Checkpoint

            self._store = Checkpoint(folder, "dense", plan.key)
            if saved := self._store.load():
                self._residues = dict(saved.fields["residues"])
                self._set_bound(int(saved.fields["bound"], 16))

    def is_complete(self) -> bool:
        return self._bound is not None and self._residues.keys() >= set(self._moduli)

    def missing_moduli(self, budget: Budget) -> list[int]:
        if self._bound is None:
            progress.report(self._task, 0)
            number, shift = kernel.filling_bound(self.plan.slots, self.plan.gates, self.plan.endings, budget)
            self._set_bound(number << shift)
            self._save()
        return [modulus for modulus in self._moduli if modulus not in self._residues]

    def add(self, modulus: int, residue: int) -> None:
        self._residues[modulus] = residue
        self._save()

    def report(self, share_of_next: float = 0) -> None:
        progress.report(self._task, len(self._residues) + share_of_next, len(self._moduli))

    def count(self) -> int:
        count, product = 0, 1
        for modulus in self._moduli:
            count += product * ((self._residues[modulus] - count) * pow(product, -1, modulus) % modulus)
            product *= modulus
        return count

    def _set_bound(self, bound: int) -> None:
        self._bound, self._moduli = bound, list(moduli_beyond(bound))

    def _save(self) -> None:
        if self._store and self._bound is not None:
            self._store.save({"bound": hex(self._bound), "residues": list(self._residues.items())})


def _sweep_elsewhere(
    tally: Tally, moduli: Sequence[int], threads: int, budget: Budget, executor: "Executor"
) -> None:
    from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait

    # A task cannot be stopped from here, so it is told when to stop: just after this process gives up.
    limits = (max(budget.seconds_left, 0) + 1, budget.memory_limit)
    waiting = {executor.submit(_residue, tally.plan, m, threads, *limits): m for m in moduli}
    try:
        while waiting:
            for future in wait(waiting, POLL_SECONDS, FIRST_COMPLETED).done:
                tally.add(waiting.pop(future), future.result())
            tally.report()
            if waiting:
                budget.check()
    except BrokenExecutor:
        raise LimitError("a worker process was killed, most likely for want of memory") from None
    finally:
        for future in waiting:
            future.cancel()


def _residue(plan: Plan, modulus: int, threads: int, time_limit: float, memory_limit: int | None) -> int:
    return Sweeper(plan, thread_count(threads), Budget(time_limit, memory_limit)).residue(modulus)
