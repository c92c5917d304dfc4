"""The dense count of blank meander boards: beside a plain sweep, on two cores, and beside the memory bus."""

import os
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path
from time import process_time

from measure import lampline, show, show_ratio, timed

from lampline._kernel.dense import table_bytes, widest_lanes
from lampline.meander.dense.counting import Sweeper, zeroed_pages
from lampline.meander.dense.plan import DensePlan, lay_out, to_board
from lampline.runtime.budget import Budget

PEER = Path(__file__).with_name("records_peer.cpp")
PEER_BITS = 61


def run(options):
    show("vector width", f"{widest_lanes()} lanes of 32 bits")
    beside_plain_sweep(16, 18)
    second_core(18)
    share_of_bandwidth()


def count(size, jobs, repeats=1):
    return lampline("meander", "count", "--size", size, "--json", "--jobs", jobs, repeats=repeats)


def beside_plain_sweep(width, height):
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "peer")
        subprocess.run([os.environ.get("CXX", "c++"), "-O2", "-std=c++17", PEER, "-o", program], check=True)
        peer = timed([program, width, height])
    ours = count(f"{width}x{height}", 1, repeats=3)
    exact = int(ours.records[0]["count"])
    assert exact % (2**PEER_BITS - 1) == int(peer.out), "the counts differ"
    moduli = -(-exact.bit_length() // PEER_BITS)
    show_ratio(f"count {width}x{height}, one core", ours.cpu, peer.cpu * moduli, f"{moduli} plain sweeps")


def second_core(size):
    one, two = count(size, 1), count(size, 2)
    assert one.records == two.records, "the counts differ"
    show_ratio(f"count {size}x{size}, two cores (wall time)", two.wall, one.wall, "one core")


def share_of_bandwidth():
    """A row of 20 cells is three passes, and the middle one reads and writes the whole table."""
    rows = 6
    layout = lay_out(to_board(b"\xff" * 400, 20), [20] * rows)
    size, times = table_bytes(layout.slots), []
    sweeper = Sweeper(DensePlan(b"", layout.slots, layout.gates, ()), 1, Budget())
    sweeper.residue(1 << 31, lambda share: times.append(process_time()))
    assert len(times) == 3 * rows
    ours = min([after - before for before, after in pairwise(times)][9::3])
    best = min(seconds_to_shift(zeroed_pages(size)))
    rates = f"{2 * size / ours / 1e9:.1f} GB/s against {2 * size / best / 1e9:.1f} GB/s for memmove"
    show("a pass of 7 cells at width 20, share of bandwidth", f"{best / ours:8.0%}   {rates}")


def seconds_to_shift(memory):
    """Like a pass, this reads and writes each cache line once, in place."""
    for _ in range(5):
        start = process_time()
        memory[:-4096] = memory[4096:]
        yield process_time() - start
