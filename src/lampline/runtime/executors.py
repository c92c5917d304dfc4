"""Work spread over an `Executor`, with results in the order of their inputs."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from functools import partial
from itertools import islice
from queue import SimpleQueue
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from lampline.model.errors import LimitError
from lampline.runtime.intake import Intake
from lampline.runtime.worker import RelayedInterrupt, Worker

ItemT = TypeVar("ItemT")
ValueT = TypeVar("ValueT")

TASK_SECONDS = 0.05
"""Items are bundled until a task lasts this long, which hides the cost of sending it."""

MOST_BUNDLED = 1000
MOST_WAITING = 256

POLL_SECONDS = 0.02
"""Every wait is this short, because Ctrl-C does not end one on Windows."""

LAST_WORDS_SECONDS = 0.7
"""After Ctrl-C, how long the oldest task has to hand over what it has found."""


class _Done(NamedTuple):
    outcomes: list[Any]
    seconds: float


class _Pool(Executor):
    """Up to `jobs` workers. Shutting it down kills them, since whatever still runs is no longer wanted."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: list[Worker] = []
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._threads = ThreadPoolExecutor(jobs)

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        if len(self._workers) < self._jobs:
            self._workers.append(Worker())
            self._idle.put(self._workers[-1])
        return self._threads.submit(self._run, partial(function, *arguments, **options))

    def interrupt(self) -> None:
        for worker in self._workers:
            worker.interrupt()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.kill()

    def _run(self, work: Callable[[], ValueT]) -> ValueT:
        worker = self._idle.get()
        try:
            return worker.submit(work).result()
        finally:
            self._idle.put(worker)


def open_executor(jobs: int | None, scheduler: str | None = None) -> AbstractContextManager[Executor | None]:
    """A Dask cluster, a pool of `jobs` processes, or None where the work stays in this process."""
    if scheduler:
        from lampline.runtime.cluster import cluster_executor

        return cluster_executor(scheduler)
    return _Pool(jobs) if jobs and jobs > 1 else nullcontext()


def ordered_map(
    function: Callable[[ItemT], ValueT], items: Iterable[ItemT], executor: Executor | None
) -> Iterator[ValueT]:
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


def _in_order(function: Callable[[ItemT], Any], intake: Intake[ItemT], executor: Executor) -> Iterator[Any]:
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
    if not isinstance(executor, _Pool):
        return []
    executor.interrupt()
    has_answered = wait([task], LAST_WORDS_SECONDS).done and not task.exception()
    return task.result().outcomes if has_answered else []


def _run_bundle(function: Callable[[ItemT], object], bundle: list[ItemT]) -> _Done:
    """Apply `function` to each item, stopping early if the parent interrupts."""
    outcomes: list[object] = []
    start = perf_counter()
    with suppress(RelayedInterrupt):
        for item in bundle:
            outcome = function(item)
            if isinstance(outcome, Iterator):
                outcomes.append(parts := list[object]())
                parts.extend(outcome)
            else:
                outcomes.append(outcome)
    return _Done(outcomes, perf_counter() - start)
