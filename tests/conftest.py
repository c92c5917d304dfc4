import re

import pytest

from lampline import lightup, meander

KERNEL_TESTS = re.compile(
    r"tests/(kernel/|solve/"
    r"|\w+/test_(solving|frontier|explaining|catalogue|chains|hints|generating|dense)\.py)"
)


def pytest_collection_modifyitems(items):
    for item in items:
        if KERNEL_TESTS.match(item.nodeid):
            item.add_marker("kernel")


@pytest.fixture(params=[lightup, meander], ids=["lightup", "meander"])
def kind(request):
    """Runs a test once for each puzzle."""
    return request.param
