"""A real Dask scheduler and its workers, each a process that keeps to the loopback interface."""

import os
import socket
import subprocess
import sys
from pathlib import Path
from time import sleep

NODE = """
import asyncio, sys

def keep_to_loopback(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        print("left loopback:", event, arguments[1], flush=True)
        raise SystemExit

sys.addaudithook(keep_to_loopback)
from distributed import Scheduler, Worker

async def serve():
    local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    if sys.argv[1:]:
        node = Worker(sys.argv[1], nthreads=1, memory_limit=0, **local)
    else:
        node = Scheduler(port=0, **local)
    async with node:
        print(node.address, flush=True)
        await node.finished()

asyncio.run(serve())
"""


class Cluster:
    def __init__(self, folder):
        self._folder, self.workers = folder, []
        self.scheduler, self.address = self._start()

    def have_workers(self, number):
        for dead in [worker for worker in self.workers if worker.poll() is not None]:
            dead.communicate()
            self.workers.remove(dead)
        self.workers += [self._start(self.address)[0] for _ in range(number - len(self.workers))]

    def close(self):
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.communicate()

    def _start(self, *arguments):
        # Workers run in the tests' folder, so that they can import tasks from `support`.
        process = subprocess.Popen(
            [sys.executable, "-c", NODE, *arguments],
            cwd=Path(__file__).parents[1],
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self._folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        address = process.stdout.readline().strip()
        if not address.startswith("tcp://127.0.0.1:"):
            process.kill()
            raise RuntimeError(f"a Dask node did not start: {address}")
        return process, address


def process_after_a_nap(_):
    sleep(0.05)
    return os.getpid()


def closed_port():
    """A socket that holds a port and never listens."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder
