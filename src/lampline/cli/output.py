"""Standard output and error for a stream of answers."""

import errno
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from lampline.model.messages import Mention, worded
from lampline.model.options import Option
from lampline.runtime import progress
from lampline.verbs.verb import Question

FLUSH_SECONDS = 0.05


_CONTROL_CODES = {code: f"\\x{code:02x}" for code in (*range(10), *range(11, 32), *range(127, 160))}
"""A remark may quote a record or a file's name, whose escape codes a terminal would obey."""


def remark(text: str) -> None:
    """A line for a person, on standard error. If it cannot be written, the answer still stands."""
    with suppress(OSError):
        print(f"lampline: {worded(text, spelled).translate(_CONTROL_CODES)}", file=sys.stderr)


def spelled(mention: Mention) -> str:
    """An option as it is typed, such as `--width 5`."""
    import shlex

    name, value = mention
    shared = Question.__dataclass_fields__.get(name)
    flag: str = ((shared and shared.metadata[Option].flags) or ["--" + name.replace("_", "-")])[0]
    if value is None or isinstance(value, bool):
        return flag
    word = shlex.quote(str(value))
    if sys.platform == "win32" and word != str(value):
        word = f'"{value}"'  # cmd.exe knows no other quotes.
    return f"{flag} {word}"


def wants_colour() -> bool:
    """Whether the output is to be coloured. If so, a Windows console is told to obey the codes."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    return True


def terminal_columns() -> int | None:
    if not sys.stdout.isatty():
        return None
    import shutil

    return shutil.get_terminal_size().columns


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
                    # Windows calls a write to a closed pipe an invalid argument.
                    is_closed = sys.platform == "win32" and error.errno == errno.EINVAL
                    self._failure = BrokenPipeError() if is_closed else error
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
        if sys.stderr.isatty():
            from lampline.cli.progress import Bars

            with closing(Bars()) as bars, progress.listening(bars):
                yield output
        else:
            yield output
    finally:
        done.set()
        output.flush()
