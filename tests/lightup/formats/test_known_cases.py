"""Small inputs in other programs' formats, with the boards that those programs show for them."""

import warnings

import pytest

from lampline import BadInputError, lightup
from support.reading import KNOWN_CASES, formats_of

WRITERS = {"pzpr-url": "puzzlink", "pzprv3": "pzprv3", "tatham-id": "tatham"}


def cases_with(key):
    return pytest.mark.parametrize(
        "case", [case for case in KNOWN_CASES if key in case], ids=lambda case: case["format"]
    )


@cases_with("grid")
def test_read(case):
    entry = formats_of(lightup).read_one(case["input"], width=case.get("width"))
    assert list(entry.puzzle.bare().grid) == case["grid"]
    assert entry.puzzle.cells_with("*") == sorted(map(tuple, case.get("bulbs", ())))
    assert entry.puzzle.cells_with("+") == sorted(map(tuple, case.get("dots", ())))
    solution = lightup.Puzzle(entry.solution).cells_with("*") if entry.solution else []
    assert solution == sorted(map(tuple, case.get("solution_bulbs", ())))


@cases_with("error")
def test_refused(case):
    with pytest.raises(BadInputError):
        lightup.parse(case["input"])


@cases_with("canonical")
def test_written_as_the_format_s_own_program_does(case):
    with warnings.catch_warnings(action="error"):
        text = lightup.dumps(lightup.parse(case["input"]), format=WRITERS[case["format"]])
    assert text.split("?")[-1].split("/")[-3:] == case["input"].rstrip("\n").split("?")[-1].split("/")[-3:]
