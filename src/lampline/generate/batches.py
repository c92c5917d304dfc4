"""A batch of generated puzzles: none twice, and the same whatever the number of workers.

Each puzzle comes from a seed of its own, and they are judged in the order of their seeds. Giving up goes by
the effort that the kernel counts and not by the clock, so that it too is the same on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol

from lampline.explain.scoring import Tally
from lampline.generate.efforts import EFFORT_OF_A_TRY, EFFORT_PER_CELL, LUCK, MOST_EFFORT
from lampline.generate.plan import BatchPlan
from lampline.model.errors import BadInputError, LimitError
from lampline.model.grid import plural
from lampline.model.messages import named
from lampline.model.puzzle import GridT, PuzzleT
from lampline.model.steps import Generated
from lampline.runtime import progress, seeds
from lampline.runtime.budget import Budget

if TYPE_CHECKING:
    from concurrent.futures import Executor

SECONDS_FOR_ADVICE = 0.5
"""What working it out may take once the time limit is reached."""

Made = tuple[bytes, bytes, Tally, int]
"""As the kernel gives it: a puzzle or no bytes, its solution, its tally, and the effort spent."""


class Try(NamedTuple, Generic[PuzzleT, GridT]):
    made: Generated[PuzzleT, GridT] | None
    effort: int
    tally: Tally = ()


class Order(Protocol[PuzzleT, GridT]):
    """What puzzles to make. It is sent to other processes."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def attempt(self, seed: int, most_effort: int, budget: Budget) -> Try[PuzzleT, GridT]: ...

    def describe(self) -> str:
        """Name the puzzles with their grade first, such as `easy 10x10 puzzle`."""

    def advice(self) -> str:
        """What to change if there is no such puzzle."""


OrderMaker = Callable[[int, int, int], Order[PuzzleT, GridT]]
"""It takes a width, a height and a level, and may refuse them."""


def batch(
    order_for: OrderMaker[PuzzleT, GridT],
    plan: BatchPlan,
    canonical_form: Callable[[PuzzleT], bytes],
    exclude: Iterable[PuzzleT],
    seed: int | None,
    executor: Executor | None,
    limits: Budget,
) -> Iterator[Generated[PuzzleT, GridT]]:
    """Make the puzzles of a plan. The limits are for each puzzle."""
    for size in plan.sizes:
        order_for(*size, plan.grades[0][0])
    if not isinstance(exclude, Iterable) or isinstance(exclude, str | bytes):
        raise BadInputError(named("exclude") + f" takes a list of puzzles, not {exclude!r:.40}")
    excluded = set(map(canonical_form, exclude))
    return _Batch(order_for, plan, canonical_form, excluded, seeds.chosen(seed), executor, limits).puzzles()


@dataclass
class _Batch(Generic[PuzzleT, GridT]):
    order_for: OrderMaker[PuzzleT, GridT]
    plan: BatchPlan
    canonical_form: Callable[[PuzzleT], bytes]
    excluded: set[bytes]
    seed: int
    executor: Executor | None
    limits: Budget
    seen: set[bytes] = field(default_factory=set)
    started: int = 0
    made: int = 0

    def puzzles(self) -> Iterator[Generated[PuzzleT, GridT]]:
        for size, levels, count in self.plan.stages():
            yield from self._stage([self.order_for(*size, level) for level in levels], count)

    def _stage(self, orders: list[Order[PuzzleT, GridT]], count: int) -> Iterator[Generated[PuzzleT, GridT]]:
        first, patience = self.made, _Patience(_most_effort(orders[0]), Budget(self.limits.time_limit))
        try:
            while missing := first + count - self.made:
                for tried in self._tries(orders, missing):
                    # An excluded puzzle is no failure the first time, since a seed may repeat a whole file.
                    if tried.made and (form := self.canonical_form(tried.made.puzzle)) not in self.seen:
                        self.seen.add(form)
                        if form not in self.excluded:
                            self.made += 1
                            progress.report("Puzzles", self.made, self.plan.count)
                            yield tried.made
                            patience.clock = Budget(self.limits.time_limit)
                        patience.renew()
                    elif not patience.outlasts(tried):
                        raise LimitError(self._giving_up(orders, patience))
        except LimitError as error:
            if patience.clock.seconds_left > 0 or patience.is_spent or patience.is_possible:
                raise
            advice = patience.advice(orders[0])
            raise LimitError(f"{error}. To get a puzzle, allow more time, or {advice}") from None

    def _tries(self, orders: list[Order[PuzzleT, GridT]], count: int) -> Iterable[Try[PuzzleT, GridT]]:
        limits = self.limits.time_limit, self.limits.memory_limit
        attempt = partial(_attempt, orders, self.plan.technique, self.seed, *limits)
        numbers = range(self.started, self.started + count)
        self.started += count
        if self.executor is None:
            return map(attempt, numbers)
        from lampline.runtime.executors import ordered_map

        return ordered_map(attempt, numbers, self.executor)

    def _giving_up(self, orders: list[Order[PuzzleT, GridT]], patience: _Patience) -> str:
        after = f" after {plural(self.made, 'puzzle')}" if self.made else ""
        wanted = orders[0].describe()
        if len(orders) > 1:
            wanted = f"{wanted.split(' ', 1)[1]} at any grade"
        if self.plan.technique:
            wanted += f" that uses {self.plan.technique}"
        advice = patience.advice(orders[0])
        if not self.seen.isdisjoint(self.excluded):
            wanted += " that is not excluded"
        if patience.is_possible:
            return f"gave up{after}: found no other {wanted}. Ask for fewer, or {advice}"
        return f"gave up{after}: found no {wanted}. To get one, {advice}"


@dataclass
class _Patience:
    """The search for the next puzzle of one order, and what its failures have shown."""

    most: int
    clock: Budget
    wasted: int = 0
    luck: int = LUCK
    is_possible: bool = False
    lacks_technique: bool = False

    @property
    def is_spent(self) -> bool:
        return self.wasted > self.most

    def renew(self) -> None:
        self.wasted, self.is_possible = 0, True
        self.clock.check()

    def outlasts(self, failure: Try[PuzzleT, GridT]) -> bool:
        self.lacks_technique |= bool(failure.tally) and not failure.made
        self.clock.check()
        if failure.made:  # A repeat shows that the puzzles may run out.
            self.luck = min(self.luck, MOST_EFFORT // self.most)
        is_bad_luck = self.is_possible and not failure.made
        self.wasted += (failure.effort + EFFORT_OF_A_TRY) // (self.luck if is_bad_luck else 1)
        return not self.is_spent

    def advice(self, order: Order[PuzzleT, GridT]) -> str:
        if self.lacks_technique:
            return "try another seed or technique, or a larger board"
        with Budget(max(self.clock.seconds_left, SECONDS_FOR_ADVICE)).shared():
            return order.advice()


def _most_effort(order: Order[PuzzleT, GridT]) -> int:
    return min(MOST_EFFORT, EFFORT_PER_CELL * order.width * order.height)


def _attempt(
    orders: Sequence[Order[PuzzleT, GridT]],
    technique: str | None,
    seed: int,
    time_limit: float | None,
    memory_limit: int | None,
    number: int,
) -> Try[PuzzleT, GridT]:
    order = orders[seeds.derived(seed, number, "grade") % len(orders)] if len(orders) > 1 else orders[0]
    # Where any grade will do, the next try goes to another, so one that cannot be had must not take long.
    effort = _most_effort(order) // len(orders) ** 2
    tried = order.attempt(seeds.derived(seed, number), effort, Budget(time_limit, memory_limit))
    if technique and all(name != technique for name, *_ in tried.tally):
        return tried._replace(made=None)
    return tried
