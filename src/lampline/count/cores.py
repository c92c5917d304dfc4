"""How many threads one count gets."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil
from pathlib import Path

from lampline.runtime import budget


def thread_count(jobs: int | None) -> int:
    """As many as were asked for, but no more than the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(jobs or cores, cores, *_cpu_quotas())


@cache
def _cpu_quotas() -> list[int]:
    """The cores' worth of time, rounded up, that each control group over this process allows it."""
    quotas = []
    for files in _quota_files():
        # Without a quota, cgroups v2 says "max" and v1 says -1.
        with suppress(OSError, ValueError):
            quota, period = (int(word) for file in files for word in file.read_text().split())
            quotas.append(ceil(quota / period))
    return [quota for quota in quotas if quota > 0]


def _quota_files() -> Iterator[list[Path]]:
    listing = Path(budget.OWN_CGROUPS)
    for line in listing.read_text().splitlines() if listing.exists() else ():
        _, controllers, name = line.split(":", 2)
        own = Path(name.lstrip("/"))
        for group in (own, *own.parents):
            folder = Path(budget.CGROUP_ROOT, controllers, group)
            if not controllers:
                yield [folder / "cpu.max"]
            elif "cpu" in controllers.split(","):
                yield [folder / "cpu.cfs_quota_us", folder / "cpu.cfs_period_us"]
