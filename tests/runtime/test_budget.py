import os
from types import SimpleNamespace

import psutil
import pytest

from lampline import LimitError, lightup, meander
from lampline.runtime import budget
from lampline.runtime.child import in_child

MEGABYTE = 1 << 20


@pytest.fixture
def cgroups(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(budget, "CGROUP_ROOT", tmp_path)
    monkeypatch.setattr(budget, "cgroups", budget.cgroups.__wrapped__)
    return tmp_path


@pytest.mark.parametrize(
    ("own", "limit", "usage"),
    [
        ("0::/", "memory.max", "anon"),
        ("0::/pod/job", "pod/job/memory.max", "anon"),
        ("0::/pod/job", "pod/memory.max", "anon"),
        ("5:cpu,cpuacct:/\n4:memory:/job\n0::/", "memory/job/memory.limit_in_bytes", "total_rss"),
        ("4:memory:/docker/name-on-the-host", "memory/memory.limit_in_bytes", "total_rss"),
    ],
)
def test_the_limit_of_a_container_is_seen_and_its_tmpfs_counted(cgroups, own, limit, usage):
    path = cgroups / limit
    path.parent.mkdir(parents=True, exist_ok=True)
    (cgroups / "own").write_text(own)
    (cgroups / "memory.max").write_text("max\n")
    path.write_text(f"{100 * MEGABYTE}\n")
    tmpfs = "shmem" if usage == "anon" else "total_shmem"
    statistics = f"file {50 * MEGABYTE}\n{usage} {10 * MEGABYTE}\n{tmpfs} {20 * MEGABYTE}\n"
    path.with_name("memory.stat").write_text(statistics)
    assert budget.Budget().room().size == 60 * MEGABYTE
    with pytest.raises(LimitError, match="more memory than this machine has free"):
        budget.Budget().reserve(61 * MEGABYTE)


@pytest.fixture
def laptop(cgroups, monkeypatch):
    """A machine of 16G with 900M available, whose memory is looked at on every check."""
    machine = SimpleNamespace(total=16_384 * MEGABYTE, available=900 * MEGABYTE)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: machine)
    monkeypatch.setattr(budget, "CHECK_SECONDS", -1)
    return machine


def test_small_work_runs_when_memory_is_busy(laptop):
    assert lightup.solve(next(lightup.generate(size=14, seed=1)).puzzle).status == "unique"
    assert meander.count(meander.Puzzle.blank(10, 10)) == 249555807519163873078
    assert in_child(os.getpid, budget.Budget()) != os.getpid()
    budget.Budget().reserve(400 * MEGABYTE)
    with pytest.raises(LimitError, match="this machine"):
        budget.Budget().reserve(500 * MEGABYTE)


@pytest.mark.parametrize("grows_in_a_child", [False, True])
def test_work_is_judged_by_its_own_growth(laptop, monkeypatch, grows_in_a_child):
    process = SimpleNamespace(rss=5000 * MEGABYTE)
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: process)
    work = budget.Budget()
    work.check()
    laptop.available = 300 * MEGABYTE
    work.check()
    if grows_in_a_child:
        work.child_bytes = 500 * MEGABYTE
    else:
        process.rss += 500 * MEGABYTE
    with pytest.raises(LimitError, match="this machine"):
        work.check()


@pytest.mark.parametrize(("gigabytes", "cause"), [(1, "the memory limit"), (20, "machine")])
def test_the_tighter_of_the_limit_and_the_machine_is_blamed(laptop, gigabytes, cause):
    laptop.available = 8000 * MEGABYTE
    with pytest.raises(LimitError, match=cause):
        meander.count(meander.Puzzle.blank(24, 24), memory_limit=gigabytes << 30)
    with pytest.raises(LimitError, match=cause):
        budget.Budget(memory_limit=gigabytes << 30).reserve(30 << 30)


def test_a_slow_look_at_the_memory_is_not_repeated_at_once(clock, monkeypatch):
    looks, look = [], budget.memory

    def slowly():
        clock.now += 1
        looks.append(look())
        return looks[-1]

    monkeypatch.setattr(budget, "memory", slowly)
    work = budget.Budget()
    clock.now += 1
    for _ in range(3):
        work.check()
    assert len(looks) == 1


def test_a_shared_budget_ends_those_made_within_it(clock):
    with budget.Budget(time_limit=5).shared():
        inner = budget.Budget()
    later = budget.Budget()
    clock.now += 6
    later.check()
    with pytest.raises(LimitError, match="limit of 5 s"):
        inner.check()
