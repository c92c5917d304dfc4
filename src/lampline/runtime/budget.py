"""The time and memory that one piece of work may use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple, Self, TypedDict

from lampline.model.errors import BadInputError, LimitError
from lampline.model.messages import named
from lampline.runtime import progress

if TYPE_CHECKING:
    from pathlib import Path

CHECK_SECONDS, CHECK_SECONDS_UNDER_A_LIMIT = 0.1, 0.02
"""Between two looks at the memory. The machine's headroom lasts longer than a user's limit may."""
PETTY_BYTES = 1 << 21
"""A smaller allocation is left to the next check, since most work ends before psutil would have loaded."""

HEADROOM, MOST_HEADROOM = 0.1, 1 << 30
"""The share of the machine's memory that is left to other programs, and its most bytes."""

SMALL_WORK_BYTES = 1 << 29
"""Work may dip into the headroom for this much, or for half of what is free as it starts, if that is less."""

WEBASSEMBLY_BYTES = 1 << 31
OWN_CGROUPS, CGROUP_ROOT = "/proc/self/cgroup", "/sys/fs/cgroup"

_shared: ContextVar["Budget | None"] = ContextVar("shared", default=None)

MEMORY_NAMES = {1: ("memory.limit_in_bytes", "total_", "rss"), 2: ("memory.max", "", "anon")}
"""For each version of cgroups: the file of the limit, the prefix of its statistics, and private memory."""


class Limits(TypedDict, total=False):
    """The limits as a caller gives them. `Budget(**limits)` starts the clock."""

    time_limit: float | None
    memory_limit: int | None


NO_LIMITS: Limits = {}


class Budget:
    """The limits of one piece of work, with their clock.

    Long loops call `check` often, and `reserve` before a large allocation. Both raise `LimitError`.
    """

    __slots__ = (
        "_deadline",
        "_next_memory_check",
        "_pause",
        "_small_work_ends",
        "child_bytes",
        "memory_limit",
        "time_limit",
    )

    def __init__(self, time_limit: float | None = None, memory_limit: int | None = None) -> None:
        if time_limit is not None and not time_limit > 0:
            raise BadInputError(
                named("time_limit") + f" takes a number of seconds above 0, not {time_limit:g}"
            )
        if memory_limit is not None and not memory_limit > 0:
            raise BadInputError(
                named("memory_limit") + f" takes a number of bytes above 0, not {memory_limit}"
            )
        now = monotonic()
        self.time_limit: float | None = time_limit
        self.memory_limit = memory_limit
        self.child_bytes = 0
        """What a child process holds for this work."""
        self._small_work_ends: dict[int, int] = {}
        """For each process that the budget is used in, the size up to which its work counts as small."""
        self._pause = CHECK_SECONDS_UNDER_A_LIMIT if memory_limit else CHECK_SECONDS
        self._deadline: float = now + time_limit if time_limit else float("inf")
        self._next_memory_check = now + self._pause
        if (outer := _shared.get()) and outer._deadline < self._deadline:
            self.time_limit, self._deadline = outer.time_limit, outer._deadline

    @contextmanager
    def shared(self) -> Iterator[Self]:
        """Every budget that is made within the block ends when this one does, or sooner."""
        token = _shared.set(self)
        try:
            yield self
        finally:
            _shared.reset(token)

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def check(self) -> None:
        now = monotonic()
        if now > self._deadline:
            raise LimitError(f"the time limit of {self.time_limit:g} s was reached")
        if now > self._next_memory_check:
            self._check_memory(0)
            # The pause starts afterwards, so that a system that is slow to answer leaves time for the work.
            self._next_memory_check = monotonic() + self._pause
            progress.pulse()

    def room(self) -> "Room":
        """How much more the work may take: up to the limit, and never all that the machine has."""
        used, free, spare = memory()
        end = self._small_work_ends.setdefault(os.getpid(), used + min(SMALL_WORK_BYTES, free // 2))
        used += self.child_bytes
        spare = max(spare, min(end - used, free))
        if self.memory_limit is not None and self.memory_limit - used <= spare:
            return Room(self.memory_limit - used, self.memory_limit)
        return Room(spare, None)

    def reserve(self, size: int) -> None:
        if size >= PETTY_BYTES:
            self._check_memory(size)

    def _check_memory(self, size: int) -> None:
        left, limit = self.room()
        if size <= left:
            return
        if limit is None:
            raise LimitError("the work needs more memory than this machine has free")
        raise LimitError(f"the memory limit of {size_name(limit)} was reached")


class Room(NamedTuple):
    size: int
    limit: int | None
    """The user's memory limit, if it is tighter than the machine."""


def size_name(size: int) -> str:
    """Bytes as `--memory-limit` spells them: `200M`, `1.5G`."""
    power = min(max(size.bit_length() - 1, 0) // 10, 4)
    return f"{round(size / 1024**power, 1):g}{('B', 'K', 'M', 'G', 'T')[power]}"


class Memory(NamedTuple):
    used: int
    """By this process."""
    free: int
    """What the machine, and each control group that the process is in, can still give it."""
    spare: int
    """The same, less the headroom."""


def memory() -> Memory:
    try:
        import psutil
    except ImportError:
        # In a browser nothing can be measured, so only a single large allocation is refused.
        return Memory(0, WEBASSEMBLY_BYTES, WEBASSEMBLY_BYTES)
    machine = psutil.virtual_memory()
    pools = [(machine.total, machine.available), *_cgroup_pools(machine.total)]
    spare = min(free - min(int(total * HEADROOM), MOST_HEADROOM) for total, free in pools)
    return Memory(psutil.Process().memory_info().rss, max(min(free for _, free in pools), 0), spare)


def _cgroup_pools(machine_total: int) -> Iterator[tuple[int, int]]:
    """Total and free bytes under each limit of a container, which psutil does not see and which kills."""
    for folder, version in cgroups("memory"):
        limit, prefix, own = MEMORY_NAMES[version]
        with suppress(OSError, ValueError, KeyError):
            if (total := int((folder / limit).read_text())) < machine_total:
                usage = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                # Files in a tmpfs are shared memory. Unlike other files, they cannot be dropped for room.
                yield total, total - int(usage[prefix + own]) - int(usage.get(f"{prefix}shmem", 0))


@cache
def cgroups(controller: str) -> list[tuple["Path", int]]:
    """The folder and version of each control group that binds this process: its own, and those above it."""
    from pathlib import Path

    groups, listing = [], Path(OWN_CGROUPS)
    for line in listing.read_text().splitlines() if listing.exists() else ():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own, version = Path(name.lstrip("/")), 1 if controllers else 2
            groups += [(Path(CGROUP_ROOT, controllers, group), version) for group in (own, *own.parents)]
    return groups
