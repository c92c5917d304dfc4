import sys

import pytest

from lampline import lightup, meander


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="End with status 1 if any test was skipped.")


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are marked for the other family of systems."""
    other = "posix" if sys.platform == "win32" else "windows"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


class Clock:
    """Time that passes only when a test moves `now`, and by `tick` seconds at each look."""

    START = 1e9
    """Far ahead of the real clock, so a child process, which reads that one, never reaches a deadline."""

    def __init__(self):
        self.now, self.tick = self.START, 0

    def __call__(self):
        self.now += self.tick
        return self.now


@pytest.fixture
def clock(monkeypatch):
    """The clock of time limits and checkpoints, so that no result depends on the machine's speed."""
    fake = Clock()
    for module in ("budget", "checkpoint"):
        monkeypatch.setattr(f"lampline.runtime.{module}.monotonic", fake)
    return fake


@pytest.fixture(params=[lightup, meander], ids=["lightup", "meander"])
def kind(request):
    """Runs a test once for each puzzle."""
    return request.param
