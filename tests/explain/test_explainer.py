import pickle
from collections import Counter
from random import Random

import pytest

from lampline import LimitError, ManySolutionsError, NoSolutionError, lightup, meander
from lampline.model.steps import LEVELS
from support.brute_force import all_solutions
from support.makers import small_puzzles
from support.teaching import facts, is_true_of, with_chains

pytestmark = pytest.mark.kernel
WHAT_IF_PUZZLE = "10x10:c2d2cBfBBe2aBeBb4aBb1f11f1bBa1b0e1a1e1BfBc2dBc"


def unknown_cells(puzzle):
    return puzzle.cells_with("." if puzzle.kind == "lightup" else [0])


def test_explain_settles_just_what_all_solutions_share(kind):
    for puzzle in small_puzzles(kind, 250, seed=11):
        if not (solutions := all_solutions(puzzle)):
            with pytest.raises(NoSolutionError):
                kind.explain(puzzle)
            continue
        path = kind.explain(puzzle)
        settled = {place: value for step in path.steps for place, value in facts(step).items()}
        assert all(is_true_of(solution, *fact) for solution in solutions for fact in settled.items())
        shared = {(r, c) for r, c in unknown_cells(puzzle) if len({grid[r][c] for grid in solutions}) == 1}
        assert shared == {(r, c) for step in path.steps for r, c, _ in step.sets}
        assert path.solved == (len(solutions) == 1)
        assert all(step.text.endswith(".") and step.cells for step in path.steps)


@pytest.mark.parametrize("level", LEVELS[:4])
def test_grade_counts_the_steps_of_explain(kind, level):
    for made in kind.generate(size=8, grade=level, count=5, seed=2):
        grade, steps = kind.grade(made.puzzle), kind.explain(made.puzzle).steps
        assert dict(grade.techniques) == Counter(step.technique for step in steps)
        assert grade.grade == max((step.level for step in steps), key=LEVELS.index) == level
        assert int(grade.score) == LEVELS.index(level) + 1


def test_no_easier_step_is_passed_over():
    """A new path starts afresh, so it would find whatever the path's lists of changed cells had lost."""
    for made in lightup.generate(size=10, grade="expert", count=6, seed=4):
        position = made.puzzle
        for step in lightup.explain(position).steps:
            if step.level != "easy":
                assert lightup.explain(position, from_marks=True).steps[0].level == step.level
            position = position.edited(step.sets)


def test_following_hints_solves_a_puzzle(kind):
    made = next(kind.generate(size=8, grade="expert", seed=5))
    position = made.puzzle
    while (hint := kind.hint(position)).step:
        sets = [edit for step in (hint.step, *hint.further) for edit in step.sets]
        assert sets
        assert all(is_true_of(made.solution, (r, c), value) for r, c, value in sets)
        grid = (position if kind is lightup else meander.Puzzle(position.position)).edited(sets).grid
        position = made.puzzle.marked(grid)
    assert hint.text == "The puzzle is solved."
    assert kind.check(position)


def test_mistakes_are_marks_that_must_go(kind):
    rng, found = Random(1), 0
    for puzzle in small_puzzles(kind, 150, seed=12):
        if not (solutions := all_solutions(puzzle)):
            continue
        cells = [cell for cell in unknown_cells(puzzle) if rng.random() < 0.25]
        marks = {cell: rng.choice("*+" if kind is lightup else range(1, 7)) for cell in cells}
        hint = kind.hint(puzzle.marked(puzzle.edited((*cell, mark) for cell, mark in marks.items()).grid))
        wrong = [{cell for cell in marks if not is_true_of(grid, cell, marks[cell])} for grid in solutions]
        assert set(hint.mistakes) in wrong
        assert not any(fewer < set(hint.mistakes) for fewer in wrong)
        assert not (hint.mistakes and hint.step)
        found += bool(hint.mistakes)
    assert found > 20


def test_a_mistake_that_breaks_no_rule_yet():
    hint = lightup.hint(lightup.parse(".1./.*./..."))
    assert (hint.mistakes, hint.step) == (((1, 1),), None)
    assert hint.text.endswith("The puzzle itself has more than one solution.")


def test_only_a_puzzle_with_one_solution_is_called_sound():
    hint = lightup.hint(lightup.parse("*../.4./..."))
    assert hint.text == "The bulb at r1c1 is wrong. The puzzle itself is sound, and can be solved without it."


def test_mistakes_only_gives_nothing_away(kind):
    made = next(kind.generate(size=6, seed=1))
    hint = kind.hint(made.puzzle, mistakes_only=True)
    assert (hint.mistakes, hint.step, hint.text) == ((), None, "There is no mistake so far.")


def test_no_step_where_nothing_is_forced():
    puzzle = lightup.parse("../..")
    assert lightup.explain(puzzle).steps == ()
    assert not lightup.explain(puzzle).solved
    assert (lightup.hint(puzzle).mistakes, lightup.hint(puzzle).step) == ((), None)


def test_no_case_puts_a_bulb_on_a_lit_cell():
    puzzle = lightup.parse("*.../.1../....")
    lit = {(0, 1), (0, 2), (0, 3), (1, 0), (2, 0)}
    steps = [lightup.hint(puzzle).step, *lightup.explain(puzzle, from_marks=True).steps]
    bulbs = {
        (r, c) for top in steps if top for step in with_chains([top]) for r, c, v in step.sets if v == "*"
    }
    assert steps[1].technique == "lit-lane"
    assert not bulbs & lit


def test_a_hard_step_comes_with_its_reasons():
    path = lightup.explain(lightup.parse(WHAT_IF_PUZZLE))
    hard = [step for step in path.steps if LEVELS.index(step.level) >= LEVELS.index("hard")]
    assert path.solved
    assert hard
    assert all(len(step.cells) > 2 and (step.chain or step.level == "hard") for step in hard)
    assert pickle.loads(pickle.dumps(path)) == path


def test_a_large_board_of_forced_bulbs_is_easier_than_a_small_what_if():
    large = lightup.Puzzle([".#" * 50, "#." * 50] * 50)
    small = next(lightup.generate(size=6, grade="expert", seed=1)).puzzle
    assert lightup.grade(large).grade == "easy"
    assert lightup.grade(large).score < lightup.grade(small).score


@pytest.mark.parametrize("level", LEVELS[:4])
def test_copies_of_a_puzzle_score_as_one(level):
    puzzle = next(lightup.generate(size=8, grade=level, seed=6)).puzzle
    copies = lightup.Puzzle([*puzzle.grid, "#" * 8] * 9)
    assert lightup.grade(copies).score == pytest.approx(lightup.grade(puzzle).score, abs=0.05)


def test_only_a_puzzle_with_one_solution_has_a_grade(kind):
    with pytest.raises(ManySolutionsError):
        kind.grade(kind.Puzzle.blank(4, 4))
    for verb in (kind.grade, kind.hint):
        with pytest.raises(NoSolutionError):
            verb(kind.parse("4./.." if kind is lightup else "1 0 0 0"))


def test_explain_from_marks():
    assert lightup.explain(lightup.parse("*./.."), from_marks=True).solved
    assert not lightup.explain(lightup.parse("*./..")).solved
    with pytest.raises(NoSolutionError, match="marks"):
        lightup.explain(lightup.parse("**/.."), from_marks=True)


def test_a_time_limit_ends_a_long_search(clock):
    clock.tick = 0.02
    lattice = ["".join("1" if (3 * r + c) % 5 == 0 else "." for c in range(20)) for r in range(20)]
    with pytest.raises(LimitError, match="time limit"):
        lightup.explain(lightup.Puzzle(lattice).edited([(0, 0, "#")]), time_limit=0.2)


def test_a_wrong_bulb_and_a_wrong_mark_are_told_apart():
    hint = lightup.hint(lightup.parse("*+./.4./.+."))
    assert hint.text.startswith("The bulb at r1c1 and the marks at r1c2 and r3c2 are wrong.")


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (lightup.parse("..2/.../2.1"), "the clues on r1c3 and r3c1 cannot all hold"),
        (meander.parse("1 0/0 0"), "the clue on r1c1 cannot hold"),
        (meander.Puzzle.blank(5, 5, doubles=False), "13 cells of one colour and 12 of the other"),
        (meander.Puzzle.blank(1, 4), "shape allows none"),
    ],
)
def test_a_puzzle_with_no_solution_is_refused_with_the_reason(puzzle, reason):
    kind = lightup if puzzle.kind == "lightup" else meander
    with pytest.raises(NoSolutionError, match=reason):
        kind.explain(puzzle)
    report = kind.analyze(puzzle)
    assert report.clash or reason in report.cause


def test_a_step_names_the_many_cells_that_it_rules_out():
    step = lightup.explain(lightup.parse("........../....22..../..........")).steps[2]
    assert "will light all of" in step.text
    for row, column, _ in step.sets:
        assert f"r{row + 1}c{column + 1}" in step.text
