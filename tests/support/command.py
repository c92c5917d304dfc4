"""Runs `lampline` as a user would: in this process, or in a new one where the process itself matters."""

import gc
import json
import os
import subprocess
import sys
import warnings
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from threading import Thread
from unittest.mock import patch

import pytest

from lampline.cli.main import main

COMMAND = [sys.executable, "-m", "lampline"]
NEED_A_NEW_PROCESS = {"--memory-limit", "--scheduler"}
"""The limit counts all that a process holds, and Dask logs to the standard error that it first saw."""
HIDDEN_BY_PYTHON = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def lampline(*arguments, stdin=""):
    """Run the command to its end. A test of pipes, signals or start-up starts `COMMAND` itself."""
    words = [str(argument) for argument in arguments]
    data = stdin.encode() if isinstance(stdin, str) else stdin
    start = _run_in_new_process if NEED_A_NEW_PROCESS.intersection(words) else _run_here
    status, out, err = start(words, data)
    run = Run(status, out.decode(), err.decode())
    assert "Traceback" not in run.err, run.err
    return run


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
