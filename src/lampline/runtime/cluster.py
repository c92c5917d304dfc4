"""An existing Dask cluster as an `Executor`, whose failures are Lampline's one-line errors."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from types import ModuleType
from typing import Any

from lampline.model.errors import BadInputError, LimitError
from lampline.runtime import progress
from lampline.runtime.imports import require

VERSION = version("lampline")

CONNECT_SECONDS = 5
WORKER_SECONDS = 30
"""How long a scheduler may take to get its first worker."""

POLL_SECONDS = 0.5


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    """Connect to a scheduler. Leaving the block ends our tasks, and the cluster itself goes on."""
    distributed = require("distributed", extra="cluster", purpose="--scheduler")
    # Dask logs a traceback for each failure that is reported here in a line, even after it is closed.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    _check_scheduler(distributed, address)
    with distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
        _check_machines(client, address)
        with _Cluster(client, address, distributed.KilledWorker) as executor:
            yield executor


def _check_scheduler(distributed: ModuleType, address: str) -> None:
    """Refuse an address where no scheduler answers, on which a `Client` would hang."""
    parts = re.fullmatch(r"(?:(?:tcp|tls|wss?)://)?(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})", address, re.ASCII)
    if not parts or not 0 < int(parts[1]) < 1 << 16:
        raise BadInputError(f"--scheduler: {address!r} is not an address such as tcp://HOST:8786")
    try:
        role = asyncio.run(asyncio.wait_for(_role_at(distributed, address), CONNECT_SECONDS))
    except (OSError, MemoryError):
        # Another program's reply may read as the length of a vast message.
        raise BadInputError(f"no Dask scheduler answers at {address}") from None
    except Exception as error:
        reason = str(error).partition("\n")[0]
        raise BadInputError(f"cannot talk to a Dask scheduler at {address}: {reason}") from None
    if role != "Scheduler":
        raise BadInputError(f"{address} is a Dask {role.lower()}; give the address of its scheduler")


async def _role_at(distributed: ModuleType, address: str) -> str:
    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security) as node:
        return str((await node.identity())["type"])


def _check_machines(client: Any, address: str) -> None:
    """Refuse a cluster that runs another version of Lampline, since what a seed gives may differ."""
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
        theirs = {client.run_on_scheduler(version, "lampline"), *client.run(version, "lampline").values()}
    except TimeoutError:
        raise BadInputError(f"the scheduler at {address} had no worker for {WORKER_SECONDS} s") from None
    except PackageNotFoundError:
        raise BadInputError(
            f"Lampline is not installed on every machine of the cluster at {address}"
        ) from None
    if others := theirs - {VERSION}:
        raise BadInputError(f"the cluster at {address} runs Lampline {min(others)}, and this is {VERSION}")


class _Cluster(Executor):
    """Sends tasks to a cluster. Dask's own executor reports a lost scheduler as a bare cancellation.

    Results are awaited on the client's event loop. A thread that waited for one would never wake once the
    client has closed, and Python would wait for that thread at exit.
    """

    def __init__(self, client: Any, address: str, killed: type[Exception]) -> None:
        self._client, self._killed = client, killed
        self._lost = f"the connection to the scheduler at {address} was lost"
        self._unsettled: set[Future[Any]] = set()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        self._check_connection()
        # Dask would look inside the arguments for tasks of its own, and take some keywords for itself.
        work = partial(_while_wanted, partial(function, *arguments, **options))
        try:
            task = self._client.submit(work, pure=False)
        except Exception:
            self._check_connection()
            raise
        future = asyncio.run_coroutine_threadsafe(self._outcome(task), self._client.loop.asyncio_loop)
        self._unsettled.add(future)
        future.add_done_callback(self._unsettled.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for future in self._unsettled.copy():
            future.cancel()

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise LimitError(self._lost)

    async def _outcome(self, task: Any) -> Any:
        fetch = asyncio.ensure_future(self._fetch(task))
        try:
            # Dask may never settle a task that it was given as the connection broke.
            while not (await asyncio.wait([fetch], timeout=POLL_SECONDS))[0]:
                self._check_connection()
        finally:
            fetch.cancel()
            task.release()
        outcome, error = (None, LimitError(self._lost)) if fetch.cancelled() else fetch.result()
        if error:
            raise error
        return outcome

    async def _fetch(self, task: Any) -> tuple[Any, Exception | None]:
        """A task's value or its error, which asyncio would log if it were raised with nobody waiting."""
        try:
            return await task, None
        except Exception as error:
            return None, self._explained(error, task)

    def _explained(self, error: Exception, task: Any) -> Exception:
        if isinstance(error, self._killed):
            return LimitError("one task killed several workers in turn, most likely for want of memory")
        if isinstance(error, CancelledError) or task.status != "error":
            return LimitError(self._lost)
        return error


def _while_wanted(work: Callable[[], Any]) -> Any:
    """Do the work on a worker until its task is dropped. Dask itself cannot stop a running task."""
    with progress.listening(_DropWatch()):
        return work()


class _DroppedError(Exception):
    pass


class _DropWatch:
    def __init__(self) -> None:
        worker = require("distributed", extra="cluster", purpose="--scheduler").get_worker()
        self._task = worker.state.tasks[worker.get_current_task()]

    def report(self, task: str, done: float, total: float | None) -> None:
        self.pulse()

    def preview(self, known: object) -> None:
        self.pulse()

    def pulse(self) -> None:
        if self._task.state == "cancelled":
            raise _DroppedError
