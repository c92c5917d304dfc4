"""Runs work that cannot check a budget, such as a long library call, in a process that can be killed."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from lampline.model.errors import LimitError
from lampline.runtime.budget import Budget

Outcome = TypeVar("Outcome")

POLL_SECONDS = 0.01
QUICK_CELLS = 10_000
"""One pass over a board of this many cells ends too soon to need stopping."""

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_is_child = False


def within(budget: Budget, cells: int, work: Callable[[], Outcome]) -> Outcome:
    """Does the work on a board of that many cells: here if it is small, else `in_child`."""
    return work() if cells <= QUICK_CELLS else in_child(work, budget)


def in_child(work: Callable[[], Outcome], budget: Budget) -> Outcome:
    """What `work` returns or raises. It must pickle. A limit or Ctrl-C ends it at once."""
    if _is_child or sys.platform == "emscripten":  # A browser has no processes.
        return work()
    import subprocess
    from concurrent.futures import ThreadPoolExecutor, wait

    # Unlike `multiprocessing`, this works in a cluster's worker and in a script with no main guard.
    command, pipe = [sys.executable, "-c", _START, *sys.path], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            reply = thread.submit(child.communicate, pickle.dumps(work))
            while wait([reply], POLL_SECONDS).not_done:
                budget.child_bytes = _memory_of(child.pid)
                budget.check()
        finally:
            budget.child_bytes = 0
            child.kill()
    if child.returncode:
        last_words = reply.result()[1].decode(errors="replace").strip().rpartition("\n")[2]
        raise LimitError(f"a worker process died: {last_words or 'most likely for want of memory'}")
    outcome: Outcome | Exception = pickle.loads(reply.result()[0])
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _memory_of(pid: int) -> int:
    import psutil

    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).memory_info().rss
    return 0


def serve() -> None:
    global _is_child
    _is_child = True
    try:
        outcome = pickle.load(sys.stdin.buffer)()
    except Exception as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # Freeing a large picture piece by piece would take long.
