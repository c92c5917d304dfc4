"""Jobs that lean on the system, tested with nothing that one of the platforms lacks."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection

from support.command import interrupt, lampline, started


def test_a_book_and_a_picture_are_made_under_names_outside_ascii(tmp_path):
    puzzles, book, picture = (tmp_path / name for name in ("Rätsel 一.jsonl", "Büchlein.pdf", "図.png"))
    puzzles.write_text('{"id": "Żółć", "grid": ["...", ".4.", "..."]}\n', "utf-8")
    assert lampline("lightup", "solve", puzzles, "--json").records[0]["id"] == "Żółć"
    assert lampline("book", puzzles, "-o", book, "--language", "de").status == 0
    assert lampline("lightup", "draw", puzzles, "--solve", "-o", picture).status == 0
    assert (book.read_bytes()[:4], picture.read_bytes()[1:4]) == (b"%PDF", b"PNG")


def test_the_local_app_answers_saves_and_ends_on_ctrl_c(tmp_path, monkeypatch):
    for home in "APPDATA", "HOME", "XDG_CONFIG_HOME":
        monkeypatch.setenv(home, str(tmp_path))
    with started("web", "--no-browser", "--port", 0) as process:
        port, secret = re.search(r":(\d+)/#secret=(\w+)", process.stdout.readline()).groups()

        def send(method, path, body=None):
            with closing(HTTPConnection("127.0.0.1", int(port), timeout=60)) as connection:
                connection.request(
                    method, path, body and json.dumps(body), {"Authorization": f"Bearer {secret}"}
                )
                response = connection.getresponse()
                assert response.status == 200, response.read()
                return response.read()

        assert b"<title>" in send("GET", "/")
        reply = send("POST", "/api/ask/solve", {"puzzle": {"kind": "lightup", "grid": [".2."]}})
        assert json.loads(reply)["solution"] == ["*2*"]
        send("PUT", "/api/saves/board", {"stamp": "tab:1"})
        assert [path.name for path in tmp_path.rglob("*.json")] == ["board.json"]
        interrupt(process)
        assert (process.wait(), process.stderr.read()) == (130, "")
