"""The setter's report, for both kinds, against brute force."""

import pytest

from lampline import lightup, meander
from lampline.solve.fixes import Fixer
from support.brute_force import all_solutions
from support.makers import TWO_SOLUTIONS, lattice, loose_puzzle, small_puzzles

CLUES = {lightup: "01234", meander: range(1, 9)}
NO_CLUE = {lightup: "#", meander: 0}


def cases(kind, status):
    reports = ((puzzle, kind.analyze(puzzle)) for puzzle in small_puzzles(kind, 150, seed=6))
    chosen = [(puzzle, report) for puzzle, report in reports if report.status == status]
    assert len(chosen) > 10
    return chosen


def without(kind, puzzle, cells):
    return all_solutions(puzzle.edited((*cell, NO_CLUE[kind]) for cell in cells))


def test_a_clash_is_unsolvable_and_minimal(kind):
    for puzzle, report in cases(kind, "none"):
        others = set(puzzle.cells_with(CLUES[kind])).difference(report.clash)
        assert not without(kind, puzzle, others), puzzle
        assert all(without(kind, puzzle, others | {cell}) for cell in report.clash), puzzle


def test_redundant_clues_are_those_that_can_go(kind):
    for puzzle, report in cases(kind, "unique"):
        assert list(report.solutions) == all_solutions(puzzle)
        spare = [cell for cell in puzzle.cells_with(CLUES[kind]) if len(without(kind, puzzle, [cell])) == 1]
        assert list(report.redundant) == spare, puzzle


def test_forced_cells_are_those_that_all_solutions_share(kind):
    for puzzle, report in cases(kind, "multiple"):
        every = all_solutions(puzzle)
        assert len(set(report.solutions).intersection(every)) == 2
        for r, row in enumerate(report.forced):
            for c, shown in enumerate(row):
                values = {"+" if solution[r][c] == "." else solution[r][c] for solution in every}
                assert ((r, c) in report.doubtful) == (len(values) > 1), puzzle
                assert shown in (values if len(values) == 1 else (".", 0)), puzzle


def test_every_fix_works_and_none_of_one_clue_is_missed(kind):
    for puzzle, report in cases(kind, "multiple")[:30]:
        assert {len(all_solutions(puzzle.edited(fix))) for fix in report.fixes} == {1}, puzzle
        assert [len(fix) for fix in report.fixes] == sorted(map(len, report.fixes))
        singles = [
            ((*cell, clue),)
            for cell in puzzle.cells_with("#" if kind is lightup else [0])
            for clue in CLUES[kind]
        ]
        allowed = [fix for fix in singles if fix[0][2] not in (7, 8) or puzzle.doubles]
        assert {fix for fix in allowed if kind.count(puzzle.edited(fix)) == 1} <= set(report.fixes), puzzle


@pytest.mark.parametrize("clues", [0, 0.5])
def test_a_very_loose_board_gets_a_fix(kind, clues):
    puzzle = loose_puzzle(kind, 15, clues=clues)
    assert kind.count(puzzle.edited(kind.analyze(puzzle).fixes[0])) == 1


@pytest.mark.parametrize("width", range(6, 11))
def test_the_blocks_of_last_resort_mend_a_board_by_themselves(width, monkeypatch):
    monkeypatch.setattr(Fixer, "blockings", lambda *_: ())
    puzzle = lightup.Puzzle.blank(width, 9)
    fix = lightup.analyze(puzzle).fixes[0]
    assert lightup.count(puzzle.edited(fix)) == 1
    assert len(fix) < puzzle.width * puzzle.height / 2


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


def test_a_limit_is_reported():
    report = lightup.analyze(lattice(60, 5), time_limit=0.05)
    assert (report.status, report.forced, report.clash) == ("unknown", None, None)
    assert "time limit" in report.limit
