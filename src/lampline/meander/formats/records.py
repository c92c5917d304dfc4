"""The native JSON record: `{"id": "a", "grid": [[0, 6], [0, 0]], "doubles": true}`."""

from functools import partial

from lampline.core.entries import BadEntry, Entry
from lampline.core.formats import Options
from lampline.core.puzzle import PuzzleId
from lampline.core.reading import records
from lampline.meander.puzzle import Grid, Puzzle, checked_grid

write = write_answer = records.write


def entries(text: list[str], line: int, options: Options) -> list[Entry | BadEntry]:
    build = partial(_build, options)
    return [records.entry_of(record, line, Puzzle.kind, build) for record in records.values(text)]


def _build(options: Options, record: records.Record, id: PuzzleId) -> tuple[Puzzle, Grid | None]:
    stated = record.get("doubles")
    doubles = options.doubles if stated is None or stated is True else stated
    puzzle = Puzzle(record["grid"], doubles=doubles, marks=record.get("marks"), id=id)
    return puzzle, records.checked_solution(record, puzzle, checked_grid)
