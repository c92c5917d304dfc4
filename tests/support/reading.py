"""What the tests of formats share: readings, and damaged inputs.

`python -m support.reading SECONDS [SEED]`, run in tests/, fuzzes the readers.
"""

import json
import sys
import time
from pathlib import Path
from random import Random

from lampline import BadInputError, lightup, meander
from lampline.formats.entries import Entry
from lampline.service.either_kind import read_any

KNOWN_CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "lightup/data/formats.jsonl").read_text().splitlines()
]
SCRAPS = [
    *"\n\r\t ,;|/[](){}\"'#*+-.:?&=%_0123456789abBlxoz\0\u2026\uff11\u00b2\u0663\u2500\u00b7\ufeff\ud800",
    *("\n\n", "-1", "%2F", "%20", "null", "1e9", "9" * 30, "9" * 5000),
    *("[[", "```", "v:", "end", "Title\n", "[]", "{}"),
]  # fmt: skip


def readings(kind, source, **options):
    """Each puzzle of an input as its grid, or as the error if it is bad."""
    return [e.puzzle.grid if isinstance(e, Entry) else e.error for e in kind.FORMATS.read(source, **options)]


def rows(text):
    return tuple(text.split("/"))


def random_puzzle(kind, rng):
    width, height = rng.choice([1, 2, 3, 5, 30]), rng.randint(1, 6)
    if kind is lightup:
        symbols = rng.choice(["..#", "." * 40 + "#2", "...#01234", "...#1*+", "01"])
        return lightup.Puzzle(["".join(rng.choices(symbols, k=width)) for _ in range(height)])
    tiles, doubles = rng.choice([((0, 0, -1), False), (range(-1, 9), True), (range(7), False)])
    grid = [rng.choices(tiles, k=width) for _ in range(height)]
    grid[0][0] = max(grid[0][0], 0)
    return meander.Puzzle(grid, doubles=doubles)


def sample_input(kind, rng):
    if kind is lightup and rng.random() < 0.4:
        return rng.choice(KNOWN_CASES)["input"]
    puzzle = random_puzzle(kind, rng)
    try:
        return kind.dumps(puzzle, format=rng.choice(kind.FORMATS.writable))
    except BadInputError:
        cells = [list(map(str, row)) for row in puzzle.grid]
        return rng.choice([str(cells), "\n".join(map(rng.choice(",;\t ").join, cells))])


def damaged(text, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 3, 20, len(text)])
        text = (
            text[:start]
            + rng.choice(["", rng.choice(SCRAPS), rng.choice(SCRAPS), text[end : end + 9]])
            + text[end:]
        )
    return text


def damaged_input(kind, rng):
    text = sample_input(kind, rng)
    if "penpa-edit" in text and rng.random() < 0.8:
        from lampline.lightup.formats.penpa.link import packed, parameter

        return "#m=edit&p=" + packed(damaged(parameter(text, "p"), rng))
    text = damaged(text + rng.choice(["", "", "", "\n" + sample_input(kind, rng)]), rng)
    return text.encode(rng.choice(["utf-8", "utf-16"]), "replace") if rng.random() < 0.2 else text


def assert_round_trips(kind, puzzle):
    """Each format either refuses the puzzle or gives its board back."""
    for name in kind.FORMATS.writable:
        try:
            text = kind.dumps(puzzle, format=name)
        except BadInputError:
            continue
        told = {"format": name, "width": puzzle.width} if kind.FORMATS.caveat(puzzle, name) else {}
        for options in told, told | {"format": name}:
            back = kind.FORMATS.read_one(text, **options)
            assert back.puzzle.bare().record() | {"id": 0} == puzzle.bare().record() | {"id": 0}, (name, text)
            assert not back.warnings, (name, text)


def assert_refused_or_round_trips(kind, rng):
    source = damaged_input(kind, rng)
    format = rng.choice(kind.FORMATS.readable) if rng.random() < 0.15 else None
    try:
        entries = list(kind.FORMATS.read(source, format, rng.choice([None, None, None, 2, 5])))
        assert entries and list(read_any(source))
        for entry in entries:
            if not isinstance(entry, Entry):
                assert len(entry.error) < 300 and "\n" not in entry.error, entry.error
            elif entry.puzzle.width * entry.puzzle.height < 1000:
                assert_round_trips(kind, entry.puzzle)
        try:
            kind.FORMATS.read_answer(Entry(kind.Puzzle.blank(5, 3), "json", 1), source)
        except BadInputError as error:
            assert "\n" not in str(error)
    except Exception as error:
        error.add_note(f"with --from {format}: {source!r:.2000}")
        raise


def fuzz(seconds, seed=0):
    rng, end, tried = Random(seed), time.monotonic() + seconds, 0
    while time.monotonic() < end:
        assert_refused_or_round_trips(rng.choice([lightup, lightup, meander]), rng)
        tried += 1
    print(f"{tried:,} damaged inputs were refused or read back")


if __name__ == "__main__":
    fuzz(*map(int, sys.argv[1:]))
