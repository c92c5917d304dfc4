"""The formats of Light Up."""

from functools import partial

from lampline.formats.codec import JSON, OPENS_JANKO, OPENS_LINK, OPENS_PENPA, OPENS_PZPRV3, Format, Options
from lampline.formats.entries import Entry, RawRecord
from lampline.formats.table import Formats
from lampline.lightup.puzzle import NUMBERS, Grid, Puzzle
from lampline.model.puzzle import AnyPuzzle, PuzzleId
from lampline.runtime.budget import Budget, Limits
from lampline.runtime.imports import require

_OPENS_GAME_ID = (
    r".{0,400}?(?:sgtatham/|lightup\.html#)|\d++:\d*+[a-zB]"
    r"|(?:.{0,400}?[\s<(`'\"])?\d++[xX]\d++(?:[a-z]\d*+)*+(?::\S|%3[aA]|(?:#|%23)\w++$)"
)
_OPENS_TASK = r"(?=[a-zB0-4]++$)(?=.*[0-4B])(?=.*[^0-4Bblox])(?!.*[a-y][a-z])"
"""A run of whites is one letter unless it is long, which sets these strings apart from words."""


class _Formats(Formats[Puzzle]):
    def _guess(self, text: list[str], options: Options) -> str:
        from lampline.lightup.formats.typed import guess

        return guess(text, options)

    def _from_record(self, record: RawRecord, id: PuzzleId, options: Options) -> Puzzle:
        return Puzzle(record["grid"], id=id)

    def _from_picture(self, data: bytes, limits: Limits) -> Entry:
        from lampline.runtime.child import in_child

        return in_child(partial(_read_picture, data), Budget(**limits))

    def _answer(self, puzzle: AnyPuzzle, text: str | bytes, options: Options) -> Grid:
        from lampline.lightup.formats.answers import read

        assert isinstance(puzzle, Puzzle)
        return read(text, puzzle, self, options)


def _read_picture(data: bytes) -> Entry:
    """Run in a process of its own, where a limit can end it and OpenCV's memory is soon given back."""
    import os

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On small matrices its threads only spin.
    for module in "cv2", "PIL":
        require(module, extra="vision", purpose="reading a picture")
    from lampline.lightup.formats.screenshot import read

    return read(data)


FORMATS: Formats[Puzzle] = _Formats(
    Puzzle.kind,
    Format("text", f"{__name__}.typed.TEXT"),
    JSON,
    Format("legup", f"{__name__}.legup.LEGUP", opens=r"(?i:<\?xml|<!DOCTYPE|<Legup\b)", writable=False),
    Format("masks", f"{__name__}.masks.MASKS", opens=r"[\[(][-\d\s,;]++[\])]$"),
    Format("pzprv3", f"{__name__}.pzpr.PZPRV3", opens=OPENS_PZPRV3),
    Format("tatham", f"{__name__}.tatham.GAME_ID", opens=_OPENS_GAME_ID),
    Format("tatham-save", f"{__name__}.tatham.SAVE_FILE", opens="SAVEFILE:", writable=False),
    Format("janko", f"{__name__}.typed.JANKO", opens=OPENS_JANKO),
    Format("penpa", f"{__name__}.penpa.PENPA", opens=OPENS_PENPA),
    Format(
        "kanpen",
        f"{__name__}.pzpr.KANPEN",
        opens=r".{0,400}?(?:kanpen\.net/|bijutsukan\.html)",
        writable=False,
    ),
    Format("puzzlink", f"{__name__}.pzpr.PUZZLINK", opens=OPENS_LINK),
    Format("puzzle-light-up", f"{__name__}.tatham.TASK", opens=_OPENS_TASK, writable=False),
    Format("dimacs", "lampline.lightup.encoding.DIMACS", readable=False),
    grid="text",
    names=("white", "block", "bulb", "mark", *NUMBERS),
)
