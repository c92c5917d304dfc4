"""Proofs of published puzzles: their time and size, each verified by drat-trim and by the example script."""

import contextlib
import io
import runpy
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from measure import show

from lampline import lightup, meander

PUBLISHED = {
    "lightup-published.jsonl": (lightup, {}),
    "meander-simple-loops.jsonl": (meander, {"doubles": False}),
}

check_formula = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "check_formula.py"))["main"]


def run(options):
    if not options.data or not shutil.which("drat-trim"):
        show("proofs", "left out: they need --data, and drat-trim on the PATH")
        return
    for name, (kind, reading) in PUBLISHED.items():
        puzzles = [kind.parse(line, **reading) for line in (options.data / name).read_text().splitlines()]
        with tempfile.TemporaryDirectory() as folder:
            seconds, sizes = zip(*(proved(kind, puzzle, Path(folder)) for puzzle in puzzles), strict=True)
        show(
            f"{name}: {len(puzzles):,} proofs, all verified",
            f"median {median(seconds):.3f} s, slowest {max(seconds):.2f} s",
        )
        show(
            "  formula and proof together",
            f"median {median(sizes) / 1e3:.0f} KB, largest {max(sizes) / 1e6:.1f} MB",
        )


def proved(kind, puzzle, folder):
    """CPU seconds within this process, and bytes."""
    start = process_time()
    kind.solve(puzzle, proof=folder / "p")
    seconds, files = process_time() - start, [folder / "p.cnf", folder / "p.drat"]
    assert "s VERIFIED" in subprocess.run(["drat-trim", *files], capture_output=True, text=True).stdout, (
        puzzle.id
    )
    (folder / "p.txt").write_text(str(puzzle))
    with contextlib.redirect_stdout(io.StringIO()) as said:
        check_formula(folder / "p.txt", files[0])
    assert "the only solution" in said.getvalue(), puzzle.id
    return seconds, sum(file.stat().st_size for file in files)
