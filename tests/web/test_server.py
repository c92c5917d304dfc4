"""The server from outside: what it serves, what it refuses, and how it starts and stops."""

import re
import socket
from base64 import b64encode
from contextlib import suppress
from time import sleep

import psutil
import pytest

from lampline import meander
from lampline.web.guards import MOST_REQUEST_BYTES
from support.command import lampline
from support.web import Server

ENDLESS = {"puzzle": meander.Puzzle.blank(17, 17).record()}
"""Counting it takes far longer than any test."""

TWO_SOLUTIONS = {"kind": "lightup", "grid": ["..", ".."]}


def eventually(find):
    for _ in range(600):
        if found := find():
            return found
        sleep(0.05)
    pytest.fail("it never happened")


def cpu_times(server):
    with suppress(psutil.NoSuchProcess):
        return {process: process.cpu_times().user for process in server.descendants()}
    return {}


def start_endless_count(server):
    """Gives the connection, and the worker that is counting."""
    server.ask("solve", puzzle=TWO_SOLUTIONS)
    before = cpu_times(server)
    connection = server.send("POST", "/api/ask/count", ENDLESS)
    busy = eventually(lambda: [p for p, time in cpu_times(server).items() if time > before.get(p, 0) + 0.15])
    return connection, busy[0]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_the_page_comes_with_a_strict_policy_and_only_its_own_files(server):
    page = server.request("GET", "/")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    for path in re.findall(r'(?:src|href)="([^"]*)"', page.body.decode()):
        assert server.request("GET", f"/{path}").status == 200


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {entry.laddr.ip for entry in sockets if entry.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1@other.example", ""])
def test_a_foreign_host_is_refused(server, host):
    assert server.request("GET", "/api/saves", Host=host).status == 403


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(server, origin):
    assert server.request("PUT", "/api/saves/a", {"stamp": "a:1"}, Origin=origin).status == 403
    assert list(server.saves.iterdir()) == []


def test_its_own_origin_is_served_under_either_name(server):
    host = f"localhost:{server.port}"
    assert server.request("POST", "/api/start", Host=host, Origin=f"http://{host}").status == 200


def test_a_request_past_the_cap_is_refused(server):
    assert server.request("POST", "/api/ask/read", b" " * (MOST_REQUEST_BYTES + 1)).status == 413


@pytest.mark.parametrize(
    "body", [b"", b"[", b"[]", b"{}", b'{"puzzle": 1}', b'{"puzzle": {"kind": "lightup", "grid": [".5."]}}']
)
def test_a_malformed_question_gets_an_error(server, body):
    response = server.request("POST", "/api/ask/solve", body)
    assert response.status == 400
    assert response.json["error"]


def test_a_board_too_large_for_the_page_is_refused(server):
    response = server.ask("read", data=b64encode(b"https://puzz.link/p?akari/300/300/").decode())
    assert "use the command line" in response.json["error"]


def test_a_hard_board_blocks_nothing_and_ends_with_its_request(server):
    connection, worker = start_endless_count(server)
    assert server.ask("solve", puzzle=TWO_SOLUTIONS).json["status"] == "multiple"
    connection.close()
    eventually(lambda: has_ended(worker))


def test_a_killed_worker_is_reported_and_replaced(server):
    connection, worker = start_endless_count(server)
    worker.kill()
    assert b"was killed" in connection.getresponse().read()
    assert server.ask("count", puzzle=TWO_SOLUTIONS).json == {"count": "2"}


@pytest.mark.parametrize(("option", "value"), [("time", "0.3"), ("memory", "1M")])
def test_a_limit_is_named(tmp_path, option, value):
    with Server(tmp_path, f"--{option}-limit", value) as server:
        assert f"{option} limit of {value}" in server.ask("count", **ENDLESS).json["error"]


def test_a_worker_that_misses_its_limit_is_killed(tmp_path):
    with Server(tmp_path, "--time-limit", "0.1") as server:
        server.request("GET", "/")
        workers = server.descendants()
        for worker in workers:
            worker.suspend()
        assert "time limit of 0.1 s" in server.ask("count", puzzle=TWO_SOLUTIONS).json["error"]
        eventually(lambda: any(map(has_ended, workers)))


def test_the_commands_puzzle_opens_once_and_ctrl_c_ends_all_work(tmp_path):
    with Server(tmp_path, "0 6 0 0") as server:
        (entry,) = server.request("POST", "/api/start").json["opening"]["entries"]
        assert entry["puzzle"]["grid"] == [[0, 6], [0, 0]]
        assert server.request("POST", "/api/start").json["opening"] is None
        connection, _ = start_endless_count(server)
        processes = server.descendants()
        assert server.stop() == 130
        eventually(lambda: all(map(has_ended, processes)))
        connection.close()


def test_a_port_in_use_is_bad_input():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = lampline("web", "--no-browser", "--port", taken.getsockname()[1])
    assert run.status == 2
    assert "is in use" in run.err


@pytest.mark.parametrize(("puzzle", "cause"), [("-", "standard input"), ("#5*", "r1c2")])
def test_a_bad_puzzle_stops_the_start(puzzle, cause):
    run = lampline("web", "--no-browser", puzzle)
    assert run.status == 2
    assert cause in run.err


def test_no_two_elements_share_an_id(server):
    """Only the first would get its handler, and the other would be a dead button."""
    ids = re.findall(r' id="([^"]*)"', server.request("GET", "/").body.decode())
    assert len(ids) == len(set(ids)) > 0
