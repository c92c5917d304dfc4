"""The web page: from a setter's key press to the verdict on the screen, beside the library by itself."""

import statistics
import sys
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

from measure import show

from lampline import lightup, meander

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.web import CHROMIUM, Server, chromium

SIZE = 17
EDITS = 30

# Times, inside the page, each key press until the status shows and until the verdict is complete.
STOPWATCH = """() => {
    const verdict = document.getElementById("verdict");
    addEventListener("keydown", ({ timeStamp }) => {
        window.timing = new Promise((resolve) => {
            let status;
            const observer = new MutationObserver(() => {
                const now = performance.now() - timeStamp;
                if (verdict.ariaBusy === "false") status ??= now;
                if (verdict.dataset.complete !== "true") return;
                observer.disconnect();
                resolve([status, now]);
            });
            observer.observe(verdict, { attributes: true });
        });
    }, true);
}"""


def edits_of(puzzle, blank, rng):
    """Takes a clue away, or puts another in its place. Each edit is made on the puzzle as generated."""
    cells = [(r, c) for r, row in enumerate(puzzle.grid) for c, clue in enumerate(row) if clue != blank]
    clues = sorted({puzzle.grid[r][c] for r, c in cells} | {blank})
    for row, column in rng.sample(cells, EDITS):
        others = [clue for clue in clues if clue != puzzle.grid[row][column]]
        yield row, column, rng.choice([blank, rng.choice(others)])


def in_page(visitor, edit):
    row, column, clue = edit
    visitor.keys("PageUp Home" + " ArrowDown" * row + " ArrowRight" * column)
    visitor.keys({0: "Delete", -1: "b"}.get(clue, str(clue)))
    times = visitor.page.evaluate("window.timing")
    visitor.keys("u")
    visitor.page.evaluate("window.timing")
    return times


def in_library(kind, puzzle):
    start = perf_counter()
    if kind.analyze(puzzle).status == "unique":
        kind.grade(puzzle)
    return 1000 * (perf_counter() - start)


def spread(times):
    ninth = statistics.quantiles(times, n=10, method="inclusive")[-1]
    return f"median {statistics.median(times):.0f} ms, 90% within {ninth:.0f} ms, slowest {max(times):.0f} ms"


def measure(browser, server, kind, blank):
    from support.visitor import Visitor, new_page

    puzzle = next(kind.generate(size=SIZE, grade="medium", seed=1)).puzzle
    edits = list(edits_of(puzzle, blank, Random(1)))
    visitor = Visitor(new_page(browser), server, puzzle)
    visitor.press("Edit")
    visitor.await_verdict("One solution")
    visitor.page.evaluate(STOPWATCH)
    statuses, verdicts = zip(*(in_page(visitor, edit) for edit in edits), strict=True)
    name = f"{puzzle.kind} {SIZE}x{SIZE}"
    show(f"{name}, edit to status", spread(statuses))
    show(f"{name}, edit to whole verdict", spread(verdicts))
    show(f"{name}, the library's part alone", spread([in_library(kind, puzzle.edited([e])) for e in edits]))
    visitor.page.close()


def run(options):
    if not CHROMIUM:
        show("the web page", "skipped: Chromium is not on PATH")
        return
    with tempfile.TemporaryDirectory() as saves, Server(saves) as server, chromium() as browser:
        measure(browser, server, lightup, ".")
        measure(browser, server, meander, 0)
