"""A hint leads to the next bulb or tile, by sound steps that it needs, in pieces that fit the picture."""

import re
from functools import cache
from random import Random

import pytest

from lampline import lightup, meander
from lampline.lightup.genre import LIGHTUP
from lampline.meander.tiles import SIDES, STEPS
from lampline.model.grid import cell_name
from lampline.model.steps import LEVELS
from support.brute_force import all_solutions, neighbours, seen_from
from support.makers import planted_lightup, small_puzzles
from support.replay import LightUpRules, MeanderRules, check_step
from support.teaching import facts, is_true_of

pytestmark = pytest.mark.kernel


def played(puzzle):
    """Each position and its hint, for a player who marks only bulbs or tiles."""
    kind, position = lightup if puzzle.kind == "lightup" else meander, puzzle
    while (hint := kind.hint(position)).step:
        yield position, (steps := [hint.step, *hint.further])
        if not (sets := [edit for edit in steps[-1].sets if edit[2] != "+"]):
            return
        board = position if kind is lightup else meander.Puzzle(position.position)
        position = puzzle.marked(board.edited(sets).grid)


@cache
def games(kind):
    made = [one for grade in LEVELS[2:4] for one in kind.generate(size=8, grade=grade, count=6, seed=7)]
    return [(one.solution, *turn) for one in made for turn in played(one.puzzle)]


def all_steps(kind):
    return [step for *_, steps in games(kind) for step in steps]


def at_a_glance(position):
    """The marks, with the cells that are lit or beside a finished number."""
    whites, bulbs = set(position.cells_with(".+*")), set(position.cells_with("*"))
    crosses = set(position.cells_with("+")).union(*(seen_from(whites, bulb) for bulb in bulbs))
    for row, column in position.cells_with("01234"):
        if len(neighbours((row, column)) & bulbs) == int(position.grid[row][column]):
            crosses |= neighbours((row, column)) & whites
    return dict.fromkeys(crosses, "+") | dict.fromkeys(bulbs, "*")


def links_of_tiles(position):
    return {
        tuple(sorted([(r, c), (r + down, c + right)])): bool(SIDES[tile] & side)
        for r, row in enumerate(position.position)
        for c, tile in enumerate(row)
        for side, (down, right) in STEPS.items()
        if tile
    }


def test_hints_hold_in_every_solution(kind):
    rng = Random(3)
    puzzles = list(small_puzzles(kind, 60, seed=13))
    puzzles += [planted_lightup(4, 5, rng, 0.2, 0.9) for _ in range(120 * (kind is lightup))]
    for puzzle in puzzles:
        solutions = all_solutions(puzzle)
        for _, steps in played(puzzle) if solutions else ():
            stated = [fact for step in steps for fact in facts(step).items()]
            assert all(is_true_of(solution, *fact) for solution in solutions for fact in stated), puzzle


def test_only_the_last_step_makes_a_mark(kind):
    for solution, _, steps in games(kind):
        assert any(value != "+" for *_, value in steps[-1].sets)
        assert all(value == "+" for step in steps[:-1] for *_, value in step.sets)
        assert all(is_true_of(solution, *fact) for step in steps for fact in facts(step).items())


def test_each_what_if_follows_from_what_the_hint_has_said(kind):
    for _, position, steps in games(kind):
        if kind is lightup:
            rules, known = LightUpRules(position.bare()), at_a_glance(position)
        else:
            rules, known = MeanderRules(meander.Puzzle(position.position)), links_of_tiles(position)
        for step in steps:
            check_step(rules, known, step)
            known |= facts(step)


def has_no_local_solution(rules, known, cells):
    """Whether every filling of the free cells among `cells` breaks a rule at one of them."""
    if any(rules.is_broken(known, cell) for cell in cells):
        return True
    free = next((cell for cell in cells if cell in rules.whites and cell not in known), None)
    return bool(free) and all(has_no_local_solution(rules, known | {free: mark}, cells) for mark in "*+")


def follows(rules, known, step):
    """From the rules at the step's own cells. What-ifs are replayed elsewhere."""
    cells = [*step.cells, *facts(step)]
    return all(
        has_no_local_solution(rules, known | {cell: rules.opposite(value)}, cells)
        for cell, value in facts(step).items()
    )


def test_each_pattern_can_be_checked_from_its_own_cells_and_none_can_go():
    chains = 0
    for _, position, steps in games(lightup):
        rules, known = LightUpRules(position.bare()), at_a_glance(position)
        assert "saturated-clue" not in [step.technique for step in steps]
        for step in steps:
            assert step.chain or follows(rules, known, step), (position, step)
            known |= facts(step)
        if len(steps) == 2 and steps[1].level == "easy":
            chains += 1
            assert not follows(rules, at_a_glance(position), steps[1])
    assert chains > 10


def test_no_easier_level_reaches_a_bulb():
    for _, position, steps in games(lightup):
        if not any(step.chain for step in steps):
            path = lightup.explain(position, from_marks=True).steps
            end = next(at for at, step in enumerate(path) if "*" in facts(step).values())
            hardest = [max(LEVELS.index(step.level) for step in way) for way in (steps, path[: end + 1])]
            assert hardest[0] <= hardest[1]


def test_parts_are_small_and_match_the_picture(kind):
    path = [step for _, position, _ in games(kind)[::40] for step in kind.explain(position).steps]
    for step in all_steps(kind) + path:
        for piece in step.parts or [step]:
            assert len(piece.text.split()) <= 30, piece
            assert len(set(re.findall(r"r\d+c\d+", piece.text))) <= 5, piece
            assert piece.cells
            assert "empty" not in piece.text
        assert not (step.parts and step.picture) or len(step.parts) == len(step.picture)


def test_a_part_has_the_cells_that_it_names_and_its_role(kind):
    assert any(step.parts and step.parts[-1].conclusion for step in all_steps(kind))
    for step in all_steps(kind):
        assert " ".join(step.sentences) == step.text
        assert not any(re.search(r"\. (?!Now r)|[{}]", sentence) for sentence in step.sentences), step
        groups = dict(group for layer in step.picture for group in layer.groups)
        is_supposing = any(layer.sets or layer.links for layer in step.picture)
        for part in step.parts:
            named = set(re.findall(r"r\d+c\d+", part.text))
            lettered = {cell for word in re.findall(r"\w+", part.text) for cell in groups.get(word, ())}
            assert named | set(map(cell_name, lettered)) <= set(map(cell_name, part.cells)), part
            assert set(map(cell_name, part.settles)) <= named, part
            assert bool(part.conclusion) == (is_supposing and part is step.parts[-1]), part
            assert part.text.endswith(part.conclusion)


def test_a_part_settles_its_bulbs_before_the_step_ends():
    step = LIGHTUP.idea("diagonal-1-3").step
    bulbs = tuple((row, column) for row, column, value in step.sets if value == "*")
    assert [part.settles for part in step.parts] == [(), (), bulbs, ()]


def test_the_text_alone_says_what_each_letter_stands_for():
    groups = [
        (step, *group) for step in all_steps(lightup) for layer in step.picture for group in layer.groups
    ]
    assert len(groups) > 50
    for step, letter, cells in groups:
        named = re.search(rf"\b{letter} \((.*?)\)", step.text)[1]
        assert re.findall(r"r\d+c\d+", named) == list(map(cell_name, cells))


def test_a_chain_is_numbered_in_order(kind):
    chains = [step for step in all_steps(kind) if step.chain or step.technique == "chain"]
    assert chains
    for step in chains:
        numbers = [{text for text, _ in layer.labels} for layer in step.picture[:-1]]
        assert numbers == [{str(number)} for number in range(1, len(step.parts))]


def test_a_short_what_if_stands_in_for_a_long_pattern():
    """The puzzles are hard, so a path of patterns is always there."""
    made = lightup.generate(size=10, grade="hard", count=8, seed=1)
    steps = [step for one in made for _, hint in played(one.puzzle) for step in hint]
    what_ifs = [step for step in steps if step.chain]
    assert 0 < len(what_ifs) < sum(step.level == "hard" for step in steps)
    assert all(len(step.parts) <= 9 for step in what_ifs)


def test_a_finished_number_needs_no_step_but_shows_in_the_picture():
    hint = lightup.hint(lightup.parse("0.1./#.##"))
    assert (hint.step.sets, hint.further) == (((0, 3, "*"),), ())
    assert hint.step.picture[0].known == ((0, 1),)


@pytest.mark.parametrize(
    ("grid", "technique"), [("0.../..../..../....", "saturated-clue"), ("1../.../...", "tight-diagonal")]
)
def test_where_no_bulb_follows_the_hint_is_the_next_step(grid, technique):
    hint = lightup.hint(lightup.parse(grid))
    assert (hint.step.technique, hint.further) == (technique, ())
