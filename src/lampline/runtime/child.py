"""Runs work that cannot check a budget, such as a long library call, in a process that can be killed."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from lampline.runtime.budget import Budget

ValueT = TypeVar("ValueT")

POLL_SECONDS = 0.01
QUICK_CELLS = 10_000
"""One pass over a board of this many cells ends too soon to need stopping."""

_is_watched = False
"""Whether this process was itself started by `in_child`."""


def within(budget: Budget, cells: int, work: Callable[[], ValueT]) -> ValueT:
    """Do the work on a board of that many cells: here if it is small, else `in_child`."""
    return work() if cells <= QUICK_CELLS else in_child(work, budget)


def in_child(work: Callable[[], ValueT], budget: Budget) -> ValueT:
    """What `work` returns or raises. It must pickle. A limit or Ctrl-C ends it at once."""
    if _is_watched or sys.platform == "emscripten":  # A browser has no processes.
        return work()
    from concurrent.futures import wait

    from lampline.runtime.worker import Worker

    worker = Worker(quiet=True)  # Image libraries print their complaints about a file.
    try:
        task = worker.submit(partial(_watched, work))
        while wait([task], POLL_SECONDS).not_done:
            budget.child_bytes = worker.memory()
            budget.check()
        return task.result()
    finally:
        budget.child_bytes = 0
        worker.kill()


def _watched(work: Callable[[], ValueT]) -> ValueT:
    global _is_watched
    _is_watched = True
    return work()
