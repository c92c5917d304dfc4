"""Every technique has an idea, a true entry in the docs, and is sound on boards with many solutions.

Run this file with `PYTHONPATH=tests` to write the catalogue and its pictures anew.
"""

import textwrap
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from lampline import Step, lightup, meander
from lampline.explain.ideas import catalogue
from lampline.explain.scoring import WEIGHTS
from lampline.genres import GENRES
from lampline.lightup import wording as lightup_wording
from lampline.meander import wording as meander_wording
from lampline.model.steps import LEVELS
from support.makers import planted_lightup, revealed
from support.teaching import EITHER_WAY, facts, is_true_of

pytestmark = pytest.mark.kernel
DOCS = Path(__file__).parents[2] / "docs"
PAGE = DOCS / "techniques.md"
WHAT_IFS = ["what-if", "either-way", "nested-what-if"]
STAND_IN = ("meander", "nested-what-if")
"""No board that needs it is small, so its example is a single what-if."""

ENTRIES = [
    (kind, name) for kind in ("lightup", "meander") for name in catalogue(kind) if (kind, name) != STAND_IN
]


def image(kind, technique):
    """The path and the SVG of a hard technique's picture."""
    _, puzzle, links, step = GENRES[kind].idea(technique)
    earlier = [Step("given", "easy", "", (), (), tuple(links))]
    drawing = (lightup if kind == "lightup" else meander).draw(puzzle, step=step, earlier=earlier)
    return {f"images/{kind}-{technique}.svg": drawing.svg()} if LEVELS.index(step.level) >= 2 else {}


def entry(kind, technique):
    text, puzzle, _, step = GENRES[kind].idea(technique)
    text += " This example has no doubles." * (kind == "meander" and not puzzle.doubles)
    shown = [f"![{technique}]({path})" for path in image(kind, technique)]
    quote = textwrap.fill(step.text, 116, initial_indent="> ", subsequent_indent="> ")
    shown = shown or [f"```\n{catalogue(kind)[technique]['example']}\n```", quote]
    return "\n\n".join([f"### `{technique}` ({step.level})", textwrap.fill(text, 116), *shown]) + "\n"


@pytest.mark.parametrize(("kind", "technique"), ENTRIES)
def test_the_docs_show_each_idea_as_it_is_told(kind, technique):
    assert GENRES[kind].idea(technique).record()["step"]["technique"] == technique
    assert entry(kind, technique) in PAGE.read_text(encoding="utf-8")
    for path, svg in image(kind, technique).items():
        assert (DOCS / path).read_text(encoding="utf-8") == svg


def test_every_technique_has_an_idea():
    assert list(catalogue("lightup")) == [*lightup_wording.SENTENCES, *WHAT_IFS]
    assert list(catalogue("meander")) == [*meander_wording.SENTENCES, *WHAT_IFS]
    assert WEIGHTS.keys() <= {technique for _, technique in ENTRIES}
    assert GENRES[STAND_IN[0]].idea(STAND_IN[1]).step.technique == "what-if"
    assert all(set(catalogue(kind)) == set(GENRES[kind].techniques) for kind in ("lightup", "meander"))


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


if __name__ == "__main__":
    sections = PAGE.read_text(encoding="utf-8").split("\n## ")
    for name, at in (("lightup", -2), ("meander", -1)):
        techniques = [technique for kind, technique in ENTRIES if kind == name]
        sections[at] = "\n".join([sections[at].split("\n### ")[0], *(entry(name, t) for t in techniques)])
        for path, svg in (item for technique in techniques for item in image(name, technique).items()):
            (DOCS / path).write_text(svg, encoding="utf-8")
    PAGE.write_text("\n## ".join(sections), encoding="utf-8")
