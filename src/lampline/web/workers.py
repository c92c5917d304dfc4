"""Worker processes that answer one question at a time, and are killed when the answer is not wanted.

An executor cannot stop a task that has begun, so each question has a process to itself. Workers are
forked from a process that has imported everything, which makes a lost one cheap to replace.
"""

import asyncio
import multiprocessing
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic

import psutil

from lampline.model.errors import LimitError
from lampline.runtime.budget import Limits, size_name
from lampline.runtime.executors import serve_parent
from lampline.web.questions import PageReply, reply_to

MOST_WORKERS = 8
MOST_IDLE = 3
WATCH_SECONDS = 0.2

GRACE_SECONDS = 2.0
GRACE_BYTES = 128 << 20
"""The library stops itself at a limit and says what it knows. Only this far past one is a worker killed."""

RETIRING_BYTES = 256 << 20
"""A worker that has grown this large is not kept, so an idle app holds little memory."""


class BugError(Exception):
    """Lampline itself failed. The worker has printed the traceback."""


def _serve(pipe: Connection, limits: Limits) -> None:
    serve_parent()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_reply_or_bug(*pipe.recv(), limits=limits))


def _reply_or_bug(name: str, request: bytes, *, limits: Limits) -> PageReply | BugError:
    try:
        return reply_to(name, request, limits)
    except Exception:
        traceback.print_exc()
        return BugError("Lampline failed; the terminal that runs it has the details")


def _context() -> "multiprocessing.context.ForkServerContext | multiprocessing.context.SpawnContext":
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["lampline.web.preload"])
    return context


class Worker:
    def __init__(self, limits: Limits) -> None:
        context = _context()
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, limits), daemon=True)
        self.process.start()
        far_end.close()

    def exchange(self, name: str, request: bytes) -> PageReply | None:
        """Blocks until the reply comes. None: the process has died."""
        try:
            self._pipe.send((name, request))
            reply: PageReply | BugError = self._pipe.recv()
        except (EOFError, OSError):
            return None
        if isinstance(reply, BugError):
            raise reply
        return reply

    def memory(self) -> int:
        try:
            return psutil.Process(self.process.pid).memory_info().rss
        except psutil.Error:
            return 0


class Workers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._places = asyncio.Semaphore(MOST_WORKERS)
        self._threads = ThreadPoolExecutor(MOST_WORKERS)

    def warm_up(self) -> None:
        self._idle += [Worker(self._limits) for _ in range(MOST_IDLE)]

    async def ask(self, name: str, request: bytes) -> PageReply:
        """Cancelling this call kills the worker."""
        async with self._places:
            worker, reusable = self._take(), False
            try:
                reply = await self._watched(worker, name, request)
                reusable = worker.memory() < RETIRING_BYTES
                return reply
            finally:
                self._release(worker, reusable)

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.process.kill()
        self._threads.shutdown(wait=False)

    def _take(self) -> Worker:
        self._idle = [worker for worker in self._idle if worker.process.is_alive()]
        worker = self._idle.pop() if self._idle else Worker(self._limits)
        self._busy.add(worker)
        return worker

    def _release(self, worker: Worker, reusable: bool) -> None:
        self._busy.remove(worker)
        if reusable and len(self._idle) < MOST_IDLE:
            self._idle.append(worker)
        else:
            worker.process.kill()

    async def _watched(self, worker: Worker, name: str, request: bytes) -> PageReply:
        seconds, size, start = self._limits.get("time_limit"), self._limits.get("memory_limit"), monotonic()
        exchange = asyncio.wrap_future(self._threads.submit(worker.exchange, name, request))
        while not (await asyncio.wait([exchange], timeout=WATCH_SECONDS))[0]:
            if seconds and monotonic() - start > seconds + GRACE_SECONDS:
                raise LimitError(f"the time limit of {seconds:g} s was reached")
            if size and worker.memory() > size + GRACE_BYTES:
                raise LimitError(f"the memory limit of {size_name(size)} was reached")
        if (reply := exchange.result()) is None:
            raise LimitError("the worker process was killed, most likely for want of memory")
        return reply
