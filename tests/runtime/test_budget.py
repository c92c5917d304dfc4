import pytest

from lampline import LimitError
from lampline.runtime import budget

MEGABYTE = 1 << 20


@pytest.fixture
def cgroups(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(budget, "CGROUP_ROOT", tmp_path)
    monkeypatch.setattr(budget, "_cgroup_files", budget._cgroup_files.__wrapped__)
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
def test_the_limit_of_a_container_is_seen(cgroups, own, limit, usage):
    path = cgroups / limit
    path.parent.mkdir(parents=True, exist_ok=True)
    (cgroups / "own").write_text(own)
    (cgroups / "memory.max").write_text("max\n")
    path.write_text(f"{100 * MEGABYTE}\n")
    path.with_name("memory.stat").write_text(f"file 1\n{usage} {30 * MEGABYTE}\n")
    assert budget.Budget().bytes_left() == 60 * MEGABYTE
    with pytest.raises(LimitError, match="more memory than this machine has free"):
        budget.Budget().reserve(61 * MEGABYTE)


def test_a_shared_budget_ends_those_made_within_it(monkeypatch):
    with budget.Budget(time_limit=5).shared():
        inner = budget.Budget()
    later, now = budget.Budget(), budget.monotonic()
    monkeypatch.setattr(budget, "monotonic", lambda: now + 6)
    later.check()
    with pytest.raises(LimitError, match="limit of 5 s"):
        inner.check()
