"""Tuning goes by the search and the grader. Here counting, brute force and `explain` judge its results."""

from itertools import combinations, product
from random import Random

import pytest

from lampline import BadInputError, LimitError, lightup, meander
from lampline.model.steps import LEVELS
from support.brute_force import all_solutions
from support.command import json_lines, lampline
from support.makers import TWO_SOLUTIONS, mistyped, small_puzzles

GENRES = {"lightup": (lightup, {}), "meander": (meander, {}), "simpleloop": (meander, {"clues": "holes"})}


def changes(old, new):
    cells = product(range(old.height), range(old.width))
    return tuple((r, c, new.grid[r][c]) for r, c in cells if old.grid[r][c] != new.grid[r][c])


def drawing(puzzle):
    return set(puzzle.cells_with("#01234" if puzzle.kind == "lightup" else [-1]))


def assert_sound(kind, old, tuned):
    assert tuned.edits == changes(old, tuned.puzzle)
    assert kind.count(tuned.puzzle) == 1
    assert kind.check(tuned.puzzle, tuned.solution)
    levels = [step.level for step in kind.explain(tuned.puzzle).steps]
    assert tuned.grade == max(levels, key=LEVELS.index, default="easy")
    assert tuned.score == kind.grade(tuned.puzzle).score


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize(("start", "aim"), [("easy", "medium"), ("hard", "expert"), ("expert", "medium")])
def test_a_puzzle_reaches_the_grade(genre, start, aim):
    kind, options = GENRES[genre]
    for made in kind.generate(size=8, grade=start, count=2, seed=1, **options):
        [tuned] = kind.tune(made.puzzle, grade=aim, seed=1, **options)
        assert_sound(kind, made.puzzle, tuned)
        assert tuned.grade == aim
        if genre == "simpleloop":
            assert not tuned.puzzle.cells_with(range(1, 9))
        else:
            assert drawing(tuned.puzzle) == drawing(made.puzzle)


def test_an_expert_puzzle_becomes_extreme():
    [made] = meander.generate(size=8, grade="expert", seed=1)
    [tuned] = meander.tune(made.puzzle, grade="extreme", seed=1)
    assert_sound(meander, made.puzzle, tuned)
    assert tuned.grade == "extreme"


@pytest.mark.parametrize(("aim", "sign"), [("harder", 1), ("easier", -1)])
def test_harder_and_easier_give_different_choices_that_a_seed_repeats(kind, aim, sign):
    [made] = kind.generate(size=8, grade="medium", seed=3)
    choices = kind.tune(made.puzzle, grade=aim, count=3, seed=2)
    assert choices == kind.tune(made.puzzle, grade=aim, count=3, seed=2)
    assert len({tuned.puzzle for tuned in choices}) == 3
    small = [len(tuned.edits) for tuned in choices if abs(tuned.score - made.score) < 0.5]
    assert small == sorted(small)
    for tuned in choices:
        assert_sound(kind, made.puzzle, tuned)
        assert sign * (tuned.score - made.score) >= 0.1


def test_a_small_move_is_worth_a_few_more_edits():
    hard = lightup.parse(
        "..3...#../....1..../#..#.#..2/..#...#../.1..1..#./..#...2../3..#.#..2/....2..../..0...#.."
    )
    [drop] = lightup.tune(hard, grade="medium", seed=1)
    [nudge] = lightup.tune(hard, grade="easier", seed=1)
    assert_sound(lightup, hard, nudge)
    assert 0.1 <= lightup.grade(hard).score - nudge.score <= 0.5
    assert len(drop.edits) < len(nudge.edits) <= len(drop.edits) + 2


def test_a_large_move_comes_where_there_is_no_small_one():
    made = list(lightup.generate(size=10, grade="hard", count=3, seed=1))[-1]
    [tuned] = lightup.tune(made.puzzle, grade="harder", seed=1)
    assert_sound(lightup, made.puzzle, tuned)
    assert tuned.score - made.score > 0.5


@pytest.mark.parametrize(("start", "aim"), [("expert", "harder"), ("extreme", "easier")])
def test_the_hardest_puzzles_can_be_nudged(start, aim):
    [made] = lightup.generate(size=8, grade=start, seed=1)
    [tuned] = lightup.tune(made.puzzle, grade=aim, seed=1)
    assert_sound(lightup, made.puzzle, tuned)
    assert tuned.grade == "expert"


def test_no_fewer_edits_would_do():
    def reaches(puzzle):
        return lightup.solve(puzzle).status == "unique" and lightup.grade(puzzle).grade == "easy"

    for made in lightup.generate(size=6, grade="hard", count=6, seed=1):
        [tuned] = lightup.tune(made.puzzle, grade="easy", seed=1)
        edits = [(*block, clue) for block in sorted(drawing(made.puzzle)) for clue in "#01234"]
        fewer = combinations(edits, min(len(tuned.edits) - 1, 2))
        assert not any(reaches(made.puzzle.edited(some)) for some in fewer)


def test_any_small_draft_is_mended(kind):
    for draft in small_puzzles(kind, 40):
        clueless = kind is meander and meander.Puzzle(
            [[min(tile, 0) for tile in row] for row in draft.grid], doubles=draft.doubles
        )
        if clueless and not all_solutions(clueless):
            with pytest.raises(LimitError, match="no edits that leave one solution"):
                kind.tune(draft, seed=1)
            continue
        [tuned] = kind.tune(draft, seed=1)
        assert tuned.edits == changes(draft, tuned.puzzle)
        assert all_solutions(tuned.puzzle) == [tuned.solution]
        assert bool(tuned.edits) == (len(all_solutions(draft)) != 1)


def test_a_draft_with_two_typos_reaches_a_grade(kind):
    [made], rng = kind.generate(size=8, seed=2), Random(1)
    draft = mistyped(mistyped(made.puzzle, "changed", rng), "changed", rng)
    [tuned] = kind.tune(draft, grade="medium", seed=1)
    assert_sound(kind, draft, tuned)
    assert tuned.grade == "medium"
    assert len(tuned.edits) <= 2


def test_blocks_come_only_where_numbers_cannot_do():
    # No number can be added that leaves one solution, but the 1 can be changed.
    draft = lightup.parse(".1/..")
    assert drawing(lightup.tune(draft, seed=1)[0].puzzle) == drawing(draft)
    draft = lightup.parse("...../...../..#../...../.....")
    [tuned] = lightup.tune(draft, seed=1)
    assert_sound(lightup, draft, tuned)
    assert drawing(draft) < drawing(tuned.puzzle) == {(4 - r, 4 - c) for r, c in drawing(tuned.puzzle)}


def test_holes_keep_their_symmetry():
    holes = [(1, 2, -1), (6, 5, -1), (3, 1, -1), (4, 6, -1)]
    draft = meander.Puzzle.blank(8, 8, doubles=False).edited(holes)
    for tuned in meander.tune(draft, grade="medium", clues="holes", count=2, seed=1):
        assert_sound(meander, draft, tuned)
        assert drawing(tuned.puzzle) == {(7 - r, 7 - c) for r, c in drawing(tuned.puzzle)}


def test_a_time_limit_keeps_the_choices_found(clock):
    [made] = lightup.generate(size=10, seed=1)
    clock.tick = 1
    choices = lightup.tune(made.puzzle, grade="harder", count=1000, seed=1, time_limit=500)
    assert "time limit" in choices[0].limit
    assert_sound(lightup, made.puzzle, choices[0])


@pytest.mark.parametrize("options", [{"grade": "any"}, {"count": 0}, {"seed": "x"}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(BadInputError, match=next(iter(options))):
        lightup.tune(lightup.parse(".#"), **options)


def test_the_command_prints_a_puzzle_that_reads_back():
    run = lampline("lightup", "tune", TWO_SOLUTIONS, "--seed", 1)
    assert "on r10c2" in run.err
    assert lightup.count(lightup.parse(run.out)) == 1
    assert "no edit is needed" in lampline("lightup", "tune", stdin=run.out).err


@pytest.mark.parametrize(
    ("genre", "form"),
    [("lightup", "puzzlink"), ("lightup", "tatham"), ("meander", "box"), ("meander", "matrix")],
)
def test_the_puzzle_comes_in_the_form_that_it_came_in(genre, form):
    draft = lampline(genre, "convert", "--to", form, stdin="..../..../..../....").out
    record = lampline(genre, "tune", "--seed", 1, "--json", stdin=draft).out
    expected = lampline(genre, "convert", "--to", form, stdin=record).out
    assert lampline(genre, "tune", "--seed", 1, stdin=draft).out == expected


def test_a_form_that_cannot_hold_tiles_gives_way_to_a_grid():
    link = lampline("simpleloop", "convert", "--to", "puzzlink", stdin="..../..../..../....").out
    tuned = meander.parse(lampline("meander", "tune", "--seed", 1, stdin=link).out)
    assert len(all_solutions(tuned)) == 1


def test_a_typed_simple_loop_comes_in_the_signs_of_a_draft():
    text = lampline("simpleloop", "tune", "..../..../..../....", "--seed", 1).out
    assert set(text.removeprefix("no doubles")) == set("#.\n")
    assert len(all_solutions(meander.parse(text))) == 1


def test_giving_up_says_when_symmetry_may_be_the_obstacle():
    run = lampline("simpleloop", "tune", ".../.#./...", "--grade", "hard")
    assert run.status == 3
    assert "try a draft with less symmetry" in run.err


def test_the_record_is_that_of_the_new_puzzle():
    old = meander.Puzzle([[0] * 4] * 4, marks=[[5, 0, 0, 0], *[[0] * 4] * 3], id="a")
    records = lampline("meander", "tune", "--json", "--count", 2, stdin=json_lines([old])).records
    assert len(records) == 2
    for record in records:
        assert meander.Puzzle(record["grid"], id=record["id"]) == old.bare().edited(record["edits"])
        assert all_solutions(meander.Puzzle(record["grid"])) == [tuple(map(tuple, record["solution"]))]
        assert "marks" not in record


def test_giving_up_says_what_was_reached():
    run = lampline("lightup", "tune", ".2/..", "--grade", "hard", "--json")
    assert (run.status, run.records[0]["edits"]) == (3, None)
    assert "The nearest was easy 1." in run.records[0]["limit"]


def test_a_grade_has_the_path_of_the_explanation(kind):
    for made in kind.generate(size=8, grade="easy..extreme", count=5, seed=1):
        assert kind.grade(made.puzzle).path == tuple(step.level for step in kind.explain(made.puzzle).steps)


def test_the_text_shows_a_sign_for_each_step():
    puzzle = str(next(lightup.generate(grade="hard", seed=1)).puzzle)
    [record] = lampline("lightup", "grade", "--json", stdin=puzzle).records
    [line] = lampline("lightup", "grade", stdin=puzzle).out.splitlines()
    assert line.split(" path ")[1] == "".join(".mH"[LEVELS.index(level)] for level in record["path"])
