"""The page of techniques is true, and every technique is sound on boards with many solutions."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from lampline import lightup, meander
from lampline.explain.scoring import WEIGHTS
from lampline.lightup import wording as lightup_wording
from lampline.meander import wording as meander_wording
from support.makers import planted_lightup, revealed
from support.teaching import EITHER_WAY, facts, is_true_of, meander_position, with_chains

PAGE = (Path(__file__).parents[2] / "docs" / "techniques.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(
    r"### `(\S+)` \((\w+)\)\n.*?```([^\n]+)\n(.*?)\n```\n\n((?:>[^\n]*\n)+)", PAGE, re.DOTALL
)
WHAT_IFS = {"what-if", "either-way", "nested-what-if"}


def example_step(technique, language, picture):
    if language == "lightup":
        kind, puzzle, options = lightup, lightup.Puzzle(picture.split()), {}
    else:
        puzzle, links = meander_position(picture, doubles=language == "meander")
        kind, options = meander, {"links": links}
    if technique in ("lit-lane", "given-tile"):
        return kind.explain(puzzle, from_marks=True).steps[0]
    return kind.hint(puzzle, **options).step


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example[0])
def test_each_worked_example_is_what_hint_says(example):
    technique, level, language, picture, quote = example
    step = example_step(technique, language, picture)
    assert (step.technique, step.level) == (technique, level)
    said = " ".join(inner.text for inner in with_chains([step]))
    assert re.sub(r"(?m)^> *(- )?", "", quote).split() == said.split()


def test_the_page_has_every_technique():
    techniques = {*lightup_wording.SENTENCES, *meander_wording.SENTENCES, *WHAT_IFS}
    assert sorted(example[0] for example in EXAMPLES) == sorted(techniques)
    assert WEIGHTS.keys() <= techniques


def loose_lightups(rng):
    yield EITHER_WAY
    for _ in range(1500):
        yield planted_lightup(
            rng.randint(3, 7), rng.randint(3, 7), rng, rng.uniform(0.12, 0.3), rng.uniform(0.6, 1)
        )


def loose_meanders(rng):
    for _ in range(500):
        doubles = rng.random() < 0.6
        blank = meander.Puzzle.blank(rng.randint(4, 7), rng.choice((4, 6)), doubles=doubles)
        loop = next(meander.sample(blank, seed=rng.randrange(10**6), fast=True))
        yield revealed(loop, rng.uniform(0.12, 0.25), rng, doubles)


@pytest.mark.parametrize(
    ("kind", "boards", "wording"),
    [(lightup, loose_lightups, lightup_wording), (meander, loose_meanders, meander_wording)],
    ids=["lightup", "meander"],
)
def test_every_technique_holds_in_every_solution(kind, boards, wording):
    used = Counter()
    for puzzle in boards(Random(5)):
        if not 1 < kind.count(puzzle) < 150:
            continue
        solutions = list(kind.solutions(puzzle))
        for step in kind.explain(puzzle).steps:
            used[step.technique] += 1
            for place, value in facts(step).items():
                assert all(is_true_of(solution, place, value) for solution in solutions), (puzzle, step)
    assert used.keys() == {*wording.SENTENCES, *WHAT_IFS}
