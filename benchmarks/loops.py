"""Generating meanders as they grow, and Simple Loops beside the plain way of making them."""

from random import Random
from time import process_time

from measure import lampline, show, show_ratio

from lampline import meander

GRADES = ("easy", "medium", "hard", "expert")


def run(options):
    small, large = generated("meander", 50, "medium", 4).cpu / 4, generated("meander", 200, "medium", 1).cpu
    show(
        "generate a 200x200 meander, against a 50x50",
        f"{large / small:7.1f}x   {large:.2f} s and {small:.2f} s",
    )
    for grade in GRADES:
        show(
            f"generate a 17x17 Simple Loop, {grade}, mean of 10",
            f"{generated('simpleloop', 17, grade, 10).cpu / 10:7.2f} s",
        )
    ours = generated("simpleloop", 8, "any", 20).cpu
    show_ratio("generate 20 8x8 Simple Loops", ours, by_scattering(8, 20), "scattering holes at random")


def generated(kind, size, grade, count):
    made = lampline(
        kind, "generate", "--json", "--size", size, "--grade", grade, "--count", count, "--seed", 1
    )
    solved = lampline(kind, "solve", "--json", stdin=made.out).records
    assert [record["status"] for record in solved] == ["unique"] * count
    return made


def by_scattering(size, count):
    """Seconds to find that many by trying boards with as many dark holes as light."""
    random, start = Random(1), process_time()
    colours = [[(r, c, -1) for r in range(size) for c in range(size) if (r + c) % 2 == k] for k in (0, 1)]
    blank = meander.Puzzle.blank(size, size, doubles=False)
    while count:
        holes = [hole for cells in colours for hole in random.sample(cells, size * size // 12)]
        count -= meander.solve(blank.edited(holes)).status == "unique"
    return process_time() - start
