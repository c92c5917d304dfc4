"""Times whole processes, and prints each figure beside its peer."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

# A child's peak memory starts from its parent's, so a small go-between starts the command.
GO_BETWEEN = """
import os, resource, subprocess, sys
if seconds := int(sys.argv[2]):
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
_, status, usage = os.wait4(subprocess.Popen(sys.argv[3:]).pid, 0)
figures = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss
os.write(int(sys.argv[1]), " ".join(map(str, figures)).encode())
"""


@dataclass(frozen=True)
class Timing:
    status: int
    cpu: float
    wall: float
    megabytes: float
    out: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def timed(command, stdin="", repeats=1, seconds=0):
    """The run of least CPU time. It is killed after so many `seconds` of that, unless they are 0."""
    runs = (_run(list(map(str, [seconds, *command])), stdin) for _ in range(repeats))
    return min(runs, key=lambda run: run.cpu)


def _run(command, stdin):
    with tempfile.TemporaryFile("w+") as report:
        start = perf_counter()
        done = subprocess.run(
            [sys.executable, "-S", "-c", GO_BETWEEN, str(report.fileno()), *command],
            input=stdin, stdout=subprocess.PIPE, text=True, pass_fds=[report.fileno()], check=True,
        )  # fmt: skip
        wall = perf_counter() - start
        report.seek(0)
        status, cpu, peak = report.read().split()
    megabytes = int(peak) / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Timing(int(status), float(cpu), wall, megabytes, done.stdout)


def lampline(*arguments, stdin="", repeats=1, seconds=0):
    return timed([sys.executable, "-m", "lampline", *arguments], stdin, repeats, seconds)


def sat_peer(job, stdin, repeats=1, solver="Cadical195", seconds=0):
    script = Path(__file__).with_name("sat_peer.py")
    return timed([sys.executable, script, job, solver], stdin, repeats, seconds)


def show(what, figure):
    print(f"  {what:<52} {figure}", flush=True)


def show_ratio(what, ours, theirs, peer):
    """`ours` and `theirs` are seconds from the same run of the benchmark."""
    show(what, f"{theirs / ours:7.1f}x   {ours:.3f} s against {theirs:.3f} s for {peer}")
