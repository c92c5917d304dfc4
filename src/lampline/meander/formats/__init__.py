"""The formats of meanders, and of Simple Loops, in which 1 is a hole in a grid of 0 and 1 alone."""

from types import NoneType
from typing import Any

from lampline.formats.codec import (
    JSON,
    OPENS_JANKO,
    OPENS_LINK,
    OPENS_PENPA,
    OPENS_PZPRV3,
    Format,
    Found,
    Options,
)
from lampline.formats.entries import RawRecord, check_same_size, solution_of
from lampline.formats.table import Formats
from lampline.meander.puzzle import Puzzle, checked_grid
from lampline.meander.tiles import ARCS, TILES, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId

_TILES = {None: UNKNOWN} | {spelling: tile for tile in ARCS for spelling in (float(tile), str(tile))}


class _Formats(Formats[Puzzle]):
    def _guess(self, text: list[str], options: Options) -> str:
        from lampline.meander.formats.typed import guess

        return guess(text, options)

    def _from_record(self, record: RawRecord, id: PuzzleId, options: Options) -> Found:
        if options.legend or (options.one_is_hole and "kind" not in record):
            from lampline.meander.formats.typed import respelled

            record = {**record, "grid": respelled(record["grid"], options)}
        stated = record.get("doubles")
        doubles = options.doubles if stated is None or stated is True else stated
        try:
            return _found(record, doubles, id)
        except BadInputError:
            # Tiles are respelled only now, which keeps the usual record fast.
            return _found({key: _respelled(grid) for key, grid in record.items()}, doubles, id)

    def _without_doubles(self, options: Options) -> Options:
        return options._replace(doubles=False)

    def _answer(self, puzzle: AnyPuzzle, text: str | bytes) -> AnyGrid:
        # A flat list takes the board's width. A matrix has its own, which may be wrong.
        try:
            answer = self.read_one(text, width=puzzle.width)
        except BadInputError as error:
            try:
                answer = self.read_one(text)
            except BadInputError:
                raise error from None
        assert isinstance(answer.puzzle, Puzzle)
        check_same_size(puzzle, answer.puzzle.grid)
        return answer.solution or answer.puzzle.position


def _found(record: RawRecord, doubles: bool, id: PuzzleId) -> Found:
    puzzle = Puzzle(record["grid"], doubles=doubles, marks=record.get("marks"), id=id)
    return Found(puzzle, solution_of(record, puzzle, checked_grid))


def _respelled(grid: Any) -> Any:
    """Data frames write a tile as 5.0 or "5", and an empty cell as null."""
    if type(grid) is not list or any(type(row) is not list for row in grid):
        return grid
    return [
        [_TILES.get(cell, cell) if type(cell) in (float, str, NoneType) else cell for cell in row]
        for row in grid
    ]


_TABLE = (
    Format("matrix", f"{__name__}.typed.MATRIX"),
    Format("flat", f"{__name__}.typed.FLAT"),
    Format("box", f"{__name__}.typed.BOX"),
    JSON,
    Format("pzprv3", f"{__name__}.simple_loop.PZPRV3", opens=OPENS_PZPRV3),
    Format("penpa", f"{__name__}.simple_loop.PENPA", opens=OPENS_PENPA),
    Format("puzzlink", f"{__name__}.simple_loop.PUZZLINK", opens=OPENS_LINK),
    Format("janko", f"{__name__}.simple_loop.JANKO", opens=OPENS_JANKO),
    Format("dimacs", "lampline.meander.encoding.DIMACS", readable=False),
)
_NAMES = ("unknown", "hole", *map(str, TILES), "white", "block")

FORMATS: Formats[Puzzle] = _Formats(Puzzle.kind, *_TABLE, grid="matrix", names=_NAMES)
SIMPLE_LOOP_FORMATS: Formats[Puzzle] = _Formats(
    Puzzle.kind, *_TABLE, grid="matrix", names=_NAMES, usual=Options(doubles=False, one_is_hole=True)
)
