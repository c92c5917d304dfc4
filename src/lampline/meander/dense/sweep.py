"""Runs a plan modulo one number at a time, in one table that a checkpoint can save between two passes."""

import mmap
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lampline._kernel import dense as kernel
from lampline.meander.dense.plan import Gate, Plan
from lampline.model.errors import BadInputError, LimitError
from lampline.runtime.budget import Budget, memory, size_name

if TYPE_CHECKING:
    from lampline.runtime.checkpoint import Checkpoint

TABLE_LAYOUT = 1
"""Raise this when the kernel's table changes. A saved table is then passed over, and residues are kept."""

WINDOWS = range(6, 9)
"""How many slots a pass may touch. More save trips to memory, and need more cache."""

PETTY_BYTES = 1 << 24


def thread_count(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise BadInputError(f"jobs must be 1 or more, not {jobs}")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(jobs or cores, cores)


def bytes_needed(plan: Plan, threads: int) -> int:
    return kernel.table_bytes(plan.slots) + kernel.working_bytes(plan.slots, WINDOWS[-1], threads)


def reserve(size: int, budget: Budget) -> None:
    """Like `Budget.reserve`, with an error that says how much would do."""
    if size < PETTY_BYTES or size <= (left := budget.bytes_left()):
        return
    why = "the machine can spare" if size > memory().spare else "the memory limit leaves"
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
    def __init__(self, plan: Plan, threads: int, budget: Budget, folder: Path | None = None) -> None:
        reserve(bytes_needed(plan, threads), budget)
        self._plan, self._budget, self._folder = plan, budget, folder
        self._passes = min((split_passes(plan.gates, window) for window in WINDOWS), key=len)
        self._table = zeroed_pages(kernel.table_bytes(plan.slots))
        self._sweep = kernel.Sweep(plan.slots, self._passes, self._table, threads, kernel.widest_lanes())

    def residue(self, modulus: int, report: Callable[[float], None] = lambda share: None) -> int:
        """The count modulo `modulus`. `report` hears what share of the sweep is done."""
        if self._folder is None:
            self._sweep.start(modulus, 0)
            while self._share_done() < 1:
                self._sweep.advance(self._budget)
                report(self._share_done())
                self._budget.check()
        else:
            self._sweep_and_save(modulus, self._store(self._folder), report)
        return self._sweep.folded(self._plan.endings)

    def _share_done(self) -> float:
        return self._sweep.passes_done / len(self._passes) if self._passes else 1

    def _sweep_and_save(self, modulus: int, store: "Checkpoint", report: Callable[[float], None]) -> None:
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

    def _store(self, folder: Path) -> "Checkpoint":
        from lampline.runtime.checkpoint import Checkpoint

        passes = [[tuple(gate) for gate in gates] for gates in self._passes]
        return Checkpoint(folder, "dense-table", repr((TABLE_LAYOUT, self._plan.slots, passes)).encode())


def zeroed_pages(size: int) -> memoryview:
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    # A pass reads all over the table, and with small pages it would wait on their addresses.
    with suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages)
