"""The programs and the pinned downloads from which the site is built."""

import hashlib
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "site-work"

EMSCRIPTEN, PYTHON, PLATFORM = "4.0.9", "3.13", "pyemscripten_2025_0_wasm32"
"""Pyodide loads only modules that were compiled as it was."""

ADVICE = """All of the toolchain is on conda-forge:
    micromamba create -y -f tools/site/environment.yml
    micromamba run -n lampline-site python tools/build_site.py FOLDER"""


class BuildError(Exception):
    """Has a message for the person who is building."""


def run(*command: str | Path) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BuildError(f"{command[0]} failed:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout


def check_programs() -> None:
    if missing := [name for name in ("em++", "npm", "node", f"python{PYTHON}") if not shutil.which(name)]:
        raise BuildError(f"not on the PATH: {', '.join(missing)}. {ADVICE}")
    version = re.split(r"[-\s]", run("em++", "-dumpversion"))[0]
    if version != EMSCRIPTEN:
        raise BuildError(f"em++ is version {version}, and Pyodide needs {EMSCRIPTEN}. {ADVICE}")


def python_path(name: str) -> Path:
    """A folder of the CPython that has Pyodide's version, by its name in `sysconfig`."""
    return Path(
        run(f"python{PYTHON}", "-c", f"import sysconfig; print(sysconfig.get_path({name!r}))").strip()
    )


class Download(NamedTuple):
    name: str
    version: str
    sha256: str
    registry: str = "pypi"

    def unpacked(self) -> Path:
        """The archive is fetched once, and checked at every use."""
        archive, folder = WORK / f"{self.name}-{self.version}.archive", WORK / self.name
        if not archive.exists():
            self._fetch(archive)
        if (found := hashlib.sha256(archive.read_bytes()).hexdigest()) != self.sha256:
            archive.unlink()
            raise BuildError(f"{self.name} {self.version} has the SHA-256 {found}, not {self.sha256}")
        shutil.rmtree(folder, ignore_errors=True)
        if self.registry == "pypi":
            shutil.unpack_archive(archive, folder, "zip")
            return folder
        shutil.unpack_archive(archive, folder, "gztar", filter="data")
        return folder / "package"

    def _fetch(self, archive: Path) -> None:
        WORK.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=WORK) as folder:
            if self.registry == "npm":
                run("npm", "pack", "--pack-destination", folder, f"{self.name}@{self.version}")
            else:
                wheel = "--only-binary", ":all:", "--platform", PLATFORM, f"{self.name}=={self.version}"
                run(f"python{PYTHON}", "-m", "pip", "download", "--no-deps", "--dest", folder, *wheel)
            next(Path(folder).iterdir()).replace(archive)


PYODIDE = Download(
    "pyodide", "0.29.5", "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181", "npm"
)
ESBUILD = Download(
    "esbuild-wasm", "0.25.10", "2ce2d3adcfd20c049ae51c3a2c2990729405a9430fa0cf9f05a07ff28d4387e6", "npm"
)
NANOBIND = Download("nanobind", "3.1.0", "96984dbe8154ffb86e653b1b60aaeed6985c710c5e75ad0279eb87943c66292d")
SAT = Download("python-sat", "1.9.dev27", "93112bd1017c80e1b91cc6b4a52b7196ad25a83749d56bf0f047c51caccea73c")
SIX = Download("six", "1.17.0", "4721f391ed90541fddacab5acf947aa0d3dc7d27b2e1e8eda2be8970586c3274")
"""python-sat imports it."""
FILETYPE = Download("filetype", "1.2.0", "7ce71b6880181241cf7ac8697a2f1eb6a8bd9b429f7ad6d27b8db9ba5f1c2d25")
