"""Serves the static site as the plainest of file servers would."""

import json
import os
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

BUILT = Path(os.environ["LAMPLINE_SITE"]).resolve() if os.environ.get("LAMPLINE_SITE") else None
"""The folder that tools/build_site.py wrote. Without it, the site's tests are skipped."""

PATH = "/some/where/"


class FileServer:
    """It knows only the oldest media types, and puts the site below the root."""

    def __init__(self, folder):
        self.folder, self.sent, self.withheld = folder, [], ()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *peer: _Handler(self, *peer))
        self._server.handle_error = lambda *_: None  # A browser may hang up at any time.
        self.address = f"http://127.0.0.1:{self._server.server_port}{PATH}"
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *peer):
        self.site = site
        super().__init__(*peer, directory=site.folder)

    def translate_path(self, path):
        is_there = path.startswith(PATH) and not path.endswith(self.site.withheld)
        return super().translate_path("/" + path.removeprefix(PATH) if is_there else "/nothing")

    def guess_type(self, path):
        types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
        return types.get(Path(path).suffix, "application/octet-stream")

    def copyfile(self, source, target):
        self.site.sent.append(Path(source.name))
        super().copyfile(source, target)

    def log_message(self, *_):
        pass


def answers(page, questions):
    """Puts each (question, body) to the back end of an open page. A refusal is `{"error": message}`."""
    script = """async (questions) => {
        const { ask } = await import(document.querySelector("script").src);
        const replies = [];
        for (const [question, body] of JSON.parse(questions))
            replies.push(await ask(question, body).catch(({ message }) => ({ error: message })));
        return JSON.stringify(replies);
    }"""
    return json.loads(page.evaluate(script, json.dumps(questions)))
