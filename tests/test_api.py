"""The public names, which later releases keep."""

from inspect import Parameter, signature

import pytest

import lampline
from lampline import lightup, meander

TAKING_A_PUZZLE = [
    "dumps",
    "solve",
    "tune",
    "check",
    "analyze",
    "count",
    "distribution",
    "solutions",
    "sample",
    "explain",
    "hint",
    "grade",
    "draw",
]
SHARED = {"Puzzle", "parse", "generate", *TAKING_A_PUZZLE}


def test_both_kinds_offer_the_same_names():
    assert set(lightup.__all__) == SHARED | {"solve_masks"}
    assert set(meander.__all__) == SHARED | {"complete"}


@pytest.mark.parametrize("module", [lampline, lightup, meander])
def test_every_public_name_loads(module):
    assert set(module.__all__) <= set(dir(module))
    assert all(getattr(module, name) for name in module.__all__)


def test_options_are_keyword_only(kind):
    for name in kind.__all__:
        parameters = signature(getattr(kind, name)).parameters.values()
        positional = {parameter.name for parameter in parameters if parameter.kind != Parameter.KEYWORD_ONLY}
        assert positional <= {"puzzle", "answer", "text", "grid", "masks"}, name


@pytest.mark.parametrize("name", TAKING_A_PUZZLE)
def test_anything_but_a_puzzle_of_the_kind_is_refused(kind, name):
    other = meander if kind is lightup else lightup
    for stranger in ("../..", None, other.Puzzle.blank(2, 2)):
        with pytest.raises(lampline.BadInputError, match="expected a"):
            getattr(kind, name)(stranger)
