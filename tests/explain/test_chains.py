"""Every step of a chain follows from what was stated before it."""

from dataclasses import replace
from random import Random

import pytest

from lampline import lightup, meander
from support.makers import planted_lightup
from support.replay import LightUpRules, MeanderRules, check_step
from support.teaching import EITHER_WAY, facts

pytestmark = pytest.mark.kernel


def hard_puzzles(kind):
    if kind is meander:
        for doubles in (True, False):
            yield from (
                made.puzzle
                for made in meander.generate(size=10, grade="expert", count=25, seed=1, doubles=doubles)
            )
        yield from (made.puzzle for made in meander.generate(size=10, grade="extreme", count=4, seed=1))
    else:
        rng = Random(2)
        yield EITHER_WAY
        yield from (made.puzzle for made in lightup.generate(size=9, grade="expert", count=25, seed=1))
        yield from (planted_lightup(7, 6, rng, 0.18, 0.9) for _ in range(400))


def test_each_step_of_a_chain_follows_from_what_was_stated(kind):
    used = set()
    for puzzle in hard_puzzles(kind):
        rules, known = (LightUpRules if kind is lightup else MeanderRules)(puzzle), {}
        for step in kind.explain(puzzle).steps:
            assert bool(step.chain) == (step.level in ("expert", "extreme"))
            assert not facts(step).keys() & known.keys()
            check_step(rules, known, step)
            known |= facts(step)
            used.add(step.technique)
    assert used >= {"what-if", "either-way", "nested-what-if"}


def test_a_chain_has_no_step_to_spare():
    for made in lightup.generate(size=9, grade="expert", count=10, seed=3):
        rules, known = LightUpRules(made.puzzle), {}
        for step in lightup.explain(made.puzzle).steps:
            for at in range(1, len(step.chain) - 1) if step.technique == "what-if" else ():
                with pytest.raises(AssertionError):
                    check_step(rules, known, replace(step, chain=step.chain[:at] + step.chain[at + 1 :]))
            known |= facts(step)
