"""The native JSON record: `{"id": "a", "grid": [[0, 6], [0, 0]], "doubles": true}`."""

from functools import partial
from types import NoneType
from typing import Any

from lampline.formats import records
from lampline.formats.table import Options
from lampline.meander.puzzle import Grid, Puzzle, checked_grid
from lampline.meander.tiles import ARCS, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.puzzle import PuzzleId

_TILES = {None: UNKNOWN} | {spelling: tile for tile in ARCS for spelling in (float(tile), str(tile))}


def _build(record: records.Record, id: PuzzleId, options: Options) -> tuple[Puzzle, Grid | None]:
    stated = record.get("doubles")
    doubles = options.doubles if stated is None or stated is True else stated
    try:
        return _read(record, doubles, id)
    except BadInputError:
        # Tiles are respelled only now, which keeps the usual record fast.
        return _read({key: _respelled(record.get(key)) for key in ("grid", "marks", "solution")}, doubles, id)


def _read(record: records.Record, doubles: bool, id: PuzzleId) -> tuple[Puzzle, Grid | None]:
    puzzle = Puzzle(record["grid"], doubles=doubles, marks=record.get("marks"), id=id)
    return puzzle, records.checked_solution(record, puzzle, checked_grid)


def _respelled(grid: Any) -> Any:
    """Data frames write a tile as 5.0 or "5", and an empty cell as null."""
    if type(grid) is not list or any(type(row) is not list for row in grid):
        return grid
    return [
        [_TILES.get(cell, cell) if type(cell) in (float, str, NoneType) else cell for cell in row]
        for row in grid
    ]


entries = partial(records.entries, Puzzle.kind, _build)
write = write_answer = records.write
