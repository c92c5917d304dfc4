"""The server's workers. Each answers one question at a time, and is killed when the answer is not wanted."""

import asyncio
import traceback
from functools import partial
from time import monotonic

from lampline.genres import GENRES
from lampline.model.errors import LimitError
from lampline.runtime.budget import Limits, size_name
from lampline.runtime.imports import imported
from lampline.runtime.worker import Worker
from lampline.verbs import VERBS, verb_named
from lampline.web.questions import PageReply, reply_to

MOST_WORKERS = 8
FEWEST_IDLE, MOST_IDLE = 3, 6
"""Spare workers are kept ready, because a new one takes a moment to import the library."""

WATCH_SECONDS = 0.2

GRACE_SECONDS = 2.0
GRACE_BYTES = 128 << 20
"""The library stops itself at a limit and says what it knows. Only this far past one is a worker killed."""

RETIRING_BYTES = 256 << 20
"""A worker that has grown this large is not kept, so an idle app holds little memory."""


class BugError(Exception):
    """Lampline itself failed. The worker has printed the traceback."""


class Workers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._idle: list[Worker] = []  # The one to use next is last.
        self._busy: set[Worker] = set()
        self._places = asyncio.Semaphore(MOST_WORKERS)
        self._is_closed = False

    def warm_up(self) -> None:
        """Start spare workers, if there are too few."""
        while len(self._idle) < FEWEST_IDLE and not self._is_closed:
            self._idle.insert(0, Worker())
            self._idle[0].submit(_preload)

    async def ask(self, name: str, request: bytes) -> PageReply:
        """Have a worker answer a question. Cancelling this call kills the worker."""
        async with self._places:
            self._idle = [worker for worker in self._idle if worker.is_alive()]
            worker, is_reusable = self._idle.pop() if self._idle else Worker(), False
            self._busy.add(worker)
            try:
                reply = await self._watched(worker, name, request)
                is_reusable = worker.memory() < RETIRING_BYTES
                return reply
            finally:
                self._busy.remove(worker)
                if is_reusable and len(self._idle) < MOST_IDLE:
                    self._idle.append(worker)
                else:
                    worker.kill()
                    self.warm_up()

    def close(self) -> None:
        self._is_closed = True
        for worker in (*self._idle, *self._busy):
            worker.kill()

    async def _watched(self, worker: Worker, name: str, request: bytes) -> PageReply:
        seconds, size, start = self._limits.get("time_limit"), self._limits.get("memory_limit"), monotonic()
        task = asyncio.wrap_future(worker.submit(partial(_reply_or_bug, name, request, self._limits)))
        try:
            while not (await asyncio.wait([task], timeout=WATCH_SECONDS))[0]:
                self.warm_up()  # The next edit is likely to end this worker, and to need another at once.
                if seconds and monotonic() - start > seconds + GRACE_SECONDS:
                    raise LimitError(f"the time limit of {seconds:g} s was reached")
                if size and worker.memory() > size + GRACE_BYTES:
                    raise LimitError(f"the memory limit of {size_name(size)} was reached")
            return task.result()
        finally:
            task.cancel()  # Otherwise asyncio would log the death of a worker that is killed on purpose.


def _preload() -> None:
    """Import all that a worker would otherwise import in the middle of its first answers."""
    imported("pysat.solvers.Solver")
    for name in VERBS:
        verb_named(name)
    for genre in GENRES.values():
        puzzle = genre.blank(2, 2)
        for ask in (genre.analyze, genre.count, genre.explain, genre.dumps):
            ask(puzzle)


def _reply_or_bug(name: str, request: bytes, limits: Limits) -> PageReply:
    try:
        return reply_to(name, request, limits)
    except Exception:
        traceback.print_exc()
        raise BugError("Lampline failed; the terminal that runs it has the details") from None
