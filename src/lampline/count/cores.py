"""How many threads one count gets."""

import os
from contextlib import suppress
from functools import cache
from math import ceil

from lampline.runtime.budget import cgroups

QUOTA_FILES = {1: ("cpu.cfs_quota_us", "cpu.cfs_period_us"), 2: ("cpu.max",)}


def thread_count(jobs: int | None) -> int:
    """As many as were asked for, but no more than the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(jobs or cores, cores, *_cpu_quotas())


@cache
def _cpu_quotas() -> list[int]:
    """The cores' worth of time, rounded up, that each control group over this process allows it."""
    quotas = []
    for folder, version in cgroups("cpu"):
        # Without a quota, cgroups v2 says "max" and v1 says -1.
        with suppress(OSError, ValueError):
            quota, period = map(
                int, " ".join((folder / name).read_text() for name in QUOTA_FILES[version]).split()
            )
            quotas.append(ceil(quota / period))
    return [quota for quota in quotas if quota > 0]
