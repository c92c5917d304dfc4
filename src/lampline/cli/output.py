"""Standard output and error for a stream of answers."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from lampline.cli.progress import Bars
from lampline.runtime import progress

FLUSH_SECONDS = 0.05


def remark(text: str) -> None:
    """A line for a person, on standard error. If it cannot be written, the answer still stands."""
    with suppress(OSError):
        print(f"lampline: {text}", file=sys.stderr)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


class Output:
    """Prints in large writes for speed, yet holds no answer back for longer than a blink."""

    def __init__(self) -> None:
        self._pending: list[str] = []
        self._size = 0
        self._failure: OSError | None = None
        self._lock = threading.Lock()

    def print(self, text: str) -> None:
        self._pending.append(text)
        self._size += len(text)
        if self._size > 1 << 15 or self._failure:
            self.flush()

    def note(self, text: str) -> None:
        """A remark that follows what was printed."""
        self.flush()
        remark(text)

    def flush(self) -> None:
        """A failed write fails every later call too, so that it is heard of whichever thread met it."""
        with self._lock:
            lines, self._size = self._pending[:], 0
            del self._pending[: len(lines)]
            if lines and not self._failure:
                try:
                    sys.stdout.write("\n".join(lines) + "\n")
                    sys.stdout.flush()
                except OSError as error:
                    error.filename = "cannot write to standard output"
                    self._failure = error
            if self._failure:
                raise self._failure


@contextmanager
def open_output() -> Iterator[Output]:
    """Also shows the library's progress, if standard error is a terminal."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8", errors="backslashreplace")
    output, done = Output(), threading.Event()

    def keep_flushing() -> None:
        with suppress(OSError):
            while not done.wait(FLUSH_SECONDS):
                output.flush()

    threading.Thread(target=keep_flushing, daemon=True).start()
    try:
        with closing(Bars()) as bars, progress.listening(bars if sys.stderr.isatty() else None):
            yield output
    finally:
        done.set()
        output.flush()
