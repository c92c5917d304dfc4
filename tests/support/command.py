"""Runs `lampline` as a user would: in this process, or in a new one where the process itself matters."""

import gc
import json
import os
import signal
import subprocess
import sys
import warnings
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from threading import Thread, Timer
from time import sleep
from unittest.mock import patch

import psutil
import pytest

from lampline.cli.main import main

COMMAND = [sys.executable, "-m", "lampline"]
NEED_A_NEW_PROCESS = {"--memory-limit", "--scheduler"}
"""The limit counts all that a process holds, and Dask logs to the standard error that it first saw."""
HIDDEN_BY_PYTHON = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)

IS_WINDOWS = sys.platform == "win32"
if IS_WINDOWS:
    # Ctrl-C goes to every process of a console, so the command gets one of its own.
    INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    # A shell's background job ignores Ctrl-C, and would pass that on.
    INTERRUPTIBLE = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
"""What `Popen` needs for `interrupt` to work."""

PRESS_IN_CONSOLE = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def lampline(*arguments, stdin=""):
    """Run the command to its end. A test of pipes, signals or start-up uses `started`."""
    words = [str(argument) for argument in arguments]
    data = stdin.encode() if isinstance(stdin, str) else stdin
    start = _run_in_new_process if NEED_A_NEW_PROCESS.intersection(words) else _run_here
    status, out, err = start(words, data)
    run = Run(status, *(text.decode().replace(os.linesep, "\n") for text in (out, err)))
    assert "Traceback" not in run.err, run.err
    return run


@contextmanager
def started(*arguments, program=COMMAND):
    """The command as a process with three pipes. It is killed after the block, or after two minutes."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*program, *map(str, arguments)], **pipes, text=True, **INTERRUPTIBLE) as process:
        watchdog = Timer(120, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def let_work(process, seconds=1):
    """Wait until the process and its workers have used this much more processor time, whatever the load."""
    parent = psutil.Process(process.pid)

    def used():
        return sum(sum(one.cpu_times()[:2]) for one in (parent, *parent.children(recursive=True)))

    enough = used() + seconds
    while process.poll() is None and used() < enough:
        sleep(0.05)


def interrupt(process, number=signal.SIGINT):
    """Send a signal. On Windows, press Ctrl-C in the process's console."""
    if IS_WINDOWS:
        assert number == signal.SIGINT
        subprocess.run([sys.executable, "-c", PRESS_IN_CONSOLE, str(process.pid)], check=True)
    else:
        process.send_signal(number)


def last_words(_):
    """Work that interrupts its parent. It stands here because a worker cannot import a test's module."""
    try:
        os.kill(os.getppid(), signal.SIGINT)
        while True:
            sleep(0.01)
    except KeyboardInterrupt:
        yield "best so far"
        raise


def json_lines(puzzles):
    return "".join(json.dumps(puzzle.record()) + "\n" for puzzle in puzzles)


def _run_in_new_process(arguments, data):
    done = subprocess.run([*COMMAND, *arguments], input=data, capture_output=True, timeout=120)
    return done.returncode, done.stdout, done.stderr


def _run_here(arguments, data):
    with TemporaryFile() as out, TemporaryFile() as err:
        with (
            _pipe_of(data) as stdin,
            _redirected(1, out, errors="strict") as stdout,
            _redirected(2, err, errors="backslashreplace") as stderr,
            patch.multiple(sys, argv=["lampline", *arguments], stdin=stdin, stdout=stdout, stderr=stderr),
            _fresh_settings(),
            pytest.raises(SystemExit) as ending,
        ):
            main()
        out.seek(0)
        err.seek(0)
        return int(ending.value.code), out.read(), err.read()


@contextmanager
def _pipe_of(data):
    """A stream from which the data can be read once, with no seeking."""
    reading, writing = os.pipe()

    def feed():
        with suppress(OSError), os.fdopen(writing, "wb") as pipe:
            pipe.write(data)

    Thread(target=feed, daemon=True).start()
    with os.fdopen(reading, encoding="utf-8") as stream:
        yield stream


@contextmanager
def _redirected(descriptor, file, errors):
    """A stream on the descriptor, which leads to the file for C++ and child processes too."""
    before = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        with os.fdopen(descriptor, "w", 1, encoding="utf-8", errors=errors, closefd=False) as stream:
            yield stream
    finally:
        os.dup2(before, descriptor)
        os.close(before)


@contextmanager
def _fresh_settings():
    """Start from Python's own warning filters, and afterwards undo what the command sets for its process."""
    thresholds = gc.get_threshold()
    with warnings.catch_warnings(), patch.dict(os.environ):
        warnings.resetwarnings()
        for category in HIDDEN_BY_PYTHON:
            warnings.simplefilter("ignore", category)
        try:
            yield
        finally:
            gc.unfreeze()
            gc.set_threshold(*thresholds)
