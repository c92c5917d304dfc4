"""Signals, worker processes, and doing without them."""

import os
import subprocess
import sys

import pytest

from lampline import LimitError, lightup
from lampline.runtime.executors import open_executor, ordered_map
from support.command import interrupt, let_work, started
from support.makers import lattice

PRELUDE = """
import os, sys, threading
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
import lampline.solve.sat
try:
    print(flush=True)
    lightup.solve(lightup.Puzzle(sys.argv[1].split()), goal="fewest")
except KeyboardInterrupt:
    print(lightup.solve(lightup.Puzzle(["..", ".#"]), goal="fewest").solution[0])
"""

NO_MAIN_GUARD = """
from lampline.runtime.executors import open_executor, ordered_map
with open_executor(2) as executor:
    print(list(ordered_map(abs, [-1, 2, -3], executor)))
"""

ORPHAN = """
import functools, time
from lampline.runtime.worker import Worker
worker = Worker()
worker.submit(int).result()
worker.submit(functools.partial(time.sleep, 3600))
time.sleep(0.1)
os._exit(7)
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


@pytest.mark.parametrize(
    "puzzle", [lightup.Puzzle.blank(30, 30).edited([(15, 15, "#")]), lattice(60, 5)], ids=["maxsat", "sat"]
)
def test_ctrl_c_ends_a_hopeless_proof_and_leaves_the_solver_usable(puzzle):
    with started(puzzle, program=[sys.executable, "-c", PRELUDE + INTERRUPTED]) as process:
        process.stdout.readline()
        let_work(process)
        interrupt(process)
        assert (process.stdout.read(), process.stderr.read()) == ("*.\n", "")


def test_a_script_needs_no_main_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(NO_MAIN_GUARD)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("[1, 2, 3]\n", "")


def test_a_busy_worker_ends_with_its_parent():
    # The worker shares its parent's standard error, so `run` returns only when both have ended.
    assert run(ORPHAN).returncode == 7


def test_a_pool_reports_the_death_of_a_worker():
    with open_executor(2) as executor, pytest.raises(LimitError, match="exit status 9"):
        list(ordered_map(os._exit, [9, 9, 9], executor))


def test_what_work_prints_does_not_spoil_its_answer():
    with open_executor(2) as executor:
        assert executor.submit(os.write, 1, b"noise").result() == 5


def test_a_kernel_object_that_outlives_the_command_is_not_reported():
    assert run(NEVER_COLLECTED).returncode == 0
