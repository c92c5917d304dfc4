import pytest

from lampline import lightup, meander


@pytest.fixture(params=[lightup, meander], ids=["lightup", "meander"])
def kind(request):
    """Runs a test once for each puzzle."""
    return request.param
