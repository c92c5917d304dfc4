"""How much memory this process uses, and how much more the machine can give it."""

from pathlib import Path

import psutil

HEADROOM = 0.1
"""The share of the machine's memory that is left to other programs."""

MOST_HEADROOM = 1 << 30
CONTROL_GROUP = Path("/sys/fs/cgroup")


def in_use() -> int:
    return psutil.Process().memory_info().rss


def spare() -> int:
    machine = psutil.virtual_memory()
    pools = [(machine.total, machine.available), *_container_pool()]
    return min(free - min(int(total * HEADROOM), MOST_HEADROOM) for total, free in pools)


def _container_pool() -> list[tuple[int, int]]:
    """Total and free bytes of the container, which psutil does not see and whose limit kills."""
    try:
        total = int((CONTROL_GROUP / "memory.max").read_text())
        usage = dict(line.split() for line in (CONTROL_GROUP / "memory.stat").read_text().splitlines())
        return [(total, total - int(usage["anon"]))]
    except (OSError, ValueError, KeyError):
        return []


def size_name(size: int) -> str:
    """Bytes as `--memory-limit` spells them: `200M`, `1.5G`."""
    power = min(max(size.bit_length() - 1, 0) // 10, 4)
    return f"{round(size / 1024**power, 1):g}{('B', 'K', 'M', 'G', 'T')[power]}"
