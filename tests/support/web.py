"""Runs `lampline web`, and opens its page in Chromium."""

import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from support.command import COMMAND

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
HEADLESS_SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
"""Chromium without its windows and tabs, on which the tests take a third less time."""

QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


_CONFIG = TemporaryDirectory()
"""In place of the user's own folder, so that every server of a run has one key."""


def _environment(config):
    """Puts the app's folder below `config`, on any system."""
    names = {"darwin": "HOME", "win32": "APPDATA"}
    return os.environ | {names.get(sys.platform, "XDG_CONFIG_HOME"): str(config)}


class Server:
    """`address` is as printed, with the secret. `root` is without."""

    def __init__(self, saves, *arguments, port=0, config=_CONFIG.name, opens_browser=False):
        """The browser that it may open is `echo`, which adds its arguments to the output."""
        arguments += () if opens_browser else ("--no-browser",)
        self.saves = saves
        self.process = subprocess.Popen(
            [*COMMAND, "web", "--port", str(port), "--saves", str(saves), *arguments],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            env=_environment(config) | {"BROWSER": "echo"},
            # A shell's background job ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )  # fmt: skip
        announced = re.search(r"(http://127.0.0.1:(\d+)/)#secret=(\w+)", self.process.stdout.readline())
        assert announced, self.process.stderr.read()
        self.address, self.root = announced[0], announced[1]
        self.port, self.secret = int(announced[2]), announced[3]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    def browser_arguments(self):
        self.process.stdout.readline()  # It says where boards are saved.
        return self.process.stdout.readline().strip()

    def stop(self):
        """Press Ctrl-C, and give the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            _, errors = self.process.communicate(timeout=30)
        finally:
            self.process.kill()
        assert not errors, errors
        return self.process.returncode

    def send(self, method, path, body=None, **headers):
        """Send a request, and give the connection that its response will come on."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Authorization": f"Bearer {self.secret}"} | headers
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
        return connection

    def request(self, *arguments, **headers):
        connection = self.send(*arguments, **headers)
        response = connection.getresponse()
        try:
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()

    def ask(self, question, **fields):
        return self.request("POST", f"/api/ask/{question}", fields)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def browsers():
    """Gives a function from a program to its browser, which is started when it is first asked for."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield cache(lambda program: playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS))


@contextmanager
def chromium():
    with browsers() as browser_of:
        yield browser_of(CHROMIUM)
