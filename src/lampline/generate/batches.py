"""A batch of generated puzzles: none twice, and the same whatever the number of workers.

Each puzzle comes from a seed of its own, and they are judged in the order of their seeds. Giving up goes by
the effort that the kernel counts and not by the clock, so that it too is the same on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol

from lampline.model.errors import BadInputError, LimitError
from lampline.model.grid import check_size, plural
from lampline.model.puzzle import GridT, PuzzleT
from lampline.model.steps import LEVELS, Generated, Level
from lampline.runtime import progress, seeds
from lampline.runtime.budget import Budget

if TYPE_CHECKING:
    from concurrent.futures import Executor

USUAL_SIDE = 10
USUAL_GRADE: Level = "medium"

MOST_EFFORT = 400_000_000
"""How long the search for one more puzzle may go on: a few seconds."""

EFFORT_PER_CELL = 3_000_000
"""A tiny board has few puzzles, so the search for one ends sooner."""

EFFORT_OF_A_TRY = 10_000
"""What a try costs outside the kernel."""

PATIENCE_WITH_LUCK = 8


class Try(NamedTuple, Generic[PuzzleT, GridT]):
    made: Generated[PuzzleT, GridT] | None
    effort: int
    canonical: bytes = b""
    """The same for puzzles that are turned or mirrored copies of each other."""


class Order(Protocol[PuzzleT, GridT]):
    """What puzzles to make. It is sent to other processes."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def attempt(self, seed: int, most_effort: int, budget: Budget) -> Try[PuzzleT, GridT]: ...

    def describe(self) -> str:
        """Such as `easy 10x10 puzzle`."""

    def advice(self) -> str:
        """What to change if there is no such puzzle."""


def checked_size(size: int | Sequence[int]) -> tuple[int, int]:
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    width, height = sides if len(sides) == 2 else (None, None)
    if type(width) is not int or type(height) is not int:
        raise BadInputError(f"the size is a whole number, or a width and a height, not {size!r}")
    check_size(width, height)
    return width, height


def checked_level(grade: str) -> int:
    if grade not in LEVELS:
        raise BadInputError(f"the grade is one of {', '.join(LEVELS)}, not {grade!r}")
    return LEVELS.index(grade)


def batch(
    order: Order[PuzzleT, GridT], count: int, seed: int | None, executor: Executor | None, limits: Budget
) -> Iterator[Generated[PuzzleT, GridT]]:
    """The limits hold for each puzzle."""
    if type(count) is not int or count < 0:
        raise BadInputError(f"the count is a whole number from 0, not {count!r}")
    attempt = partial(_attempt, order, seeds.chosen(seed), limits.time_limit, limits.memory_limit)
    return _distinct(order, count, partial(_mapped, attempt, executor), limits.time_limit)


def _distinct(
    order: Order[PuzzleT, GridT],
    count: int,
    tries: Callable[[range], Iterable[Try[PuzzleT, GridT]]],
    time_limit: float | None,
) -> Iterator[Generated[PuzzleT, GridT]]:
    seen: set[bytes] = set()
    started = wasted = 0
    clock = Budget(time_limit)
    while len(seen) < count:
        for made, effort, canonical in tries(range(started, started := started + count - len(seen))):
            if made and canonical not in seen:
                seen.add(canonical)
                progress.report("Puzzles", len(seen), count)
                yield made
                wasted, clock = 0, Budget(time_limit)
                continue
            clock.check()
            # Once the order is known to be possible, a failure is only bad luck. A repeat may be the end.
            wasted += (effort + EFFORT_OF_A_TRY) // (PATIENCE_WITH_LUCK if seen and not made else 1)
            if wasted > _most_effort(order):
                raise LimitError(_giving_up(order, len(seen)))


def _most_effort(order: Order[PuzzleT, GridT]) -> int:
    return min(MOST_EFFORT, EFFORT_PER_CELL * order.width * order.height)


def _mapped(
    attempt: Callable[[int], Try[PuzzleT, GridT]], executor: Executor | None, numbers: range
) -> Iterable[Try[PuzzleT, GridT]]:
    if executor is None:
        return map(attempt, numbers)
    from lampline.runtime.executors import ordered_map

    return ordered_map(attempt, numbers, executor)


def _attempt(
    order: Order[PuzzleT, GridT], seed: int, time_limit: float | None, memory_limit: int | None, number: int
) -> Try[PuzzleT, GridT]:
    return order.attempt(seeds.derived(seed, number), _most_effort(order), Budget(time_limit, memory_limit))


def _giving_up(order: Order[PuzzleT, GridT], made: int) -> str:
    if made:
        found = f"gave up after {plural(made, 'puzzle')}: found no other {order.describe()}"
        return f"{found}. Ask for fewer, or {order.advice()}"
    return f"gave up: found no {order.describe()}. To get one, {order.advice()}"


def canonical_form(
    cells: bytes, width: int, mirror: bytes | None = None, transpose: bytes | None = None
) -> bytes:
    """The least of a board's eight images. The tables give the images of its symbols."""
    images = []
    for _ in range(4):
        height = len(cells) // width
        cells, width = (
            b"".join([cells[column::width] for column in range(width)]).translate(transpose),
            height,
        )
        images.append((width, cells))
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        cells = b"".join(reversed(rows))[::-1].translate(mirror)
        images.append((width, cells))
    return min(images)[1]
