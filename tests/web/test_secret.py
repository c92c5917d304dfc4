"""Only someone who has the printed address gets anything of the user's."""

from pathlib import Path
from urllib.request import url2pathname

import pytest

from lampline.web.secret import Admission, secret_for, stored_key
from support.web import Server

ROUTES = [
    ("GET", "/api/saves"),
    ("PUT", "/api/saves/draft"),
    ("DELETE", "/api/saves/draft"),
    ("POST", "/api/start"),
    ("POST", "/api/ask/solve"),
]


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_nothing_is_read_changed_or_answered_without_the_secret(server, method, path):
    save = {"stamp": "a:1", "title": "Private"}
    server.request("PUT", "/api/saves/draft", save)
    for shown in ("", "Bearer ", "Bearer é", f"Bearer {server.secret[:-1]}"):
        response = server.request(method, path, {"stamp": "a:2"}, Authorization=shown)
        assert response.status == 401
        assert "address that lampline web printed" in response.json["error"]
    assert server.request("GET", "/api/saves").json["saves"] == {"draft": save}


@pytest.mark.parametrize("path", ["/", "/api/saves"])
def test_no_reply_holds_the_secret_or_a_cookie(server, path):
    response = server.request("GET", path)
    assert response.status == 200
    assert "Set-Cookie" not in response.headers
    assert server.secret not in f"{response.headers}{response.body}"


def test_the_key_lasts_and_is_closed_to_other_users(tmp_path):
    tmp_path.chmod(0o755)
    key = stored_key(tmp_path)
    assert [path.stat().st_mode & 0o777 for path in (tmp_path, *tmp_path.iterdir())] == [0o700, 0o600]
    assert stored_key(tmp_path) == key != stored_key(tmp_path / "another user")
    assert secret_for(key, 5267) != secret_for(key, 8000)


def test_an_emptied_file_is_no_key(tmp_path):
    (tmp_path / "secret").touch()
    assert len(stored_key(tmp_path)) == 32


def test_it_serves_where_no_key_can_be_kept(tmp_path):
    (config := tmp_path / "a file").touch()
    with Server(tmp_path, config=config) as server:
        assert "the address will change" in server.process.stderr.readline()
        assert server.request("GET", "/api/saves").status == 200
        assert server.request("GET", "/api/saves", Authorization="").status == 401


def test_the_browsers_command_line_names_only_a_private_file(tmp_path):
    with Server(tmp_path, opens_browser=True) as server:
        arguments = server.browser_arguments()
        page = Path(url2pathname(arguments.removeprefix("file://")))
        assert server.secret not in arguments + page.read_text()
        assert page.parent.stat().st_mode & 0o077 == 0
        server.request("GET", "/")
    assert not page.parent.exists()


def test_a_ticket_is_good_once():
    admission = Admission("secret")
    assert [admission.spend_ticket(shown) for shown in ("", admission.ticket, admission.ticket)] == [
        False,
        True,
        False,
    ]
