"""The formats of meanders, and of Simple Loops, in which 1 is a hole in a grid of 0 and 1 alone."""

from itertools import islice
from types import NoneType
from typing import Any

from lampline.formats.codec import JSON, OPENS_JANKO, OPENS_LINK, OPENS_PENPA, OPENS_PZPRV3, Format, Options
from lampline.formats.entries import Entry, RawRecord, check_same_size, only_entry
from lampline.formats.table import Formats
from lampline.meander.puzzle import Puzzle
from lampline.meander.tiles import ARCS, TILES, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyGrid, AnyPuzzle, PuzzleId

_TILES = {None: UNKNOWN} | {spelling: tile for tile in ARCS for spelling in (float(tile), str(tile))}


class _Formats(Formats[Puzzle]):
    def _guess(self, text: list[str], options: Options) -> str:
        from lampline.meander.formats.typed import guess

        return guess(text, options)

    def _from_record(self, record: RawRecord, id: PuzzleId, options: Options) -> Puzzle:
        grid, marks, stated = record["grid"], record.get("marks"), record.get("doubles")
        doubles = options.doubles if stated is None or stated is True else stated
        try:
            return Puzzle(grid, doubles=doubles, marks=marks, id=id)
        except BadInputError:
            # Tiles are respelled only now, which keeps the usual record fast.
            return Puzzle(_respelled(grid), doubles=doubles, marks=_respelled(marks), id=id)

    def _answer(self, puzzle: AnyPuzzle, text: str | bytes, options: Options) -> AnyGrid:
        # A legend that takes a tile's digit for a hole, and gives that tile no other, is for puzzles alone.
        tiles = set(map(str, TILES)).difference(options.legend.values())
        options = Options(legend={own: name for own, name in options.legend.items() if own not in tiles})
        # A flat list takes the board's width. A matrix has its own, which may be wrong.
        entry, *others = islice(self.each(text, options._replace(width=puzzle.width)), 2)
        answer = entry if isinstance(entry, Entry) and not others else only_entry(self.each(text, options))
        check_same_size(puzzle, answer.puzzle.grid)
        return answer.solution or answer.puzzle.position


def _respelled(value: Any, depth: int = 2) -> Any:
    """Data frames write a tile as 5.0 or "5", and an empty cell as null."""
    if depth:
        return [_respelled(item, depth - 1) for item in value] if type(value) is list else value
    return _TILES.get(value, value) if type(value) in (float, str, NoneType) else value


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
