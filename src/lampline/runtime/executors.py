"""Work spread over an `Executor`, with results in the order of their inputs."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import islice
from time import perf_counter
from typing import TypeVar

from lampline.model.errors import LimitError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

TASK_SECONDS = 0.05
"""Items are bundled until a task lasts this long, which hides the cost of sending it."""

MOST_BUNDLED = 1000
MOST_WAITING = 256
MOST_PROCESSES_ON_WINDOWS = 61


@contextmanager
def open_executor(jobs: int | None, scheduler: str | None = None) -> Iterator[Executor | None]:
    """A Dask cluster, a pool of `jobs` processes, or None where the work stays in this process."""
    if scheduler:
        from lampline.runtime.cluster import cluster_executor

        with cluster_executor(scheduler) as executor:
            yield executor
    elif jobs and jobs > 1:
        with _unwinding_on_sigterm(), _process_pool(jobs) as executor:
            yield executor
    else:
        yield None


def ordered_map(
    function: Callable[[Item], Outcome], items: Iterable[Item], executor: Executor | None
) -> Iterator[Outcome]:
    """Like `map`, and as lazy: only a bounded number of items is taken ahead, so they may be endless."""
    if executor is None:
        yield from map(function, items)
        return
    source, size = iter(items), 1
    waiting: deque[Future[tuple[list[Outcome], float]]] = deque()
    try:
        while True:
            while len(waiting) < MOST_WAITING and (bundle := list(islice(source, size))):
                waiting.append(executor.submit(_timed_map, function, bundle))
                if waiting[0].done():
                    break
            if not waiting:
                return
            outcomes, seconds = waiting.popleft().result()
            size = max(1, min(2 * size, MOST_BUNDLED, int(len(outcomes) * TASK_SECONDS / (seconds + 1e-9))))
            yield from outcomes
    except BrokenExecutor:
        raise LimitError("a worker process was killed, most likely for want of memory") from None
    finally:
        for future in waiting:
            future.cancel()


def _timed_map(function: Callable[[Item], Outcome], bundle: list[Item]) -> tuple[list[Outcome], float]:
    start = perf_counter()
    return [function(item) for item in bundle], perf_counter() - start


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """A pool that is not shut down leaks its semaphores. Only the main thread may call this."""
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor  # It cannot be imported in a browser.

    if sys.platform == "win32":
        jobs = min(jobs, MOST_PROCESSES_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=serve_parent)
    try:
        yield pool
    finally:
        # Whatever still runs is no longer wanted, and a plain shutdown would wait for it.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def serve_parent() -> None:
    """Make a worker process leave Ctrl-C to its parent, and end when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
