import pytest

from lampline import lightup, meander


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
