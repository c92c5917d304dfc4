"""The formats of Light Up."""

from functools import partial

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
from lampline.formats.entries import Entry, RawRecord, solution_of
from lampline.formats.lines import Lines, is_picture, tidy
from lampline.formats.table import Formats
from lampline.lightup.puzzle import BULB, NUMBERS, WHITE, Grid, Puzzle, checked_grid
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

    def _from_record(self, record: RawRecord, id: PuzzleId, options: Options) -> Found:
        if options.legend:
            from lampline.lightup.formats.typed import respelled

            record = {**record, "grid": respelled(record["grid"], options)}
        puzzle = Puzzle(record["grid"], id=id)
        return Found(puzzle, solution_of(record, puzzle, checked_grid))

    def _from_picture(self, data: bytes, limits: Limits) -> Entry:
        from lampline.runtime.child import in_child

        return in_child(partial(_read_picture, data), Budget(**limits))

    def _answer(self, puzzle: AnyPuzzle, text: str | bytes) -> Grid:
        from lampline.lightup.formats.masks import read_bits
        from lampline.lightup.formats.typed import are_masks, with_bulbs_of

        assert isinstance(puzzle, Puzzle)
        is_text = isinstance(text, str) or not is_picture(text)
        lines = [tidy(line) for line in Lines(text) if line.strip()] if is_text else []
        if tuple(lines) == puzzle.grid:
            shown = puzzle.grid
        elif lines and (are_masks(lines, puzzle.width) or self.opened_by(lines[0]) is self["masks"]):
            shown = tuple(
                row.replace("0", WHITE).replace("1", BULB) for row in read_bits(lines, puzzle.width)
            )
        else:
            answer = self.read_one(text)
            shown = tuple(map(str, (not answer.puzzle.has_marks and answer.solution) or answer.puzzle.grid))
        return with_bulbs_of(shown, puzzle)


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
    Format(
        "pzprv3",
        f"{__name__}.pzpr.PZPRV3",
        opens=OPENS_PZPRV3,
    ),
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
