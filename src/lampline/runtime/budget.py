"""The time and memory that one piece of work may use."""

from time import monotonic

from lampline.model.errors import BadInputError, LimitError
from lampline.runtime import progress

MEMORY_CHECK_SECONDS = 0.02


class Budget:
    """Long loops call `check` often, and `reserve` before a large allocation. Both raise `LimitError`."""

    __slots__ = ("_deadline", "_next_memory_check", "memory_limit", "time_limit")

    def __init__(self, time_limit: float | None = None, memory_limit: int | None = None) -> None:
        if time_limit is not None and not time_limit > 0:
            raise BadInputError(f"the time limit must be more than 0 seconds, not {time_limit}")
        if memory_limit is not None and not memory_limit > 0:
            raise BadInputError(f"the memory limit must be more than 0 bytes, not {memory_limit}")
        now = monotonic()
        self.time_limit = time_limit
        self.memory_limit = memory_limit
        self._deadline = now + time_limit if time_limit else float("inf")
        self._next_memory_check = now + MEMORY_CHECK_SECONDS

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def check(self) -> None:
        now = monotonic()
        if now > self._deadline:
            raise LimitError(f"the time limit of {self.time_limit:g} s was reached")
        if now > self._next_memory_check:
            self._next_memory_check = now + MEMORY_CHECK_SECONDS
            self.reserve(0)
            progress.pulse()

    def bytes_left(self) -> int:
        """How much more this process may take: up to the limit, and never all that the machine has."""
        from lampline.runtime import memory

        spare = memory.spare()
        return spare if self.memory_limit is None else min(spare, self.memory_limit - memory.in_use())

    def reserve(self, size: int) -> None:
        if size <= self.bytes_left():
            return
        from lampline.runtime import memory

        if self.memory_limit is None or size > memory.spare():
            raise LimitError("the work needs more memory than this machine has free")
        raise LimitError(f"the memory limit of {memory.size_name(self.memory_limit)} was reached")
