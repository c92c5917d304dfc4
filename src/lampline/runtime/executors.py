"""Work spread over an `Executor`, with results in the order of their inputs."""

import _thread
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import closing, contextmanager, suppress
from itertools import islice
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from lampline.model.errors import LimitError
from lampline.runtime.intake import Intake

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

TASK_SECONDS = 0.05
"""Items are bundled until a task lasts this long, which hides the cost of sending it."""

MOST_BUNDLED = 1000
MOST_WAITING = 256
MOST_PROCESSES_ON_WINDOWS = 61

POLL_SECONDS = 0.02
LAST_WORDS_SECONDS = 0.7
"""After Ctrl-C, how long the oldest task has to hand over what it has found."""

RELAYED_INTERRUPT = signal.SIGABRT
"""A pool's workers ignore SIGINT, so they simulate another signal, which every platform has."""

_interrupters: dict[Executor, Callable[[], None]] = {}
"""For each open pool, what interrupts its running tasks."""

_in_task = threading.Event()


class _Done(NamedTuple):
    outcomes: list[Any]
    seconds: float


@contextmanager
def open_executor(jobs: int | None, scheduler: str | None = None) -> Iterator[Executor | None]:
    """A Dask cluster, a pool of `jobs` processes, or None where the work stays in this process."""
    if scheduler:
        from lampline.runtime.cluster import cluster_executor

        with cluster_executor(scheduler) as executor:
            yield executor
    elif jobs and jobs > 1:
        with _process_pool(jobs) as executor:
            yield executor
    else:
        yield None


def ordered_map(
    function: Callable[[Item], Outcome], items: Iterable[Item], executor: Executor | None
) -> Iterator[Outcome]:
    """Like `map`, and as lazy: only a bounded number of items is taken ahead, so they may be endless.

    No outcome waits for a later item to arrive. If `function` is a generator, a worker runs it to its end.
    After Ctrl-C, what the oldest task of a pool had by then still comes out, and then the interrupt.
    """
    if executor is None:
        yield from map(function, items)
        return
    with closing(Intake(items)) as intake:
        yield from _in_order(function, intake, executor)
    if intake.failure:
        raise intake.failure


def _in_order(function: Callable[[Item], Any], intake: Intake[Item], executor: Executor) -> Iterator[Any]:
    size = 1
    waiting: deque[Future[_Done]] = deque()
    try:
        while waiting or not intake.is_spent:
            patience = 0 if waiting and waiting[0].done() else POLL_SECONDS
            if intake.is_spent or len(waiting) >= MOST_WAITING:
                wait(list(islice(waiting, 1)), patience)
            elif bundle := intake.take(size, patience):
                waiting.append(executor.submit(_run_bundle, function, bundle))
            if waiting and waiting[0].done():
                outcomes, seconds = waiting[0].result()
                fitting = int(len(outcomes) * TASK_SECONDS / (seconds + 1e-9))
                size = max(1, min(2 * size, MOST_BUNDLED, fitting))
                while outcomes:  # They leave the list, so that `_last_words` repeats none.
                    yield outcomes.pop(0)
                waiting.popleft()
    except BrokenExecutor:
        raise LimitError("a worker process was killed, most likely for want of memory") from None
    except KeyboardInterrupt:
        yield from _last_words(executor, waiting[0]) if waiting else ()
        raise
    finally:
        for future in waiting:
            future.cancel()


def _last_words(executor: Executor, task: Future[_Done]) -> list[Any]:
    """Interrupt a pool's tasks, and give the outcomes of this one that have not been handed on."""
    if executor not in _interrupters:
        return []
    _interrupters[executor]()
    has_answered = wait([task], LAST_WORDS_SECONDS).done and not task.exception()
    return task.result().outcomes if has_answered else []


def _run_bundle(function: Callable[[Item], object], bundle: list[Item]) -> _Done:
    """The outcomes, as far as they go if the parent interrupts."""
    outcomes: list[object] = []
    start = perf_counter()
    with suppress(_RelayedInterrupt):
        try:
            _in_task.set()
            for item in bundle:
                outcome = function(item)
                if isinstance(outcome, Iterator):
                    outcomes.append(parts := list[object]())
                    parts.extend(outcome)
                else:
                    outcomes.append(outcome)
        finally:
            _in_task.clear()
    return _Done(outcomes, perf_counter() - start)


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor  # It cannot be imported in a browser.

    if sys.platform == "win32":
        jobs = min(jobs, MOST_PROCESSES_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    heard, told = multiprocessing.Pipe(duplex=False)
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, initializer=_serve_pool, initargs=(heard,))
    _interrupters[pool] = lambda: told.send_bytes(b"stop")
    with closing(heard), closing(told):
        try:
            yield pool
        finally:
            del _interrupters[pool]
            # Whatever still runs is no longer wanted, and a plain shutdown would wait for it.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            pool.shutdown(cancel_futures=True)


class _RelayedInterrupt(KeyboardInterrupt):
    pass


def _serve_pool(heard: "Connection") -> None:
    """Interrupt the running task at the parent's word, which is left unread for every worker to see."""

    def interrupt(*_: object) -> None:
        if _in_task.is_set():
            raise _RelayedInterrupt

    def relay() -> None:
        with suppress(OSError):
            heard.poll(None)
            _thread.interrupt_main(RELAYED_INTERRUPT)

    serve_parent()
    signal.signal(RELAYED_INTERRUPT, interrupt)
    threading.Thread(target=relay, daemon=True).start()


def serve_parent() -> None:
    """Make a worker process leave Ctrl-C to its parent, and end when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
