import os
import signal
import threading
import time
from functools import partial

import psutil
import pytest

from lampline import LimitError
from lampline.runtime.budget import Budget
from lampline.runtime.child import in_child

ENDLESS = partial(time.sleep, 3600)


@pytest.fixture(autouse=True)
def no_child_is_left():
    before = psutil.Process().children()
    yield
    assert set(psutil.Process().children()) <= set(before)


def test_a_value_or_an_error_comes_back():
    assert in_child(os.getpid, Budget()) != os.getpid()
    with pytest.raises(ValueError, match="twelve"):
        in_child(partial(int, "twelve"), Budget())


def test_the_time_limit_ends_the_work():
    with pytest.raises(LimitError, match="time limit"):
        in_child(ENDLESS, Budget(0.2))


def test_the_memory_of_both_processes_counts():
    hog = partial(exec, "import time; kept = b'x' * 60_000_000; time.sleep(3600)")
    with pytest.raises(LimitError, match="memory limit"):
        in_child(hog, Budget(60, psutil.Process().memory_info().rss + 40_000_000))


def test_ctrl_c_ends_the_work():
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        in_child(ENDLESS, Budget(60))
    signal.signal(signal.SIGINT, earlier)


def test_a_death_is_reported():
    with pytest.raises(LimitError, match="died"):
        in_child(partial(os._exit, 9), Budget())
