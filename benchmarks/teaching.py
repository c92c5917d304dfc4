"""Generating beside Simon Tatham's Light Up (Debian's sgt-puzzles), and how far the techniques reach."""

import re
import shutil
from collections import Counter
from contextlib import suppress
from statistics import median
from time import process_time

from measure import lampline, show, show_ratio, timed

from lampline import LamplineError, lightup

TATHAM = shutil.which("sgt-lightup") or shutil.which("sgt-lightup", path="/usr/games")
TATHAM_LEVELS = {"easy": (0, "Easy"), "medium": (1, "Tricky"), "expert": (2, "Hard")}

# Tatham's generator adds blocks when its tries fail, so it is asked for 20% against our mean of 22%.
RACES = [
    (14, "easy", 1000),
    (14, "medium", 200),
    (14, "expert", 100),
    (25, "easy", 200),
    (25, "medium", 40),
    (25, "expert", 12),
]
WITHOUT_PEER = [
    ("lightup", 14, "hard", 100),
    ("lightup", 7, "extreme", 10),
    ("lightup", 14, "extreme", 5),
    ("lightup", 25, "extreme", 5),
    ("lightup", 100, "expert", 1),
    ("meander", 20, "easy", 50),
    ("meander", 20, "medium", 50),
    ("meander", 20, "hard", 50),
    ("meander", 20, "expert", 50),
]


def run(options):
    if TATHAM:
        for order in RACES:
            race(*order)
    else:
        show("generating beside Tatham", "skipped: sgt-lightup is not installed")
    for kind, size, grade, count in WITHOUT_PEER:
        made = generated(kind, size, grade, count)
        show(f"generate {count} {grade} {size}x{size} {kind}", f"{made.cpu:7.2f} s")
    refill("generated 17x17", generated("lightup", 17, "hard", 50).records)
    if options.data:
        published((options.data / "lightup-published.jsonl").read_text(encoding="utf-8"))


def generated(kind, size, grade, count, repeats=1):
    order = ("--size", size, "--grade", grade, "--count", count, "--seed", 1)
    made = lampline(kind, "generate", "--json", *order, repeats=repeats)
    assert [record["grade"] for record in made.records] == [grade] * count
    return made


def refill(source, records):
    """Each layout, stripped of its numbers, as a pattern at the grade that it had."""
    times = []
    for record in records:
        layout, start = [re.sub("[0-4]", "#", row) for row in record["grid"]], process_time()
        with suppress(LamplineError):
            next(lightup.generate(pattern=layout, grade=record["grade"], seed=1))
            times.append(process_time() - start)
    figure = f"{len(times):,} met, median {median(times):.3f} s, slowest {max(times):.2f} s"
    show(f"refill {len(records):,} {source} layouts", figure)


def race(size, grade, count):
    level, name = TATHAM_LEVELS[grade]
    theirs = timed([TATHAM, "--generate", count, f"{size}x{size}b20s2d{level}#1"])
    ours = generated("lightup", size, grade, count, repeats=3)
    assert len(theirs.out.splitlines()) == count
    assert {
        record["status"] for record in lampline("lightup", "solve", "--json", stdin=ours.out).records
    } == {"unique"}
    show_ratio(f"generate {count} {grade} {size}x{size}", ours.cpu, theirs.cpu, f"Tatham's {name}")


def published(puzzles):
    graded, explained = (lampline("lightup", verb, "--json", stdin=puzzles) for verb in ("grade", "explain"))
    grades = Counter(record["grade"] for record in graded.records)
    total, solved = grades.total(), sum(bool(record["solved"]) for record in explained.records)
    named = grades["easy"] + grades["medium"] + grades["hard"]
    show(f"grade {total:,} published puzzles", f"{graded.cpu:7.2f} s, {named / total:.1%} with no what-if")
    show(f"explain {total:,} published puzzles", f"{explained.cpu:7.2f} s, {solved:,} to the end")
    small = [row for row in graded.records if max(len(row["grid"]), len(row["grid"][0])) <= 18]
    refill("published", small)
