from random import Random

import pytest

from lampline import BadInputError, LimitError, lightup, meander
from lampline.genres import genre_of
from support.command import json_lines, lampline
from support.makers import small_puzzles, transposed

UPSIDE_DOWN = {3: 6, 6: 3, 4: 5, 5: 4, 7: 8, 8: 7}


def flipped(puzzle):
    if puzzle.kind == "lightup":
        return lightup.Puzzle(puzzle.grid[::-1])
    rows = [[UPSIDE_DOWN.get(tile, tile) for tile in row] for row in puzzle.grid[::-1]]
    return meander.Puzzle(rows, doubles=puzzle.doubles)


def images(puzzle):
    return [puzzle := turn(puzzle) for turn in (transposed, flipped) * 4]


def test_the_same_puzzle_is_one_turned_or_mirrored(kind):
    forms = {}
    for puzzle in small_puzzles(kind, 300):
        [form] = {genre_of(image).canonical_form(image) for image in images(puzzle)}
        assert forms.setdefault(form, puzzle.grid) in [image.grid for image in images(puzzle)]


def test_a_batch_passes_over_what_is_excluded(kind):
    order = {"size": 6, "grade": "easy", "seed": 1}
    puzzles = [made.puzzle for made in kind.generate(count=12, **order)]
    turned = (Random(1).choice(images(puzzle)) for puzzle in puzzles[::2])
    assert [made.puzzle for made in kind.generate(count=6, exclude=turned, **order)] == puzzles[1::2]


def test_it_says_when_all_are_excluded():
    order = {"pattern": ["..", ".#"], "grade": "easy"}
    with pytest.raises(LimitError, match="not excluded"):
        list(lightup.generate(exclude=map(lightup.parse, ["../.0", "../.2"]), **order))


@pytest.mark.parametrize("exclude", ["old.txt", [".#"], 3])
def test_only_puzzles_can_be_excluded(exclude):
    with pytest.raises(BadInputError, match=r"(?i)puzzle"):
        lightup.generate(exclude=exclude)


def test_the_command_reads_each_file(tmp_path):
    order = ("lightup", "generate", "--size", 6, "--seed", 1)
    first, second, third = lampline(*order, "--count", 3).out.split("\n\n")
    mixed = json_lines([meander.Puzzle.blank(2, 2), lightup.parse(second)])
    for name, text in {"typed": first, "mixed": mixed, "empty": "", "bad": f"{first}\n\n..\n.q"}.items():
        (tmp_path / name).write_text(text)
    files = [f"--exclude={tmp_path / name}" for name in ("typed", "mixed", "empty")]
    assert lampline(*order, *files).out == third
    for name, cause in ("bad", "bad, line 8"), ("missing", "missing"):
        run = lampline(*order, "--exclude", tmp_path / name)
        assert (run.status, run.out) == (2, "")
        assert cause in run.err
