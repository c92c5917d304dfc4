"""Drives the system's Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE_SECONDS = 60

QUIET = {
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.shell.checkDefaultBrowser": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE_SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def switch_to(self, tab=None):
        """Without a tab, to a new one."""
        self.tab = tab or self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.activate", context=self.tab)

    def resize(self, width, height):
        self.send(
            "browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": height}
        )

    def value(self, script, tab=None):
        expression, target = f"JSON.stringify(({script}) ?? null)", {"context": tab or self.tab}
        outcome = self.send("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def wait_for(self, selector, words=""):
        """The middle of the first such element that has these words or this label, scrolled into view."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter(node => node.checkVisibility())
            .filter(node => (node.textContent + node.ariaLabel).includes({json.dumps(words)}))
            .slice(0, 1)
            .map(node => (node.scrollIntoView({{ block: "nearest" }}), node.getBoundingClientRect()))
            .map(box => ({{ x: (box.left + box.right) >> 1, y: (box.top + box.bottom) >> 1 }}))[0]"""
        return eventually(lambda: self.value(script), f"{selector} with {words!r}")

    def stroke(self, points, pointer="mouse"):
        first, *rest = ({"type": "pointerMove", **point} for point in points)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        source = {
            "type": "pointer",
            "id": pointer,
            "parameters": {"pointerType": pointer},
            "actions": actions,
        }
        self.send("input.performActions", context=self.tab, actions=[source])

    def draw(self, names, pointer="mouse"):
        self.stroke([self.wait_for(f"#{name}") for name in names.split()], pointer)

    def press(self, *labels):
        for label in labels:
            self.stroke([self.wait_for("dialog[open] button, body:not(:has(dialog[open])) button", label)])


def eventually(find, wanted):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"never found {wanted}"
        time.sleep(0.1)
    return found


@contextmanager
def firefox(profile, downloads):
    from websockets.sync.client import connect

    settings = QUIET | {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines))
    log = profile / "log"
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            address = eventually(
                lambda: re.search(r"ws://127\.0\.0\.1:\d+(?=\s)", log.read_text()), "its port"
            )
            with connect(f"{address[0]}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
