"""The parts of the site's build that need no toolchain. tests/web/browser/test_site.py tries its output."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def toolchain(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT / "tools")
    module = import_module("toolchain")
    monkeypatch.setattr(module, "WORK", tmp_path)
    return module


def failure_of_build(folder, path):
    command = [sys.executable, ROOT / "tools" / "build_site.py", folder]
    done = subprocess.run(command, env={"PATH": str(path)}, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


def test_missing_programs_are_named_with_the_way_to_get_them(tmp_path):
    message = failure_of_build(tmp_path / "site", path=tmp_path)
    assert "not on the PATH: em++, npm" in message and "micromamba create" in message
    assert not (tmp_path / "site").exists()


def test_another_emscripten_is_refused(tmp_path):
    for name in ("em++", "npm", "node", "python3.13"):
        (tmp_path / name).write_text("#!/bin/sh\necho 3.1.6\n")
        (tmp_path / name).chmod(0o755)
    assert "em++ is version 3.1.6" in failure_of_build(tmp_path / "site", path=tmp_path)


def test_another_sites_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "another site's index.html" in failure_of_build(tmp_path, path=tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_download_that_differs_from_its_pin_is_refused_and_not_kept(toolchain, tmp_path):
    (tmp_path / f"pyodide-{toolchain.PYODIDE.version}.archive").write_bytes(b"something else")
    with pytest.raises(toolchain.BuildError, match=toolchain.PYODIDE.sha256):
        toolchain.PYODIDE.unpacked()
    assert list(tmp_path.iterdir()) == []


def test_the_site_has_the_versions_that_are_tested_everywhere_else(toolchain):
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    for download in (toolchain.NANOBIND, toolchain.SAT, toolchain.SIX):
        assert download.version == pins[download.name]
    environment = (ROOT / "tools" / "site" / "environment.yml").read_text()
    assert f"emscripten={toolchain.EMSCRIPTEN}, python={toolchain.PYTHON}" in environment
