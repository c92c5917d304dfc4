"""The native JSON record: `{"id": "a", "grid": ["..", ".1"]}`."""

from functools import partial
from typing import Any

from lampline.formats import records
from lampline.formats.table import Options
from lampline.lightup.puzzle import Grid, Puzzle, checked_grid
from lampline.model.puzzle import PuzzleId


def _build(record: records.Record, id: PuzzleId, options: Options) -> tuple[Puzzle, Grid | None]:
    puzzle = Puzzle(_rows(record["grid"]), id=id)
    return puzzle, records.checked_solution(record, puzzle, _solution) if "solution" in record else None


def _solution(grid: Any) -> Grid:
    return checked_grid(_rows(grid))


def _rows(grid: Any) -> Any:
    """A row may also be a list of one-character strings."""
    if type(grid) is not list or not grid or type(grid[0]) is not list:
        return grid
    if all(type(row) is list and all(type(cell) is str and len(cell) == 1 for cell in row) for row in grid):
        return ["".join(row) for row in grid]
    return grid


entries = partial(records.entries, Puzzle.kind, _build)
write = write_answer = records.write
