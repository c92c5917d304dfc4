"""Exact counts and uniform samples, for either kind, by the kernel's frontier sweep.

That is the transfer-matrix method with a hash table of states, also known as frontier-based search.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from lampline._kernel.count import Sweep
from lampline.count import polynomials
from lampline.count.cores import thread_count
from lampline.count.effort import (
    DOUBTFUL_STATES,
    MOST_SAMPLES_AT_ONCE,
    SAMPLE_BYTES_AT_ONCE,
    SECONDS_PER_STATE,
    STATES_BETWEEN_REPORTS,
)
from lampline.model.errors import LimitError, NoSolutionError
from lampline.model.messages import named
from lampline.model.options import Jobs, checked
from lampline.runtime import progress, seeds
from lampline.runtime.budget import Budget
from lampline.runtime.checkpoint import Checkpoint
from lampline.solve.search import Search

VERSION_1_SLOT_BITS = 8

COUNT_ADVICE = "the work grows exponentially with the board's open width, so more clues or blocks help most"
SAMPLE_ADVICE = "exact sampling needs an exact count, but " + named("fast", True) + " works at any size"


class Means(NamedTuple):
    """What a count may use."""

    budget: Budget
    folder: Path | None
    jobs: int | None
    executor: Executor | None

    @classmethod
    def of(
        cls, budget: Budget, checkpoint: str | Path | None, jobs: int | None, executor: Executor | None
    ) -> Self:
        return cls(
            budget, Path(checkpoint) if checkpoint else None, checked("jobs", jobs, Jobs | None), executor
        )


@dataclass(frozen=True)
class Frontier:
    search: Search
    begin: Callable[[bytes, int, Sequence[int] | None, Budget], Sweep | None]

    def plan(self, cells: bytes, width: int, budget: Budget) -> "FrontierPlan | None":
        """How a board would be swept, or None if it has no solution."""
        if not (narrowed := self.search.narrow(cells, width, budget)):
            return None
        plan = FrontierPlan(self, cells, narrowed, width, self.begin(narrowed, width, None, budget))
        is_long = plan.seconds > DOUBTFUL_STATES * SECONDS_PER_STATE
        return None if is_long and not self.search.find(narrowed, width, budget) else plan

    def count(self, cells: bytes, width: int, means: Means) -> int:
        plan = self.plan(cells, width, means.budget)
        return self.count_by(plan, means) if plan else 0

    def count_by(self, plan: "FrontierPlan", means: Means) -> int:
        return plan.count(means)

    def distribution(self, cells: bytes, width: int, means: Means) -> dict[int, int]:
        """The number of solutions with each number of bulbs, or of double tiles, that occurs."""
        plan = self.plan(cells, width, means.budget)
        return self.distribution_by(plan, means) if plan else {}

    def distribution_by(self, plan: "FrontierPlan", means: Means) -> dict[int, int]:
        return plan.distribution(means)

    def sample(
        self, cells: bytes, width: int, count: int, seed: int | None, fast: bool, budget: Budget
    ) -> Iterator[bytes]:
        draw = self._any_solutions if fast else self._uniform_solutions
        return draw(cells, width, range(count), seeds.chosen(seed), budget)

    def _any_solutions(
        self, cells: bytes, width: int, numbers: range, seed: int, budget: Budget
    ) -> Iterator[bytes]:
        for number in numbers:
            budget.check()
            if not (found := self.search.find(cells, width, budget, seed=seeds.derived(seed, number) | 1)):
                raise NoSolutionError("the puzzle has no solution")
            yield found[0]

    def _uniform_solutions(
        self, cells: bytes, width: int, numbers: range, seed: int, budget: Budget
    ) -> Iterator[bytes]:
        plan = self.plan(cells, width, budget)
        at_once = min(MOST_SAMPLES_AT_ONCE, SAMPLE_BYTES_AT_ONCE // len(cells))
        for start in numbers[::at_once]:
            batch = [seeds.derived(seed, number) for number in numbers[start : start + at_once]]
            with _advising(SAMPLE_ADVICE):
                found = plan.started().sample(batch, budget) if plan else []
            if not found:
                raise NoSolutionError("the puzzle has no solution")
            yield from found


@dataclass(frozen=True)
class FrontierPlan:
    frontier: Frontier
    cells: bytes
    narrowed: bytes
    width: int
    sweep: Sweep | None

    @property
    def seconds(self) -> float:
        return self.sweep.estimate * SECONDS_PER_STATE if self.sweep else float("inf")

    def started(self) -> Sweep:
        if not self.sweep:
            raise LimitError("the board is too wide and too open for any machine's memory")
        return self.sweep

    def count(self, means: Means) -> int:
        key = b"%d:%b" % (self.width, self.cells)
        store = Checkpoint(means.folder, "frontier", key) if means.folder else None
        with _advising(COUNT_ADVICE):
            run = (store and self._resumed(store, means.budget)) or _Run(self.narrowed, self.started())
            return run.count(means, store)

    def distribution(self, means: Means) -> dict[int, int]:
        """Sweeps twice: no coefficient of a factor is larger than that factor is in a plain count."""
        with _advising(COUNT_ADVICE):
            plain = self.started()
            if not (total := _Run(self.narrowed, plain).count(means, None)):
                return {}
            limbs = -(-max(_factors(plain), default=1).bit_length() // 64)
            weighed = self.frontier.begin(self.narrowed, self.width, plain.order, means.budget)
            assert weighed
            found = {weighed.weigh(limbs): 1}
            _Run(self.narrowed, weighed).finish("Tallying", means, None)
            for factor in weighed.factors():
                found = polynomials.product(found, polynomials.unpacked(factor, 8 * limbs), means.budget)
        assert sum(found.values()) == total, "the distribution contradicts the count"
        return dict(sorted(found.items()))

    def _resumed(self, store: Checkpoint, budget: Budget) -> "_Run | None":
        """The saved run, if any. It has its own board and order, since a later release may choose others."""
        if not (saved := store.load()):
            return None
        narrowed, fields = bytes.fromhex(saved.fields["narrowed"]), saved.fields
        if not (sweep := self.frontier.begin(narrowed, self.width, fields["order"], budget)):
            return None
        slot_bits, limbs = fields["sizes"] if "sizes" in fields else (VERSION_1_SLOT_BITS, fields["limbs"])
        sweep.resume(fields["step"], limbs, saved.data, slot_bits)
        return _Run(narrowed, sweep, int(fields["product"], 16))


@dataclass(frozen=True)
class _Run:
    narrowed: bytes
    sweep: Sweep
    earlier_product: int = 1

    def count(self, means: Means, store: Checkpoint | None) -> int:
        self.finish("Counting", means, store)
        return self._product() if self.sweep.layer_size else 0

    def finish(self, task: str, means: Means, store: Checkpoint | None) -> None:
        steps, threads = len(self.sweep.order), thread_count(means.jobs)
        try:
            while not self.sweep.is_done:
                self.sweep.advance(STATES_BETWEEN_REPORTS, means.budget, threads)
                progress.report(task, self.sweep.step, steps)
                if store and store.is_due(self.sweep.layer_size):
                    self._save(store)
        except (LimitError, KeyboardInterrupt):
            if store:
                self._save(store)
            raise
        if store:
            store.remove()

    def _product(self) -> int:
        """The count so far. Its factors are multiplied in pairs, since there may be many thousands."""
        factors = [self.earlier_product, *_factors(self.sweep)]
        while len(factors) > 1:
            factors = [a * b for a, b in zip(factors[::2], [*factors[1::2], 1], strict=False)]
        return factors[0]

    def _save(self, store: Checkpoint) -> None:
        sweep = self.sweep
        where = {"narrowed": self.narrowed.hex(), "order": sweep.order, "step": sweep.step}
        limbs, layer = sweep.layer()
        store.save(where | {"sizes": [sweep.slot_bits, limbs], "product": hex(self._product())}, layer)


def _factors(sweep: Sweep) -> list[int]:
    return [int.from_bytes(factor, "little") for factor in sweep.factors()]


@contextmanager
def _advising(advice: str) -> Iterator[None]:
    try:
        yield
    except LimitError as error:
        raise LimitError(str(error) + "; " + advice) from None
