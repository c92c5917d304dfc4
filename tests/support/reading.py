"""What the tests of formats share."""

import json
from pathlib import Path

from lampline.formats.entries import Entry
from lampline.genres import GENRES

KNOWN_CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "lightup/data/formats.jsonl").read_text().splitlines()
]


def readings(kind, source, **options):
    """Each puzzle of an input as its grid, or as the error if it is bad."""
    return [
        e.puzzle.grid if isinstance(e, Entry) else e.error for e in formats_of(kind).read(source, **options)
    ]


def rows(text):
    return tuple(text.split("/"))


def formats_of(kind):
    """The table of formats behind the module `lightup` or `meander`."""
    return GENRES[kind.Puzzle.kind].formats
