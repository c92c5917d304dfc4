"""The formats of meanders."""

from lampline.formats.table import OPENS_JANKO, OPENS_LINK, OPENS_RECORD, Format, Formats
from lampline.meander.puzzle import Puzzle

FORMATS: Formats[Puzzle] = Formats(
    Puzzle.kind,
    Format("matrix", f"{__name__}.matrix"),
    Format("flat", f"{__name__}.flat"),
    Format("box", f"{__name__}.box"),
    Format("json", f"{__name__}.records", opens=OPENS_RECORD),
    Format("puzzlink", f"{__name__}.puzzlink", opens=OPENS_LINK),
    Format("janko", f"{__name__}.janko", opens=OPENS_JANKO),
    grid="matrix",
    package=__name__,
)


def parse(
    text: str | bytes, *, format: str | None = None, width: int | None = None, doubles: bool = True
) -> Puzzle:
    """One puzzle, in any format. `format` overrides detection, and `width` sizes a form that has no size."""
    return FORMATS.parse(text, format, width, doubles)


def dumps(puzzle: Puzzle, *, format: str | None = None) -> str:
    """The puzzle as text, never dropping a tile, a hole or `doubles`.

    By default it is a matrix, or JSON for a puzzle without doubles, which a matrix cannot express.
    """
    return FORMATS.write(puzzle, format or ("matrix" if getattr(puzzle, "doubles", True) else "json"))
