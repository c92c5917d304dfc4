import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lampline import BadInputError, LimitError, lightup, meander
from lampline.generate.batches import Try, _Patience
from lampline.generate.efforts import MOST_EFFORT
from lampline.generate.plan import planned
from lampline.lightup.generating import TECHNIQUES as LIGHTUP_TECHNIQUES, Order
from lampline.lightup.hardening import Hardener
from lampline.meander.cells import tile_images, to_cells
from lampline.meander.generating import TECHNIQUES
from lampline.model.steps import LEVELS
from lampline.model.symmetry import canonical_form
from lampline.runtime.budget import Budget


@pytest.mark.parametrize("level", LEVELS)
def test_puzzles_are_as_ordered(kind, level):
    count = 1 if level == "extreme" else 6
    batch = list(kind.generate(size=(12, 10), grade=level, count=count, seed=1))
    assert len({made.puzzle for made in batch}) == count
    for made in batch:
        result, grade = kind.solve(made.puzzle), kind.grade(made.puzzle)
        assert (made.puzzle.width, made.puzzle.height) == (12, 10)
        assert (result.status, result.solution) == ("unique", made.solution)
        assert (grade.grade, grade.score) == (level, made.score)
        assert made.grade == level


def test_a_seed_gives_the_same_batch_with_any_executor(kind):
    order = {"size": 6, "grade": "hard", "count": 12, "seed": 7}
    batch = list(kind.generate(**order))
    with ThreadPoolExecutor(3) as executor:
        assert list(kind.generate(**order, executor=executor)) == batch
    assert list(kind.generate(**order | {"count": 3})) == batch[:3]
    assert list(kind.generate(**order | {"seed": 8})) != batch


def images(grid):
    for _ in range(4):
        grid = tuple("".join(column) for column in zip(*reversed(grid), strict=True))
        yield from (grid, grid[::-1])


def test_no_puzzle_comes_twice_even_turned_or_mirrored():
    batch = []
    with pytest.raises(LimitError, match=r"gave up after \d+ puzzles.*Ask for fewer"):
        batch.extend(lightup.generate(size=3, grade="easy", count=1000, seed=1, symmetry="none"))
    assert len(batch) > 5
    assert len({min(images(made.puzzle.grid)) for made in batch}) == len(batch)


def test_turned_and_mirrored_meanders_are_alike():
    blank = meander.Puzzle.blank(4, 4)
    loops = [to_cells(meander.Puzzle(grid)) for grid in meander.solutions(blank)]
    unlike = {canonical_form(cells, 4, tile_images) for cells in loops}
    assert len(unlike) == meander.count(blank, up_to_symmetry=True)


@pytest.mark.parametrize(
    "order",
    [{"size": 0}, {"size": "9"}, {"size": (3, 4, 5)}, {"size": 2001}, {"grade": "tough"}, {"count": -1}],
)
def test_a_bad_order_is_refused_at_once(kind, order):
    with pytest.raises(BadInputError):
        kind.generate(**order)


def test_the_time_limit_holds_for_a_puzzle(kind, clock):
    clock.tick = 0.001
    with pytest.raises(LimitError, match="time limit"):
        next(kind.generate(size=4, grade="extreme", seed=1, time_limit=0.01))


def test_a_ramp_never_falls_and_has_both_ends(kind):
    batch = list(kind.generate(size="6..10", grade="easy..hard", count=6, seed=1))
    sides, levels = [made.puzzle.width for made in batch], [made.grade for made in batch]
    assert sides == ([6, 6, 7, 8, 9, 10] if kind is lightup else [6, 6, 8, 8, 10, 10])
    assert levels == ["easy", "easy", "medium", "medium", "hard", "hard"]
    assert [kind.grade(made.puzzle).grade for made in batch] == levels


@pytest.mark.parametrize("count", [2, 3, 8, 9, 10, 100, 10**15])
def test_a_ramp_fits_any_count(count):
    stages = list(planned("10x8..18x10", "medium..extreme", count, None, {}).stages())
    assert sum(stage.puzzles for stage in stages) == count
    steps = [(*stage.size, *stage.levels) for stage in stages]
    assert (steps[0], steps[-1]) == ((10, 8, 1), (18, 10, 4))
    assert all(list(column) == sorted(column) for column in zip(*steps, strict=True))


def test_any_grade_gives_several_and_says_which(kind):
    batch = list(kind.generate(size=8, grade="any", count=10, seed=1))
    assert len({made.grade for made in batch}) > 2
    assert all(kind.grade(made.puzzle).grade == made.grade for made in batch)


@pytest.mark.parametrize(
    ("kind", "technique", "grade", "level"),
    [
        (lightup, "fish", None, "hard"),
        (lightup, "chain", "expert", "expert"),
        (meander, "way-out", None, "medium"),
    ],
)
def test_the_solving_path_uses_the_technique(kind, technique, grade, level):
    for made in kind.generate(size=8, technique=technique, grade=grade, count=2, seed=1):
        assert made.grade == level
        assert technique in {step.technique for step in kind.explain(made.puzzle).steps}


def test_the_techniques_are_those_of_the_catalogue():
    page = (Path(__file__).parents[2] / "docs" / "techniques.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"### `(\S+)` \((\w+)\)", page)) == LIGHTUP_TECHNIQUES | TECHNIQUES


@pytest.mark.parametrize(
    ("order", "complaint"),
    [
        ({"size": "9..7"}, "shrink"),
        ({"size": "7x9..8"}, "shrink"),
        ({"size": "7.."}, "not a ramp"),
        ({"grade": "hard..easy"}, "easy..hard"),
        ({"grade": "easy..any"}, "one of"),
        ({"grade": "easy..hard", "count": 1}, "at least 2"),
        ({"technique": "guess"}, "what-if"),
        ({"technique": "what-if", "grade": "hard..expert"}, "only at expert"),
    ],
)
def test_a_bad_ramp_or_technique_is_named(kind, order, complaint):
    with pytest.raises(BadInputError, match=complaint):
        kind.generate(**{"count": 4} | order)


def test_giving_up_blames_the_technique_if_all_else_was_met():
    with pytest.raises(LimitError, match=r"that uses only-spot. .* another seed or technique"):
        next(lightup.generate(size=1, technique="only-spot", blocks=0, seed=1))


def test_a_technique_of_doubles_is_refused_without_them():
    with pytest.raises(BadInputError, match="needs double tiles"):
        meander.generate(technique="seven-or-eight", doubles=False)


def test_repeats_cut_short_the_patience_with_bad_luck():
    def failures_borne(patience):
        patience.renew()
        return next(n for n in range(999) if not patience.outlasts(Try(None, MOST_EFFORT // 10)))

    patience = _Patience(MOST_EFFORT, Budget())
    assert failures_borne(patience) == 79
    patience.outlasts(Try(next(lightup.generate(size=3, grade="easy", seed=1)), 0))
    assert failures_borne(patience) == 9


def test_an_extreme_puzzle_that_is_dropped_counts_in_full(monkeypatch):
    effort = 1000
    monkeypatch.setattr(Hardener, "puzzle", lambda *_: (bytes([3] * 100), bytes([1] * 100), (), effort))
    order = Order(10, 10, 4, None, "half-turn", "varied", 0b11111)
    assert order.attempt(1, MOST_EFFORT, Budget()).effort == effort
