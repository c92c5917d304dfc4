"""An existing Dask cluster as an `Executor`, whose failures are Lampline's one-line errors."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from types import ModuleType
from typing import Any

from lampline.model.errors import BadInputError, LimitError
from lampline.runtime.imports import require

VERSION = version("lampline")

CONNECT_SECONDS = 5
WORKER_SECONDS = 30
"""How long a scheduler may take to get its first worker."""


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    """Leaving the block drops the tasks that have not run. The cluster itself goes on."""
    distributed = require("distributed", extra="cluster", purpose="--scheduler")
    # Dask logs a traceback for each failure that is reported here in a line, even after it is closed.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    _check_scheduler(distributed, address)
    with distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
        _check_machines(client, address)
        yield _Cluster(client, address, distributed.KilledWorker)


def _check_scheduler(distributed: ModuleType, address: str) -> None:
    """A `Client` would wait for ever on a silent port, and hang at exit after other failures."""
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
    """What a seed gives depends on the version, so every machine must have this one."""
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
    """Dask's own executor reports a lost scheduler as a bare cancellation."""

    def __init__(self, client: Any, address: str, killed: type[Exception]) -> None:
        self._client, self._killed = client, killed
        self._lost = f"the connection to the scheduler at {address} was lost"

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        if self._client.status != "running":
            raise LimitError(self._lost)
        # Dask would look inside the arguments for tasks of its own, and take some keywords for itself.
        task = self._client.submit(partial(function, *arguments, **options), pure=False)
        future: Future[Any] = Future()
        future.add_done_callback(lambda _: task.release())
        task.add_done_callback(lambda _: self._settle(future, task))
        return future

    def _settle(self, future: Future[Any], task: Any) -> None:
        # The future may have been cancelled meanwhile.
        with suppress(InvalidStateError):
            try:
                outcome = task.result()
            except Exception as error:
                future.set_exception(self._explained(error, task))
            else:
                future.set_result(outcome)

    def _explained(self, error: Exception, task: Any) -> Exception:
        if isinstance(error, self._killed):
            return LimitError("one task killed several workers in turn, most likely for want of memory")
        if isinstance(error, CancelledError) or task.status != "error":
            return LimitError(self._lost)
        return error
