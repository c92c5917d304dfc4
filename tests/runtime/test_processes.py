"""Signals, worker processes, and doing without them."""

import concurrent.futures
import subprocess
import sys

import pytest

from lampline import lightup
from lampline.runtime import executors
from support.makers import lattice

PRELUDE = """
import os, signal, sys, threading
from lampline import lightup, meander
"""

IN_A_BROWSER = """
sys.modules["psutil"] = sys.modules["_multiprocessing"] = threading.Thread.start = None
import lampline.runtime.executors
print(lightup.solve(lightup.parse(sys.argv[1]), memory_limit=10**9).status, "pysat" in sys.modules)
print("".join(lightup.solve(lightup.Puzzle(["..", ".#"]), goal="fewest").solution))
print(meander.count(meander.Puzzle.blank(6, 6)), meander.analyze(meander.Puzzle.blank(4, 4)).status)
"""

INTERRUPTED = """
import subprocess, lampline.solve.maxsat
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    subprocess.Popen(f"sleep 1; kill -INT {os.getpid()}", shell=True)
    lightup.solve(lightup.Puzzle(sys.argv[1].split()), goal="fewest")
except KeyboardInterrupt:
    print(lightup.solve(lightup.Puzzle(["..", ".#"]), goal="fewest").solution[0])
"""

NEVER_COLLECTED = """
import gc
from lampline.lightup.solving import SEARCH
from lampline.runtime.budget import Budget

cycle = [SEARCH.oracle(bytes([3]), 1, Budget())]
cycle.append(cycle)
gc.freeze()
"""


def run(program, *arguments):
    command = [sys.executable, "-c", PRELUDE + program, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    return done


def test_the_library_needs_no_thread_process_or_psutil():
    assert run(IN_A_BROWSER, lattice(20, 5)).stdout.split() == ["unique", "True", "*..#", "71648", "multiple"]


@pytest.mark.parametrize("puzzle", [lightup.Puzzle.blank(20, 20), lattice(60, 5)], ids=["maxsat", "sat"])
def test_ctrl_c_ends_a_hopeless_proof_and_leaves_the_solver_usable(puzzle):
    assert run(INTERRUPTED, puzzle).stdout == "*.\n"


def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(
        concurrent.futures,
        "ProcessPoolExecutor",
        lambda jobs, *_, **__: concurrent.futures.ThreadPoolExecutor(jobs),
    )
    monkeypatch.setattr(sys, "platform", "win32")
    with executors.open_executor(100) as executor:
        assert executor._max_workers == 61


def test_a_kernel_object_that_outlives_the_command_is_not_reported():
    assert run(NEVER_COLLECTED).returncode == 0
