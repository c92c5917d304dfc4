"""`--from json` takes the usual way, so each input is held to the output that it gives."""

import json

import pytest

from lampline import lightup
from lampline.cli import fast_path
from lampline.cli.options import Call
from support.command import json_lines, lampline
from support.makers import small_puzzles

UNUSUAL = [
    *({"grid": [".#."], "id": id} for id in ("Rätsel", 7, 10**30, 1.5, None, True, ["a"], "")),
    *({"kind": kind, "grid": [".#."]} for kind in ("lightup", "meander", None)),
    *({"grid": [".#."], key: ["*#."]} for key in ("solution", "status", "source")),
    {"grid": [".#."], "grade": "easy", "score": 3},
    *({"grid": grid} for grid in ([], [""], ".#.", {".": 1}, [[".", "#"]], [".#", "."], [1], None)),
    *({"grid": [row]} for row in ("*#+", "+#.", ".5", "\x03", ".\0", "\u00b7", "\ud800", ".#" * 40)),
    {"link": "akari/2/2/j"},
    {"error": "refused before", "line": 9},
    [{"grid": ["."]}],
    "grid",
]
DAMAGED = [
    '{"grid": ["."]} {"grid": ["#"]}',
    '{"grid": ["."]},',
    '{"grid": [".}',
    '{"grid":\n["."]}',
    "[" * 5000,
]


@pytest.mark.parametrize("options", [[], ["--from-marks"], ["--any"], ["--most"]], ids=str)
def test_both_ways_give_the_same_output(options):
    text = json_lines(small_puzzles(lightup, 300)) + "\n".join([*map(json.dumps, UNUSUAL), *DAMAGED])
    fast, usual = (
        lampline("lightup", "solve", "--json", *options, *more, stdin=text)
        for more in ([], ["--from", "json"])
    )
    assert (fast.status, fast.out, fast.err) == (usual.status, usual.out, usual.err)
    assert len(fast.out.splitlines()) > 300 + len(UNUSUAL)


def test_just_the_unique_puzzles_take_the_fast_path():
    puzzles = small_puzzles(lightup, 300)
    entries = fast_path.entries(Call("lightup", puzzle=json_lines(puzzles)))
    assert [isinstance(entry, str) for entry in entries] == [lightup.count(p) == 1 for p in puzzles]
