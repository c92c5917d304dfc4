"""The site's back end, which static/backends/site/worker.js calls under Pyodide."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import invalidate_caches

from lampline.model.errors import LimitError
from lampline.runtime import progress
from lampline.runtime.budget import size_name
from lampline.web.questions import PageReply, refusal, reply_to


@dataclass(frozen=True)
class _Watch:
    """Long work pulses, which is the worker's one chance to stop it."""

    is_withdrawn: Callable[[], bool]
    bytes_used: Callable[[], int]
    memory_limit: int

    def report(self, task: str, done: float, total: float | None) -> None:
        self.pulse()

    def preview(self, known: object) -> None:
        pass

    def pulse(self) -> None:
        if self.is_withdrawn():
            raise KeyboardInterrupt
        if self.bytes_used() > self.memory_limit:
            raise LimitError(f"the memory limit of {size_name(self.memory_limit)} was reached")


def answer(
    question: str,
    request: str,
    time_limit: float,
    memory_limit: int,
    is_withdrawn: Callable[[], bool],
    bytes_used: Callable[[], int],
) -> PageReply | None:
    """None: install python-sat, which few questions need, and ask again."""
    try:
        with progress.listening(_Watch(is_withdrawn, bytes_used, memory_limit)):
            return reply_to(
                question, request.encode(), {"time_limit": time_limit, "memory_limit": memory_limit}
            )
    except KeyboardInterrupt:
        return refusal(LimitError("the question was withdrawn"))
    except ModuleNotFoundError as error:
        if error.name != "pysat":
            raise
        invalidate_caches()
        return None
