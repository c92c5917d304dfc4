"""The verbs, one to a file: its options, how it runs, its JSON and its text.

The verb `solve` is the class `Solve` in `solve.py`. It is loaded only when it is called.
"""

from typing import Any

from lampline.runtime.imports import imported

VERBS = {
    "solve": "status limit bounds proof",
    "check": "ok faults",
    "convert": "text",
    "analyze": "forced doubtful solutions fixes redundant clash cause partial",
    "count": "count distribution up_to_symmetry from_marks",
    "list": "",
    "sample": "uniform",
    "explain": "solved steps",
    "hint": "mistakes step further wrong_links",
    "grade": "techniques path",
    "tune": "edits",
    "generate": "",
    "draw": "file trimmed warning",
}
"""The verbs of each genre, with the keys of their findings, which the next verb does not pass on."""

WRITTEN = frozenset(["kind", "id", "grid", "doubles", "marks", "solution", *" ".join(VERBS.values()).split()])
"""A record keeps all its other keys."""


def verb_named(name: str) -> Any:
    return imported(f"lampline.verbs.{name}.{name.capitalize()}")
