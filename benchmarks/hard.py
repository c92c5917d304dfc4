"""Hard boards, made from seeds and turned at random, beside a plain encoding on the two best SAT solvers."""

from random import Random

from boards import (
    from_folder,
    json_lines,
    lone_ones,
    revealed,
    skew_lattice,
    sparse_random,
    turned,
    with_holes,
)
from measure import lampline, sat_peer, show, show_ratio

from lampline import lightup, meander
from lampline.genres import LIGHTUP
from lampline.runtime.budget import Budget

SECONDS = 20
PEERS = ("Cadical300", "Kissat404")


def planted_meander(size, share, rng, doubles):
    blank = meander.Puzzle.blank(size, size, doubles=doubles)
    [solution] = meander.sample(blank, seed=rng.getrandbits(32), fast=True)
    return revealed(solution, share, rng, doubles)


def stuck(make):
    """A maker like this one, less the boards that plain deduction refutes."""

    def made(rng):
        while LIGHTUP.search.narrow(LIGHTUP.to_cells(puzzle := make(rng)), puzzle.width, Budget()) is None:
            pass
        return puzzle

    return made


LIGHT_UPS = {
    "tight lattices": stuck(lambda rng: skew_lattice(rng.randint(25, 45), 5, rng)),
    "wide lattices": stuck(lambda rng: skew_lattice(rng.randint(45, 60), rng.choice((7, 8, 9, 11)), rng)),
    "sparse random boards": stuck(lambda rng: sparse_random(rng.randint(60, 90), rng)),
    "lone 1s": lambda rng: lone_ones(size := rng.randint(50, 90), 7.5 / size, rng),
}
# With about a fifth of their tiles given, meanders are neither loose nor forced.
MEANDERS = {
    "meanders": lambda rng: planted_meander(60, rng.uniform(0.2, 0.35), rng, doubles=True),
    "meanders without doubles": lambda rng: planted_meander(30, rng.uniform(0.1, 0.25), rng, doubles=False),
    "Simple Loops": lambda rng: with_holes(2 * rng.randint(10, 15), rng, share=0.5),
}


def run(options):
    rng = Random(options.seed)
    for families in (LIGHT_UPS, MEANDERS):
        totals = [
            compare(name, [make(rng) for _ in range(options.seeds)], rng) for name, make in families.items()
        ]
        ours, *theirs = map(sum, zip(*totals, strict=True))
        show_ratio("  in all", ours, min(theirs), "the better peer")
    stored = from_folder(options.data, "lightup-hard") + from_folder(options.data, "lightup-lone-ones")
    if boards := [puzzle for puzzle, record in stored if not record["id"].startswith("pigeon")]:
        compare("stored boards", boards, rng)


def compare(name, puzzles, rng):
    """The total seconds of Lampline and of each peer. A run that is stopped counts as long as it ran."""
    times = [race(turned(puzzle, rng)) for puzzle in puzzles]
    ours, *theirs = totals = list(map(sum, zip(*times, strict=True)))
    peers = ", ".join(f"{peer} {seconds:.1f} s" for peer, seconds in zip(PEERS, theirs, strict=True))
    show(f"{len(puzzles)} {name}", f"{min(theirs) / ours:7.1f}x   {ours:.1f} s against {peers}")
    return totals


def race(puzzle):
    kind, board = lightup if puzzle.kind == "lightup" else meander, json_lines([puzzle])
    ours = lampline(puzzle.kind, "solve", "--any", "--json", stdin=board, seconds=SECONDS)
    theirs = [sat_peer(f"any-{puzzle.kind}", board, solver=peer, seconds=SECONDS) for peer in PEERS]
    for record in ours.records:
        assert record["status"] == "none" or kind.check(puzzle, record["solution"])
        assert all(status == record["status"] for done in theirs for status in done.records)
    return [done.cpu for done in (ours, *theirs)]
