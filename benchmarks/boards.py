"""The puzzles that the benchmarks time. They come from the makers that the tests use, or from a folder."""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from lampline import lightup
from support.command import json_lines
from support.makers import (
    lattice,
    lone_ones,
    loose_meander,
    loose_puzzle,
    mistyped,
    planted_lightup,
    with_holes,
)

__all__ = [
    "from_folder",
    "json_lines",
    "lattice",
    "lone_ones",
    "loose_meander",
    "loose_puzzle",
    "mistyped",
    "planted_lightup",
    "with_holes",
]


def from_folder(folder, name):
    """Light Up puzzles, each with its record; none if the folder has no such file."""
    path = folder and folder / f"{name}.jsonl"
    records = map(json.loads, path.read_text().splitlines()) if path and path.exists() else ()
    return [(lightup.Puzzle(record["grid"]), record) for record in records]
