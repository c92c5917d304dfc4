"""Writes the whole web app as static files, for any plain file server. See docs/site.md."""

import argparse
import gzip
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from toolchain import (
    ESBUILD,
    FILETYPE,
    NANOBIND,
    PYODIDE,
    ROOT,
    SAT,
    SIX,
    WORK,
    BuildError,
    check_programs,
    python_path,
    run,
)
from wasm_kernel import kernel_library

PARTS, PACKAGE = ROOT / "tools" / "site", ROOT / "src" / "lampline"
RELEASES = "release-" + "[0-9a-f]" * 12

STARTERS = WORK / "starters.js"
SCRIPT = "backends/site/page.js"
"""All of the page's modules. It lies beside worker.js, which it finds by its own address."""

UNUSED = (
    "_pyrepl", "argparse.py", "bdb.py", "configparser.py", "doctest.py", "ftplib.py", "http", "imaplib.py",
    "mailbox.py", "optparse.py", "pdb.py", "pickletools.py", "poplib.py", "pydoc.py", "smtplib.py",
    "tarfile.py", "unittest", "wsgiref", "xmlrpc", "zoneinfo",
)  # fmt: skip
"""The larger parts of the standard library that nothing here will ever import."""

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' blob:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


def build(folder: Path) -> None:
    _check_folder(folder)
    check_programs()
    release = _emptied(WORK / "release")
    pyodide, nanobind, sat = PYODIDE.unpacked(), NANOBIND.unpacked(), SAT.unpacked()
    shutil.copytree(SIX.unpacked(), sat, dirs_exist_ok=True)
    filetype = FILETYPE.unpacked()
    _add_licences(release, nanobind, sat, filetype)
    print("Compiling the kernel, which takes some minutes the first time", file=sys.stderr)
    kernel = kernel_library(pyodide, nanobind / "nanobind")
    _add_engine(_emptied(release / "engine"), pyodide, sat, filetype, kernel)
    _add_page(release / "static")
    publish(release, folder)


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is not a folder")
    if (folder / "index.html").exists() and not any(folder.glob(RELEASES)):
        raise BuildError(f"{folder} holds another site's index.html; give a folder of its own")


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _files(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _replaced(text: str, old: str, new: str) -> str:
    if old not in text:
        raise BuildError(f"the page no longer has {old!r}, which the build replaces")
    return text.replace(old, new, 1)


def _add_page(static: Path) -> None:
    """With one script and one style sheet, as a round trip for each module would hold up the first puzzle."""
    source = shutil.copytree(PACKAGE / "web" / "static", _emptied(WORK / "page"), dirs_exist_ok=True)
    api, entry = source / "api.js", source / "entry.js"
    api.write_text(_replaced(api.read_text("utf-8"), "backends/server.js", "backends/site.js"), "utf-8")
    entry.write_text('import "./main.js";\nexport { ask, request } from "./api.js";\n')
    shutil.copy(STARTERS, source / "backends" / "book" / "contents.js")
    options = "--bundle", "--format=esm", "--minify", f"--outfile={static / SCRIPT}"
    run("node", ESBUILD.unpacked() / "bin" / "esbuild", entry, *options)
    for name in ("icon.svg", "backends/site/worker.js"):
        shutil.copy(source / name, static / name)
    html, link = (source / "index.html").read_text("utf-8"), r'\s*<link rel="stylesheet" href="static/(.+?)">'
    (static / "page.css").write_bytes(
        b"".join((source / name).read_bytes() for name in re.findall(link, html))
    )
    html = _replaced(
        re.sub(link, "", html), "<script", '<link rel="stylesheet" href="static/page.css">\n    <script'
    )
    (static / "index.html").write_text(_replaced(html, "main.js", SCRIPT), "utf-8")


def _add_engine(engine: Path, pyodide: Path, sat: Path, filetype: Path, kernel: Path) -> None:
    stage = _emptied(WORK / "stage")
    unwanted = shutil.ignore_patterns("__pycache__", "cli", "vision", "*.so", "*.pyd", "*.pyi")
    package = shutil.copytree(PACKAGE, stage / "lampline" / "lampline", ignore=unwanted)
    shutil.copy(kernel, package / "_kernel")
    shutil.copy(PARTS / "kernel_modules.py", package / "_kernel" / "__init__.py")
    shutil.copytree(filetype / "filetype", stage / "lampline" / "filetype")
    shutil.copytree(sat, stage / "sat", ignore=shutil.ignore_patterns("*.dist-info", "*.data", "allies"))
    with ZipFile(pyodide / "python_stdlib.zip") as archive:
        used = [name for name in archive.namelist() if name.partition("/")[0] not in UNUSED]
        archive.extractall(stage / "python_stdlib", used)
    run("node", PARTS / "precompile.js", pyodide, stage)
    (stage / "starters.js").replace(STARTERS)
    (stage / "lessons").replace(engine / "lessons")
    for part in stage.iterdir():
        _zip(part, engine / f"{part.name}.zip")
    # Not every file server knows that .mjs is JavaScript.
    shutil.copy(pyodide / "pyodide.mjs", engine / "pyodide.js")
    for name in ("pyodide.asm.js", "pyodide.asm.wasm"):
        shutil.copy(pyodide / name, engine)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    (engine / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))


def _zip(folder: Path, target: Path) -> None:
    """With no dates, so that the same sources make the same release."""
    with ZipFile(target, "w") as archive:
        for name, content in _files(folder).items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


def _add_licences(release: Path, nanobind: Path, sat: Path, filetype: Path) -> None:
    emscripten = Path(run("em-config", "EMSCRIPTEN_ROOT").strip())
    robin_map = nanobind / "nanobind/ext/robin_map/include/tsl/robin_map.h"
    files = {
        "Lampline": ROOT / "LICENSE",
        f"Pyodide {PYODIDE.version}, whose source is at https://github.com/pyodide/pyodide": PARTS
        / "MPL-2.0.txt",
        "Python": python_path("stdlib") / "LICENSE.txt",
        "Emscripten": emscripten / "LICENSE",
        "musl": emscripten / "system/lib/libc/musl/COPYRIGHT",
        "libc++, libc++abi, libunwind and compiler-rt": emscripten / "system/lib/libcxx/LICENSE.TXT",
        f"python-sat {SAT.version}": next(sat.glob("python_sat-*/licenses/LICENSE.txt")),
        f"six {SIX.version}": next(sat.glob("six-*/LICENSE")),
        f"filetype {FILETYPE.version}": next(filetype.glob("*.dist-info/LICENSE")),
        f"nanobind {NANOBIND.version}": next(nanobind.glob("*.dist-info/licenses/LICENSE")),
    }
    texts = {name: file.read_text("utf-8") for name, file in files.items()}
    texts["robin-map"] = robin_map.read_text("utf-8").partition("#ifndef")[0]
    sections = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in texts.items())
    (release / "licences.txt").write_text("\n\n".join(sections), "utf-8")


def publish(release: Path, folder: Path) -> None:
    """The page is written after the files that it names, so a folder that is being served is never broken."""
    files, worker = _files(release), (PARTS / "service-worker.js").read_text("utf-8")
    name = f"release-{hashlib.sha256(repr((files, worker)).encode()).hexdigest()[:12]}"
    shutil.copytree(release, folder / name, dirs_exist_ok=True)
    worker = _replaced(worker, 'RELEASE = ""', f'RELEASE = "{name}"')
    worker = _replaced(worker, '[""]', json.dumps([f"{name}/{file}" for file in files]))
    page = _page(files["static/index.html"].decode(), name)
    top = {file: (PARTS / file).read_bytes() for file in ("icon.png", "manifest.json")}
    for file, content in (top | {"index.html": page.encode(), "service-worker.js": worker.encode()}).items():
        (draft := folder / f".{file}.draft").write_bytes(content)
        draft.replace(folder / file)
    for older in set(folder.glob(RELEASES)) - {folder / name}:
        shutil.rmtree(older)


def _page(html: str, release: str) -> str:
    head = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon.png">
    <link rel="license" href="{release}/licences.txt">
    <title>"""
    return _replaced(re.sub(r'="/?static/', f'="{release}/static/', html), "<title>", head)


def compressed_size(folder: Path) -> int:
    files = [*folder.glob(f"{RELEASES}/**/*.*"), folder / "index.html", folder / "service-worker.js"]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="made if need be; an earlier site in it is replaced")
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"Wrote the site to {folder}: {compressed_size(folder) / 1e6:.1f} MB compressed", file=sys.stderr)


if __name__ == "__main__":
    main()
