"""Drives WebKitGTK, which has Safari's engine, over plain WebDriver. It needs a display, such as Xvfb's."""

import json
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from support.firefox import eventually

DRIVER = shutil.which("WebKitWebDriver")
PATIENCE_SECONDS = 180

FIND = """const [selector, words] = arguments;
    const node = [...document.querySelectorAll(selector)]
        .filter(node => node.getClientRects().length)
        .find(node => (node.textContent + node.ariaLabel).includes(words));
    node?.scrollIntoView({ block: "nearest" });
    const box = node?.getBoundingClientRect();
    return box && { x: (box.left + box.right) >> 1, y: (box.top + box.bottom) >> 1 };"""


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""
        wishes = {"alwaysMatch": {"timeouts": {"script": PATIENCE_SECONDS * 1000}}}
        self._session = "/" + self.send("", capabilities=wishes)["sessionId"]
        self.send("/window/rect", width=1280, height=900)

    def send(self, path, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, f"/session{self._session}{path}", json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def close(self):
        self.send("", "DELETE")

    def visit(self, url):
        self.send("/url", url=url)

    def reload(self):
        self.send("/refresh")

    def evaluate(self, function, argument):
        """As Playwright's method of this name."""
        return self.send("/execute/sync", script=f"return ({function})(arguments[0])", args=[argument])

    def wait_for(self, selector, words=""):
        """The middle of the first such element, once it shows and its text or label has these words."""
        return eventually(
            lambda: self.send("/execute/sync", script=FIND, args=[selector, words]),
            f"{selector} with {words!r}",
        )

    def stroke(self, points):
        first, *rest = ({"type": "pointerMove", "duration": 0, **point} for point in points)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def draw(self, names):
        self.stroke([self.wait_for(f"#{name}") for name in names.split()])

    def click(self, selector, words=""):
        self.stroke([self.wait_for(selector, words)])


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    with subprocess.Popen([DRIVER, f"--port={port}"]) as process:
        try:
            eventually(lambda: _is_listening(port), "the driver")
            with closing(WebKit(port)) as browser:
                yield browser
        finally:
            process.terminate()
