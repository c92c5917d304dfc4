"""How many threads a count gets."""

import os

import pytest

from lampline.count import cores
from lampline.runtime import budget

VERSION_1 = "3:cpu,cpuacct:/jobs/one\n2:memory:/jobs/one"
FOLDER = "cpu,cpuacct/jobs/one/cpu.cfs_"


@pytest.mark.parametrize(
    ("groups", "files", "threads"),
    [
        ("", {}, 8),
        ("0::/jobs/one", {"jobs/one/cpu.max": "max 100000"}, 8),
        ("0::/jobs/one", {"jobs/one/cpu.max": "max 100000", "jobs/cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        (VERSION_1, {FOLDER + "quota_us": "200000", FOLDER + "period_us": "100000"}, 2),
        (VERSION_1, {FOLDER + "quota_us": "-1", FOLDER + "period_us": "100000"}, 8),
    ],
)
def test_a_cpu_quota_bounds_the_threads(groups, files, threads, tmp_path, monkeypatch):
    for name, text in {"own": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(budget, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(budget, "CGROUP_ROOT", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8), raising=False)
    monkeypatch.setattr(cores, "_cpu_quotas", cores._cpu_quotas.__wrapped__)
    monkeypatch.setattr(cores, "cgroups", budget.cgroups.__wrapped__)
    assert [cores.thread_count(jobs) for jobs in (None, 1, 100)] == [threads, 1, threads]
