"""Exact counts of blank and sparsely clued boards, by a dense transfer matrix: a place for every frontier.

A sweep counts modulo a number of 31 bits, so that a place takes four bytes. The moduli are coprime and their
product exceeds a proven bound on the count, so the Chinese remainder theorem gives the count itself.
"""

import mmap
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, wait
from contextlib import suppress
from math import gcd
from pathlib import Path

from lampline._kernel import dense as kernel
from lampline.count.cores import thread_count
from lampline.count.effort import WINDOWS
from lampline.meander.dense.plan import MODULUS_BITS, MOST_CELLS, DensePlan, Gate, loop_plan, to_board
from lampline.model.errors import LimitError
from lampline.runtime import progress
from lampline.runtime.budget import Budget, size_name
from lampline.runtime.checkpoint import Checkpoint

TABLE_LAYOUT = 1
"""Raise this when the kernel's table changes. A saved table is then passed over, and residues are kept."""

PETTY_BYTES = 1 << 24
POLL_SECONDS = 0.1


def bytes_needed(plan: DensePlan, threads: int) -> int:
    return kernel.table_bytes(plan.slots) + kernel.working_bytes(plan.slots, WINDOWS[-1], threads)


def reserve(size: int, budget: Budget) -> None:
    """Like `Budget.reserve`, with an error that says how much would do."""
    if size < PETTY_BYTES:
        return
    left, limit = budget.room()
    if size > left:
        why = "the machine can spare" if limit is None else f"the memory limit of {size_name(limit)} leaves"
        raise LimitError(f"this count needs {size_name(size)} of memory, and {why} {size_name(max(left, 0))}")


def split_passes(gates: Sequence[Gate], most_slots: int) -> list[list[Gate]]:
    passes: list[list[Gate]] = []
    window = 0
    for gate in gates:
        own = 1 << gate.left | 1 << gate.right
        window |= own
        if not passes or window.bit_count() > most_slots or not _may_follow(passes[-1], gate, window):
            passes.append([])
            window = own
        passes[-1].append(gate)
    return passes


def _may_follow(gates: list[Gate], gate: Gate, window: int) -> bool:
    """No slot outside the window may lie between the gates of a pass."""
    return len(gates) < kernel.MOST_GATES_A_PASS and not (gate.before ^ gates[0].before) & ~window


class Sweeper:
    def __init__(self, plan: DensePlan, threads: int, budget: Budget, folder: Path | None = None) -> None:
        reserve(bytes_needed(plan, threads), budget)
        self._plan, self._budget, self._folder = plan, budget, folder
        self._passes = min((split_passes(plan.gates, window) for window in WINDOWS), key=len)
        self._table = zeroed_pages(kernel.table_bytes(plan.slots))
        self._sweep = kernel.Sweep(plan.slots, self._passes, self._table, threads, kernel.widest_lanes())

    def residue(self, modulus: int, report: Callable[[float], None] = lambda share: None) -> int:
        """The count modulo `modulus`. `report` hears what share of the sweep is done."""
        if self._folder:
            self._sweep_and_save(modulus, self._store(self._folder), report)
        else:
            self._sweep.start(modulus, 0)
            while self._share_done() < 1:
                self._sweep.advance(self._budget)
                report(self._share_done())
                self._budget.check()
        return self._sweep.folded(self._plan.endings)

    def _share_done(self) -> float:
        return self._sweep.passes_done / len(self._passes) if self._passes else 1

    def _sweep_and_save(self, modulus: int, store: Checkpoint, report: Callable[[float], None]) -> None:
        def save() -> None:
            store.save({"modulus": modulus, "passes": self._sweep.passes_done}, self._table)

        saved = store.load(into=self._table)
        resumed = saved.fields["passes"] if saved and saved.fields["modulus"] == modulus else 0
        self._sweep.start(modulus, resumed)
        try:
            while self._share_done() < 1:
                # The pass is never cut short, since half of one cannot be saved.
                self._sweep.advance(None)
                report(self._share_done())
                self._budget.check()
                if store.is_due(len(self._table)):
                    save()
        except (LimitError, KeyboardInterrupt):
            save()
            raise
        store.remove()

    def _store(self, folder: Path) -> Checkpoint:
        passes = [[tuple(gate) for gate in gates] for gates in self._passes]
        return Checkpoint(folder, "dense-table", repr((TABLE_LAYOUT, self._plan.slots, passes)).encode())


def zeroed_pages(size: int) -> memoryview:
    # Elsewhere only private pages can be huge, but Windows would commit those twice: once more for the copy.
    access = mmap.ACCESS_WRITE if sys.platform == "win32" else mmap.ACCESS_COPY
    try:
        pages = mmap.mmap(-1, size, access=access)
    except OSError:
        raise MemoryError from None
    # A pass reads all over the table, and with small pages it would wait on their addresses.
    with suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages)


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
    executor: Executor | None = None,
) -> int:
    """`jobs` threads share a sweep: by default all cores here, or one in each task of an `executor`."""
    if not (plan := _plan(cells, width)):
        raise LimitError("this board is too large for the dense count")
    return count_plan(plan, "Counting", budget, checkpoint=checkpoint, jobs=jobs, executor=executor)


def _plan(cells: bytes, width: int) -> DensePlan | None:
    return loop_plan(to_board(cells, width)) if len(cells) <= MOST_CELLS else None


def count_plan(
    plan: DensePlan,
    task: str,
    budget: Budget,
    *,
    checkpoint: Path | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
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

    def __init__(self, plan: DensePlan, task: str, folder: Path | None) -> None:
        self.plan, self._task, self._store = plan, task, None
        self._bound: int | None = None
        self._moduli: list[int] = []
        self._residues: dict[int, int] = {}
        if folder is not None:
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
    tally: Tally, moduli: Sequence[int], threads: int, budget: Budget, executor: Executor
) -> None:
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


def _residue(plan: DensePlan, modulus: int, threads: int, time_limit: float, memory_limit: int | None) -> int:
    return Sweeper(plan, thread_count(threads), Budget(time_limit, memory_limit)).residue(modulus)
