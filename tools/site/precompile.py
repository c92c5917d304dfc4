"""Runs under Pyodide. Checks that the library works there, and turns what it loads into bytecode.

Compiling that in the browser would take most of the time that a worker needs to start. It also writes the
starter puzzles and the lessons, since only here does the build have the library.
"""

import json
import py_compile
import sys
from importlib import import_module
from pathlib import Path

STAGE, STANDARD_LIBRARY = Path("/stage"), "/lib/python313.zip"
sys.path += [f"{STAGE}/lampline", f"{STAGE}/sat"]
sys.dont_write_bytecode = True


def ask(question, **request):
    answer = import_module("lampline.web.browser").answer
    reply = answer(question, json.dumps(request), 600, 1 << 30, lambda: False, lambda: 0)
    if reply.outcome:
        raise RuntimeError(f"{question}: {reply.body.decode()}")
    return reply.body


for kind in ("lightup", "meander"):
    made = json.loads(ask("generate", genre=kind, size=6, seed=1))
    puzzle = {"kind": kind, "grid": made["grid"]}
    for question in ("write", "check", "analyze", "count", "sample", "hint", "grade", "playable"):
        ask(question, puzzle=puzzle)
    ask("draw", puzzle=puzzle, ending="svg")
for name in ("lampline.solve.sat", "zipfile"):
    import_module(name)

(STAGE / "starters.js").write_text(import_module("lampline.web.starters").starters_module(), "utf-8")

(STAGE / "lessons").mkdir()
for genre in import_module("lampline.genres").GENRES:
    (STAGE / "lessons" / f"{genre}-course.json").write_bytes(syllabus := ask("course", genre=genre))
    for technique in (entry["technique"] for entry in json.loads(syllabus)):
        lesson = ask("lesson", genre=genre, technique=technique)
        (STAGE / "lessons" / f"{genre}-{technique}.json").write_bytes(lesson)

files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
loaded = (Path(file.replace(STANDARD_LIBRARY, f"{STAGE}/python_stdlib")) for file in files)
sources = {file for file in loaded if file.suffix == ".py" and file.is_relative_to(STAGE)}
for source in {*STAGE.glob("lampline/**/*.py"), *sources}:
    _, *name = source.relative_to(STAGE).parts
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    # Docstrings are left out, but Lampline's own assertions stay.
    level = 0 if source.is_relative_to(STAGE / "lampline") else 2
    py_compile.compile(source, f"{source}c", "/".join(name), True, level, unchecked)
    source.unlink()

# What is left of python-sat was not loaded: its many programs, and its encoders.
for unused in STAGE.glob("sat/pysat/**/*.py"):
    unused.unlink()
