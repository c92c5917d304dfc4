import re

import pytest

from lampline import lightup, meander

KERNEL_TESTS = re.compile(r"test_(any_input|search|solving|frontier|dense|symmetric)\.py")


def pytest_collection_modifyitems(items):
    for item in items:
        if KERNEL_TESTS.fullmatch(item.path.name):
            item.add_marker("kernel")


@pytest.fixture(params=[lightup, meander], ids=["lightup", "meander"])
def kind(request):
    """Runs a test once for each puzzle."""
    return request.param
