"""The setter's report, for both kinds: against brute force, and on larger boards against plain solving."""

import gc
from random import Random

import pytest

from lampline import BadInputError, LimitError, lightup, meander
from lampline.lightup import analysis as lightup_analysis
from lampline.runtime import progress
from lampline.solve import efforts, fixes, inquiry
from support.brute_force import all_solutions
from support.makers import CLUES, NO_CLUE, TWO_SOLUTIONS, loose_puzzle, mistyped, planted_lightup, with_holes
from support.strategies import SMALL_PUZZLES, for_small_puzzles

pytestmark = pytest.mark.kernel


def without(kind, puzzle, cells):
    return puzzle.edited((*cell, NO_CLUE[kind]) for cell in cells)


def check_report(kind, puzzle, report, number_of):
    """`number_of` gives a puzzle's number of solutions, or 2 if that is more."""
    given = puzzle.cells_with(CLUES[kind])
    assert report.status == ("none", "unique", "multiple")[number_of(puzzle)]
    if report.status == "none":
        others = set(given).difference(report.clash)
        assert not number_of(without(kind, puzzle, others))
        assert all(number_of(without(kind, puzzle, others | {cell})) for cell in report.clash)
        assert all(number_of(puzzle.edited(fix)) == 1 for fix in report.fixes or ())
    elif report.status == "unique":
        assert list(report.redundant) == [c for c in given if number_of(without(kind, puzzle, [c])) == 1]
    else:
        assert {number_of(puzzle.edited(fix)) for fix in report.fixes} == {1}
        assert [len(fix) for fix in report.fixes] == sorted(map(len, report.fixes))
        sites = puzzle.cells_with("#") if kind is lightup else report.doubtful
        clues = [clue for clue in CLUES[kind] if clue not in (7, 8) or puzzle.doubles]
        singles = [((*cell, clue),) for cell in sites for clue in clues]
        assert {fix for fix in singles if number_of(puzzle.edited(fix)) == 1} <= set(report.fixes)


def by_solving(kind):
    return lambda puzzle: ("none", "unique", "multiple").index(kind.solve(puzzle).status)


def check_backbone(kind, puzzle, report):
    """Each cell by itself, with the plain solver."""
    for r, row in enumerate(report.forced):
        for c, shown in enumerate(row):
            if puzzle.grid[r][c] in (".", 0):
                values = "*+" if kind is lightup else range(1, 9 if puzzle.doubles else 7)
                trials = {value: puzzle.edited([(r, c, value)]) for value in values}
                fits = [
                    v for v in values if kind.solve(trials[v], from_marks=True, uniqueness=False).solution
                ]
                assert ((r, c) in report.doubtful) == (len(fits) > 1)
                assert shown in (fits if len(fits) == 1 else (".", 0))


@for_small_puzzles(100)
def test_a_small_report_agrees_with_brute_force(kind, data):
    puzzle = data.draw(SMALL_PUZZLES[kind])
    report, every = kind.analyze(puzzle), all_solutions(puzzle)
    is_loose = len(every) > 1
    check_report(
        kind, puzzle, report, by_solving(kind) if is_loose else lambda p: min(len(all_solutions(p)), 2)
    )
    assert len(set(report.solutions or ()).intersection(every)) == min(len(every), 2)
    for r, row in enumerate(report.forced or ()):
        for c, shown in enumerate(row):
            values = {"+" if solution[r][c] == "." else solution[r][c] for solution in every}
            assert ((r, c) in report.doubtful) == (len(values) > 1)
            assert shown in (values if len(values) == 1 else (".", 0))


@pytest.mark.parametrize("has_oracle", [True, False], ids=["oracle", "fallback"])
def test_larger_reports_agree_with_plain_solving(kind, has_oracle, monkeypatch):
    if not has_oracle:
        monkeypatch.setattr(efforts, "CLASH_PASSES", (0,))
        for name in ("BRIEF_EFFORT", "EFFORT_PER_CELL", "LONG_EFFORT"):
            monkeypatch.setattr(inquiry, name, 0)
    rng, statuses = Random(0), set()
    styles = [{}] if kind is lightup else [{}, {"doubles": False}]
    made = [next(kind.generate(size=12, grade="hard", seed=1, **style)).puzzle for style in styles]
    puzzles = [mistyped(puzzle, how, rng) for puzzle in made for how in ("changed", "added", "removed") * 2]
    puzzles += [*made, loose_puzzle(kind, 12), *([with_holes(10, rng)] if kind is meander else [])]
    for puzzle in puzzles:
        report = kind.analyze(puzzle)
        check_report(kind, puzzle, report, by_solving(kind))
        if report.status == "multiple":
            check_backbone(kind, puzzle, report)
        statuses.add(report.status)
    assert statuses == {"none", "unique", "multiple"}


def test_a_greedy_fix_is_exact_and_mostly_the_shorter(kind, monkeypatch):
    rng, puzzles = Random(0), [made.puzzle for made in kind.generate(size=16, count=8, seed=1)]
    for _ in range(8):
        puzzles = [mistyped(puzzle, "removed", rng) for puzzle in puzzles]
    greedy = [kind.analyze(puzzle).fixes[0] for puzzle in puzzles]
    assert {kind.solve(p.edited(fix)).status for p, fix in zip(puzzles, greedy, strict=True)} == {"unique"}
    monkeypatch.setattr(fixes, "MOST_CLUES_WEIGHED", 0)
    assert sum(map(len, greedy)) < 0.9 * sum(len(kind.analyze(puzzle).fixes[0]) for puzzle in puzzles)


@pytest.mark.parametrize(("size", "clues"), [(15, 0), (15, 0.5), (50, 0.2)])
def test_a_very_loose_board_gets_a_fix(kind, size, clues):
    puzzle = loose_puzzle(kind, size, clues=clues)
    assert kind.solve(puzzle.edited(kind.analyze(puzzle).fixes[0])).status == "unique"


@pytest.mark.parametrize("seed", range(12))
def test_new_blocks_keep_a_half_turn(seed, monkeypatch):
    monkeypatch.setattr(lightup_analysis, "numberings", lambda *_: ())
    half = planted_lightup(10, 5, Random(seed), blocks=0.1, numbered=0).grid
    layout = lightup.Puzzle([*half, *(row[::-1] for row in reversed(half))])
    solution = lightup.solve(layout).solution
    numbers = [
        (r, c, "0")
        for r, c in layout.cells_with("#")
        if lightup.check(layout.edited([(r, c, "0")]), solution)
    ]
    puzzle = layout.edited(numbers[: seed % 4])
    for fix in lightup.analyze(puzzle).fixes:
        mended = puzzle.edited(fix)
        blocks = set(mended.cells_with("#01234"))
        assert blocks == {(9 - r, 9 - c) for r, c in blocks}
        assert lightup.count(mended) == 1


@pytest.mark.parametrize("width", [1, 2, 7])
def test_a_blank_board_is_mended_by_new_blocks(width):
    puzzle = lightup.Puzzle.blank(width, 9)
    assert lightup.count(puzzle.edited(lightup.analyze(puzzle).fixes[0])) == 1


@pytest.mark.parametrize("width", [6, 5])
def test_a_simple_loop_is_mended_by_holes(width):
    puzzle = meander.Puzzle.blank(width, width, doubles=False)
    report = meander.analyze(puzzle, clues="holes")
    assert report.status == ("multiple" if width == 6 else "none")
    assert {(value, meander.count(puzzle.edited(fix))) for fix in report.fixes for *_, value in fix} == {
        (-1, 1)
    }
    with pytest.raises(BadInputError, match="doubles=False"):
        meander.analyze(meander.Puzzle.blank(4, 4), clues="holes")


def test_a_hole_that_is_filled_becomes_unknown():
    puzzle = meander.Puzzle.blank(6, 6, doubles=False).edited([(1, 1, -1), (3, 3, -1)])
    fixes = meander.analyze(puzzle, clues="holes").fixes
    assert {value for fix in fixes for *_, value in fix} == {-1, 0}
    assert {meander.count(puzzle.edited(fix)) for fix in fixes} == {1}


@pytest.mark.parametrize("size", [12, 56])
def test_a_typo_that_breaks_a_puzzle_is_among_its_fixes(kind, size):
    puzzle = next(kind.generate(size=size, seed=3)).puzzle
    typos = [mistyped(puzzle, "changed", Random(seed)) for seed in range(12)]
    broken = [(typo, report) for typo in typos if (report := kind.analyze(typo)).status == "none"]
    assert len(broken) > 3
    for typo, report in broken:
        assert puzzle in map(typo.edited, report.fixes)


def test_the_fixes_of_a_clash_are_all_the_changes_of_one_clue_that_mend_it(kind):
    puzzle, mended = next(kind.generate(size=7, seed=1)).puzzle, 0
    for seed in range(25):
        typo = mistyped(puzzle, "changed", Random(seed))
        if (report := kind.analyze(typo)).status == "none":
            edits = [((*cell, clue),) for cell in typo.cells_with(CLUES[kind]) for clue in CLUES[kind]]
            assert list(report.fixes) == [edit for edit in edits if kind.count(typo.edited(edit)) == 1]
            mended += 1
    assert mended > 5


def test_the_ten_by_ten_with_two_solutions():
    puzzle = lightup.parse(TWO_SOLUTIONS)
    report = lightup.analyze(puzzle)
    assert lightup.count(puzzle) == 2
    assert report.doubtful == ((7, 2), (7, 3), (9, 2), (9, 3))
    assert {((9, 1, "0"),), ((9, 1, "1"),)} <= set(report.fixes)


def test_marks_are_clues_when_asked_for():
    position = lightup.Puzzle(["*.*"])
    assert lightup.analyze(position).status == "multiple"
    assert lightup.analyze(position, from_marks=True).clash == ((0, 0), (0, 2))
    assert lightup.analyze(lightup.Puzzle(["*++"]), from_marks=True).redundant == ((0, 0), (0, 1), (0, 2))


@pytest.mark.parametrize("how", ["changed", "removed", None])
def test_all_that_a_limit_leaves_is_true(how, clock, monkeypatch):
    """On a clock that goes by the number of looks at it."""
    puzzle = next(meander.generate(size=10, seed=2)).puzzle
    puzzle = mistyped(puzzle, how, Random(1)) if how else puzzle
    whole = meander.analyze(puzzle)
    clock.tick = 1
    monkeypatch.setattr(progress, "preview", lambda _: [clock() for _ in range(3)])
    cut_short = [
        report for limit in range(1, 16) if (report := meander.analyze(puzzle, time_limit=limit - 0.5)).limit
    ]
    assert cut_short[0].status == "unknown"
    for report in cut_short:
        assert report.status in ("unknown", whole.status)
        for name in ("forced", "doubtful", "fixes", "redundant", "clash"):
            assert getattr(report, name) in (None, getattr(whole, name))
        for name in ("doubtful", "redundant"):
            assert set(getattr(report.partial, name, None) or ()) <= set(getattr(whole, name) or ())
        assert set(getattr(report.partial, "clash", None) or whole.clash or ()) >= set(whole.clash or ())


def test_a_report_that_is_cut_short_leaves_no_oracle_behind(monkeypatch):
    def give_up(*_):
        raise LimitError("enough")

    monkeypatch.setattr(inquiry.Inquiry, "differences", give_up)
    gc.collect()
    assert meander.analyze(meander.Puzzle.blank(6, 6)).partial.doubtful
    assert not [kept for kept in gc.get_objects() if type(kept) is inquiry.Inquiry]
