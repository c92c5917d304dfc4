"""Seeded properties that hold for every format of both kinds."""

import re
from pathlib import Path
from random import Random

import pytest

from lampline import lightup, meander
from support.reading import assert_refused_or_round_trips, assert_round_trips, random_puzzle

pytestmark = pytest.mark.parametrize("kind", [lightup, meander], ids=["lightup", "meander"])


def test_every_format_refuses_a_puzzle_or_gives_it_back(kind):
    rng = Random(1)
    for _ in range(400):
        assert_round_trips(kind, random_puzzle(kind, rng))


def test_damaged_input_is_refused_cleanly_or_round_trips(kind):
    rng = Random(2)
    for _ in range(1500):
        assert_refused_or_round_trips(kind, rng)


def test_the_manual_has_an_example_of_every_format(kind):
    page = (Path(__file__).parents[1] / "docs/formats.md").read_text(encoding="utf-8")
    examples = re.findall(rf"```{kind.Puzzle.kind}\n(.*?)```", page, re.DOTALL)
    assert {kind.FORMATS.read_one(text).format for text in examples} == set(kind.FORMATS.readable)
