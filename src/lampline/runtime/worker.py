"""A process that does work for its parent, and can be killed in the middle of it.

It is a new Python that talks in pickles over its standard streams. Unlike `multiprocessing`, that is the
same on every platform, and works in a script with no main guard and in a cluster's worker.
"""

import _thread
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TypeVar, cast

from lampline.model.errors import LimitError

ValueT = TypeVar("ValueT")

# Ctrl-C reaches the whole process group, and is the parent's to act on.
_START = f"""
import sys
sys.path[:] = sys.argv[1:]
import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
from {__name__} import serve
serve()
"""

_INTERRUPT = b""
"""The one message that is not a piece of work."""

_RELAYED_SIGNAL = signal.SIGABRT
"""A worker ignores SIGINT, so it simulates another signal, which every platform has."""


class RelayedInterrupt(KeyboardInterrupt):
    """Raised within the work by `Worker.interrupt`."""


class Worker:
    """Does one piece of work at a time. It ends when it is killed, or when its parent ends."""

    def __init__(self, *, quiet: bool = False) -> None:
        """A `quiet` worker's standard error is dropped."""
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            # On Windows a start is slow, and this keeps Ctrl-C away until the worker ignores it itself.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._thread = ThreadPoolExecutor(1)
        # On Windows a virtual environment's Python is only a launcher, which takes the worker with it.
        self._pid = self.submit(os.getpid)

    def submit(self, work: Callable[[], ValueT]) -> Future[ValueT]:
        """Queue `work`, which must pickle. If the process dies, the future raises `LimitError`."""
        return self._thread.submit(self._exchange, work)

    def interrupt(self) -> None:
        """Ask the running work to hand over what it has. The worker is of no use afterwards."""
        with suppress(OSError):
            _send(self._requests, _INTERRUPT)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def memory(self) -> int:
        """The bytes that the process holds, or 0 before it has started and after it has ended."""
        import psutil

        with suppress(psutil.Error, LimitError):
            if self._pid.done():
                return psutil.Process(self._pid.result()).memory_info().rss
        return 0

    def kill(self) -> None:
        self._process.kill()
        self._thread.shutdown()
        with suppress(OSError), self._process:  # Leaving the block closes the pipes, and reaps the process.
            pass

    def _exchange(self, work: Callable[[], ValueT]) -> ValueT:
        request = pickle.dumps(work)
        try:
            _send(self._requests, request)
            reply = pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            if (status := self._process.wait()) < 0:
                raise LimitError("a worker process was killed, most likely for want of memory") from None
            raise LimitError(f"a worker process died with the exit status {status}") from None
        value: ValueT | Exception = pickle.loads(reply)
        if isinstance(value, Exception):
            raise value
        return value


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    """The worker's main loop."""
    requests, replies = _take_over(0, "rb"), _take_over(1, "wb")
    waiting: SimpleQueue[bytes] = SimpleQueue()
    signal.signal(_RELAYED_SIGNAL, _raise_interrupt)
    try:
        threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
        while True:
            _send(replies, _reply_to(waiting.get()))
    finally:
        os._exit(1)


def _take_over(descriptor: int, mode: str) -> IO[bytes]:
    """Move a standard stream to where no library can read it, print into it or wait for it."""
    pipe = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return pipe


def _listen(requests: IO[bytes], waiting: SimpleQueue[bytes]) -> None:
    """Pass on the parent's messages, even during work, and end the process when the parent has gone."""
    try:
        while True:
            if (message := pickle.load(requests)) == _INTERRUPT:
                _thread.interrupt_main(_RELAYED_SIGNAL)
            else:
                waiting.put(message)
    finally:
        os._exit(1)


def _raise_interrupt(*_: object) -> None:
    raise RelayedInterrupt


def _reply_to(request: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(request)())
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        return pickle.dumps(error)
