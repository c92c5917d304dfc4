"""Packs the web page, and the contents of a book for it to show, into one HTML file."""

import gzip
import html
import json
import posixpath
import re
from base64 import b64encode
from pathlib import Path

STATIC = Path(__file__).parents[1] / "web" / "static"
START, CONTENTS, LOADER = (f"backends/book/{name}.js" for name in ("start", "contents", "loader"))
SUBSTITUTES = {"backends/server.js": "backends/book.js"}

POLICY = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:"
NO_SCRIPT = "These puzzles need JavaScript. If this is a preview, save the file and open it in a web browser."

_IMPORT = re.compile(r'^(import |(?:import|export|\})[^"\n]* from )"(\.[^"]+)";$', re.MULTILINE)


def one_file(title: str, contents: str) -> bytes:
    """`contents` is a module. It is compressed with the others, so no text in it can be taken for markup."""
    modules = {CONTENTS: contents}
    _add_module(START, modules)
    packed = b64encode(gzip.compress(json.dumps(modules).encode(), mtime=0)).decode()
    scripts = f'<script id="modules" type="text/plain">{packed}</script>\n<script>{_text(LOADER)}</script>'
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><title>{html.escape(title)}</title>'
    )
    page = re.sub(r'<link rel="stylesheet" href="static/(.+?)">', _style, _text("index.html"))
    page = re.sub(r'"static/(\w+\.svg)"', _image, page)
    page = re.sub(r'<script type="module".*?</script>', "", page)
    page = re.sub(
        r"<noscript>.*?</noscript>", f'<noscript><p class="notice">{NO_SCRIPT}</p></noscript>', page
    )
    page = page.replace("</body>", f"{scripts}\n</body>").replace("<title>Lampline</title>", head)
    return page.encode(errors="replace")


def _text(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _style(link: re.Match[str]) -> str:
    return f"<style>{_text(link[1])}</style>"


def _image(address: re.Match[str]) -> str:
    return f'"data:image/svg+xml;base64,{b64encode(_text(address[1]).encode()).decode()}"'


def _add_module(name: str, modules: dict[str, str]) -> None:
    """With all that it imports. A module in a data URL has no folder, so an import map names each."""

    def mapped(statement: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        _add_module(path := SUBSTITUTES.get(path, path), modules)
        return f'{statement[1]}"{path}";'

    if name not in modules:
        modules[name] = ""
        modules[name] = _IMPORT.sub(mapped, _text(name))
