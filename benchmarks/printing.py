"""A long book and a large plot. No other tool makes either, so these figures have no peer."""

import tempfile
from pathlib import Path

from measure import lampline, show

BOOK_PUZZLES = 1000
PLOT_SIDE = 500


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        book(Path(folder))
        plot(Path(folder))


def book(folder):
    orders = [
        ("lightup", "easy", 300),
        ("lightup", "medium", 300),
        ("lightup", "hard", 200),
        ("meander", "easy", 200),
    ]
    puzzles = "".join(
        lampline(kind, "generate", "--json", "--grade", grade, "--count", number, "--seed", 1).out
        for kind, grade, number in orders
    )
    made = lampline("book", "-o", folder / "book.pdf", stdin=puzzles)
    assert made.status == 0
    assert len(puzzles.splitlines()) == BOOK_PUZZLES
    show(
        f"a book of {BOOK_PUZZLES:,} puzzles, proved and graded",
        f"{made.cpu:7.1f} s, {made.megabytes:.0f} MB",
    )


def plot(folder):
    made = lampline("meander", "draw", "--size", PLOT_SIDE, "--plot", "-o", folder / "plot.svg")
    assert made.status == 0
    assert (folder / "plot.svg").read_text().count("Z") == 1
    show(f"a {PLOT_SIDE}x{PLOT_SIDE} plot, solved and written", f"{made.cpu:7.1f} s, {made.megabytes:.0f} MB")
