"""Random strokes, played by the page's own modules in Node, against the solution and the library."""

import json
import shutil
import subprocess
from itertools import pairwise, product
from pathlib import Path
from random import Random

import pytest

from lampline import lightup, meander
from lampline.meander.tiles import ARCS, EAST, NORTH, SIDES, SOUTH, STEPS, WEST
from support.loops import loop_of

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not on PATH")

PAGE_SIDES = {1: NORTH, 2: EAST, 4: SOUTH, 8: WEST}
SINGLES = {SIDES[tile]: tile for tile in range(1, 7)}


def played(games, first=0):
    """For each (puzzle, strokes), the page's report on each position from `first` on."""
    text = json.dumps(
        [{"puzzle": puzzle.record(), "strokes": strokes, "first": first} for puzzle, strokes in games]
    )
    script = Path(__file__).with_name("strokes.mjs")
    return json.loads(subprocess.run(["node", script], input=text, text=True, stdout=subprocess.PIPE).stdout)


@pytest.fixture(scope="module")
def meanders():
    with_doubles = meander.generate(size=7, grade="medium", count=12, seed=1)
    return [*with_doubles, *meander.generate(size=6, clues="holes", count=2, seed=1)]


def neighbours(puzzle, cell):
    near = [(cell[0] + down, cell[1] + right) for down, right in STEPS.values()]
    return [(r, c) for r, c in near if 0 <= r < puzzle.height and 0 <= c < puzzle.width]


def right_stroke(made, rng):
    loop = loop_of(made.solution)[:: rng.choice([1, -1])]
    start = rng.randrange(len(loop))
    unused = [cell for cell in neighbours(made.puzzle, loop[start]) if not is_joined(made, loop[start], cell)]
    if unused and rng.random() < 0.15:
        return {"path": [loop[start], rng.choice(unused)], "marking": True}
    return {"path": (loop * 2)[start : start + rng.choice([2, 2, 3, 5, 9])]}


def any_stroke(puzzle, rng):
    path = [(rng.randrange(puzzle.height), rng.randrange(puzzle.width))]
    for _ in range(rng.choice([0, 0, 1, 2, 3, 6])):
        path.append(rng.choice([cell for cell in neighbours(puzzle, path[-1]) if cell not in path[-2:]]))
    side = rng.choice([None, *PAGE_SIDES])
    return {"path": path, "marking": rng.random() < 0.2, "side": side, "middle": side is None}


def is_joined(made, one, other):
    [side] = [side for side, step in STEPS.items() if step == (other[0] - one[0], other[1] - one[1])]
    return bool(SIDES[made.solution[one[0]][one[1]]] & side)


def sides(of_page):
    return sum(side for bit, side in PAGE_SIDES.items() if of_page & bit)


def looks_right(made, report):
    """Whether the solution has all that is drawn."""
    tiles = [tile for row in made.solution for tile in row]
    return all(
        {sides(arc) for arc in read["arcs"]} <= set(ARCS[tile])
        and not sides(read["loose"]) & ~SIDES[tile]
        and read["tile"] in (None, "#", str(tile))
        for read, tile in zip(report["readings"], tiles, strict=True)
    ) and all(is_joined(made, one, other) == joined for one, other, joined in report["question"]["links"])


def is_called_right(report):
    question = report["question"]
    puzzle = meander.parse(json.dumps(question["puzzle"]))
    return not meander.hint(
        puzzle, links=question["links"], turns=question["turns"], mistakes_only=True
    ).mistakes


def test_right_strokes_never_raise_an_alarm(meanders):
    rng = Random(1)
    games = [(made.puzzle, [right_stroke(made, rng) for _ in range(40)]) for made in meanders]
    for made, reports in zip(meanders, played(games), strict=True):
        for report in reports:
            assert looks_right(made, report)
            assert report["faults"] == []
            assert is_called_right(report)
            assert report["reopens"]


def test_a_line_is_called_right_just_when_the_solution_has_all_that_is_drawn(meanders):
    rng, verdicts = Random(2), []

    def strokes(made):
        return [right_stroke(made, rng) for _ in range(rng.randrange(30))] + [any_stroke(made.puzzle, rng)]

    games = [(made, strokes(made)) for made in meanders * 20]
    for (made, _), reports in zip(
        games, played(((made.puzzle, some) for made, some in games), -1), strict=True
    ):
        verdicts.append(looks_right(made, reports[-1]))
        assert is_called_right(reports[-1]) == verdicts[-1]
        assert not (verdicts[-1] and reports[-1]["faults"])
        assert reports[-1]["reopens"]
    assert min(verdicts.count(True), verdicts.count(False)) > 50


def test_the_solution_ends_the_game_however_it_is_drawn(meanders):
    in_one_drag = [(made.puzzle, [{"path": loop_of(made.solution) * 2}]) for made in meanders]
    for reports in played(in_one_drag, -1):
        assert reports[-1]["solved"]
        assert meander.check(meander.parse(json.dumps(reports[-1]["question"]["puzzle"]))).ok
    # Link by link no turn is drawn, and any inner cell could become a double until the end.
    blank = meander.Puzzle.blank(8, 8, doubles=False)
    games = [(meander.Puzzle.blank(8, 8), loop_of(one)) for one in meander.sample(blank, count=10, seed=1)]
    links = [(puzzle, [{"path": link} for link in pairwise([*loop, loop[0]])]) for puzzle, loop in games]
    assert all(reports[-1]["filled"] and not reports[-1]["faults"] for reports in played(links, -1))


def test_the_page_calls_a_full_meander_solved_just_when_the_library_does(meanders):
    rng, grids = Random(5), []
    for made in meanders * 4:
        grids.append(grid := [list(row) for row in made.solution])
        for _ in range(rng.randrange(3)):
            rng.choice(grid)[rng.randrange(len(grid))] = rng.randrange(1, 9)
    puzzles = list(map(meander.Puzzle, grids))
    verdicts = [reports[0]["solved"] for reports in played((puzzle, []) for puzzle in puzzles)]
    assert verdicts == [meander.check(puzzle, puzzle.grid).ok for puzzle in puzzles]
    assert len(set(verdicts)) == 2


def test_the_page_and_the_library_find_the_same_closed_loops():
    rng, closed = Random(3), 0
    blanks = [meander.Puzzle.blank(4, 4, doubles=doubles) for doubles in (True, False)] * 20

    def ring():
        r, c = rng.randrange(3), rng.randrange(3)
        return {"path": [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c), (r, c + 1)]}

    games = [(blank, [rng.choice([ring(), any_stroke(blank, rng)]) for _ in range(8)]) for blank in blanks]
    for blank, reports in zip(blanks, played(games), strict=True):
        for report in reports:
            drawn = [
                int(read["tile"] or sum(SINGLES[sides(arc)] for arc in read["arcs"]))
                for read in report["readings"]
            ]
            verdict = meander.check(blank, [drawn[start : start + 4] for start in range(0, 16, 4)])
            loops = {fault.cells for fault in verdict.faults if fault.rule == "several-loops"}
            blamed = {cells_of(fault) for fault in report["faults"] if "loop" in fault["text"]}
            assert blamed <= loops and len(blamed) >= max(len(loops) - 1, bool(loops))
            closed += len(loops)
    assert closed > 100


def cells_of(fault):
    return tuple(sorted({tuple(cell) for cell in fault["cells"]}))


def test_the_page_and_the_library_find_the_same_broken_rules_in_light_up():
    rng = Random(4)
    puzzles = list(lightup.generate(size=6, count=8, seed=1))

    def taps(made):
        cells = product(range(6), repeat=2)
        return [{"path": [(r, c)]} for r, c in cells if made.solution[r][c] == "*"]

    games = [
        (made.puzzle, taps(made) + [any_stroke(made.puzzle, rng) for _ in range(25)]) for made in puzzles
    ]
    for made, reports in zip(puzzles, played(games), strict=True):
        assert reports[len(taps(made))]["filled"]
        for report in reports:
            position = lightup.parse(json.dumps(report["question"]["puzzle"]))
            faults = lightup.check(position).faults
            meeting = {
                cell
                for fault in report["faults"]
                if "each other" in fault["text"]
                for cell in cells_of(fault)
            }
            assert meeting == {cell for fault in faults if fault.rule == "bulbs-meet" for cell in fault.cells}
            assert report["solved"] == (not faults)
            assert not report["faults"] or lightup.hint(position, mistakes_only=True).mistakes
            assert report["reopens"]
