import pytest

from support.web import Server

pytest.importorskip("uvicorn", reason="the web extra is not installed")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("saves")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A running server with no saves."""
    # Writes take turns, so this refused one ends after any that the last test left under way.
    assert shared_server.request("PUT", "/api/saves/unstamped", {}).status == 400
    for save in shared_server.saves.glob("*.json"):
        save.unlink()
    return shared_server
