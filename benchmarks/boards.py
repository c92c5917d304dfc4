"""The puzzles that the benchmarks time. They come from the makers that the tests use, or from a folder."""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from lampline import lightup, meander
from support.command import json_lines
from support.makers import (
    lattice,
    lone_ones,
    loose_meander,
    loose_puzzle,
    mistyped,
    planted_lightup,
    revealed,
    transposed,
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
    "revealed",
    "skew_lattice",
    "sparse_random",
    "turned",
    "with_holes",
]


def from_folder(folder, name):
    """Light Up puzzles, each with its record; none if the folder has no such file."""
    path = folder and folder / f"{name}.jsonl"
    records = map(json.loads, path.read_text().splitlines()) if path and path.exists() else ()
    return [(lightup.Puzzle(record["grid"]), record) for record in records]


def skew_lattice(size, step, rng):
    """A 1 in every so many cells, shifted from row to row. A few of them lose their number."""
    shift = 3 if step in (8, 11) else 2
    rows = [
        "".join(".1"[(column - shift * row) % step == 0] for column in range(size)) for row in range(size)
    ]
    puzzle = lightup.Puzzle(rows)
    blank = [(0, 0), *rng.sample(puzzle.cells_with("1"), rng.choice((0, 0, size // 4)))]
    return puzzle.edited((*cell, "#") for cell in blank)


def sparse_random(size, rng):
    """One cell in fifteen is a block, and nearly every block is a 1."""
    return lightup.Puzzle(["".join(rng.choices(".1#", (930, 67, 3), k=size)) for _ in range(size)])


def turned(puzzle, rng):
    """The puzzle in any of its eight positions."""
    for step in range(rng.randrange(8)):
        puzzle = transposed(puzzle) if step % 2 else _upside_down(puzzle)
    return puzzle


def _upside_down(puzzle):
    if isinstance(puzzle, lightup.Puzzle):
        return lightup.Puzzle(puzzle.grid[::-1])
    mirrored = {3: 6, 6: 3, 4: 5, 5: 4, 7: 8, 8: 7}
    rows = [[mirrored.get(tile, tile) for tile in row] for row in puzzle.grid[::-1]]
    return meander.Puzzle(rows, doubles=puzzle.doubles)
