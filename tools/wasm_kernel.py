"""Compiles the kernel for Pyodide: all of its modules in one WebAssembly library."""

import os
import re
import shutil
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from toolchain import ROOT, WORK, python_path, run

KERNEL = ROOT / "kernel"
TARGET = "-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm", "-msimd128"
LANGUAGE = "-std=c++20", "-DNDEBUG", "-fvisibility=hidden", "-ffp-contract=off"
CCACHE = {"CCACHE_DEPEND": "1", "CCACHE_SLOPPINESS": "pch_defines,time_macros"}
"""What ccache needs to spare a run of the preprocessor, and to take a precompiled header."""


def kernel_library(pyodide: Path, nanobind: Path) -> Path:
    os.environ.update(CCACHE)
    bindings = sorted(KERNEL.glob("bindings/*.cpp"))
    folders = _python_headers(pyodide), nanobind / "include", nanobind / "ext/robin_map/include"
    glue = "-Os", "-fno-strict-aliasing", "-DNB_COMPACT_ASSERTIONS", *(f"-I{folder}" for folder in folders)
    jobs = dict.fromkeys([nanobind / "src/nb_combined.cpp", *bindings], glue)
    engine = "-O2", "-include-pch", str(_standard_headers())
    jobs |= dict.fromkeys(_units(sorted(set(KERNEL.rglob("*.cpp")) - set(bindings))), engine)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(_compiled, jobs, jobs.values()))
    library, exports = WORK / "kernel.so", ",".join(f"_PyInit_{source.stem}" for source in bindings)
    run(
        "em++",
        *TARGET,
        "-O1",
        "-g0",
        "-sSIDE_MODULE=2",
        f"-sEXPORTED_FUNCTIONS={exports}",
        *objects,
        "-o",
        library,
    )
    return library


def _units(sources: list[Path]) -> list[Path]:
    """Files that include the sources, in the groups that CMakeLists.txt makes of them."""
    units: defaultdict[Path, str] = defaultdict(str)
    for source in sources:
        path = source.relative_to(KERNEL)
        name = "meander.cpp" if re.search("meander|simple_loop", path.as_posix()) else "all.cpp"
        units[WORK / "units" / path.parent / name] += f'#include "{path.as_posix()}"\n'
    for unit, text in units.items():
        unit.parent.mkdir(parents=True, exist_ok=True)
        unit.write_text(text)
    return list(units)


def _compiled(source: Path, flags: tuple[str, ...]) -> Path:
    output = (
        WORK / "objects" / source.relative_to(ROOT).with_suffix(".o" if source.suffix == ".cpp" else ".pch")
    )
    output.parent.mkdir(parents=True, exist_ok=True)
    compiler = ("ccache", "em++") if shutil.which("ccache") else ("em++",)
    # Without the map, the library would hold the path of the folder in which it was built.
    paths = f"-I{KERNEL}", f"-ffile-prefix-map={ROOT}=."
    run(*compiler, *TARGET, *LANGUAGE, *flags, *paths, "-MD", "-c", source, "-o", output)
    return output


def _standard_headers() -> Path:
    flags = "-O2", "-xc++-header", "-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"
    return _compiled(KERNEL / "common" / "standard.hpp", flags)


def _python_headers(pyodide: Path) -> Path:
    """Pyodide's package has no headers. CPython's serve, with the settings that Pyodide has on record."""
    folder = shutil.copytree(python_path("include"), WORK / "include", dirs_exist_ok=True)
    with ZipFile(pyodide / "python_stdlib.zip") as library:
        record = library.read("_sysconfigdata__emscripten_wasm32-emscripten.py").decode()
    settings = re.findall(
        r"'((?:HAVE|SIZEOF|ALIGNOF|WITH|DOUBLE|PYLONG|PTHREAD|Py)_\w+)': ([1-9]\d*)", record
    )
    lines = ["#pragma once", *(f"#define {name} {value}" for name, value in settings)]
    (folder / "pyconfig.h").write_text("\n".join(lines) + "\n")
    return folder
