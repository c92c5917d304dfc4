"""The formats of Light Up."""

from lampline.formats.table import OPENS_JANKO, OPENS_LINK, OPENS_RECORD, Format, Formats
from lampline.lightup.puzzle import Puzzle

_OPENS_GAME_ID = (
    r".{0,400}?(?:sgtatham/|lightup\.html#)|\d++:\d*+[a-zB]"
    r"|(?:.{0,400}?[\s<(`'\"])?\d++[xX]\d++(?:[a-z]\d*+)*+(?::\S|%3[aA]|(?:#|%23)\w++$)"
)
_OPENS_TASK = r"(?=[a-zB0-4]++$)(?=.*[0-4B])(?=.*[^0-4Bblox])(?!.*[a-y][a-z])"
"""A run of whites is one letter unless it is long, which sets these strings apart from words."""

FORMATS: Formats[Puzzle] = Formats(
    Puzzle.kind,
    Format("text", f"{__name__}.text"),
    Format("json", f"{__name__}.records", opens=OPENS_RECORD),
    Format("masks", f"{__name__}.masks", opens=r"[\[(][-\d\s,;]++[\])]$"),
    Format(
        "pzprv3", f"{__name__}.pzprv3", opens=r"v:\S*+$|(?:.{0,400}?[?&])?pzprv3(?:\.\d++)?(?:$|/|%2[fF])"
    ),
    Format("tatham", f"{__name__}.tatham", opens=_OPENS_GAME_ID),
    Format("tatham-save", f"{__name__}.tatham_save", opens="SAVEFILE:", writable=False),
    Format("janko", f"{__name__}.janko", opens=OPENS_JANKO),
    Format("penpa", f"{__name__}.penpa", opens=r".{0,400}?penpa-edit|(?:.{0,400}?[#?])?m=(?:solve|edit)&"),
    Format(
        "kanpen", f"{__name__}.kanpen", opens=r".{0,400}?(?:kanpen\.net/|bijutsukan\.html)", writable=False
    ),
    Format("puzzlink", f"{__name__}.puzzlink", opens=OPENS_LINK),
    Format("puzzle-light-up", f"{__name__}.task", opens=_OPENS_TASK, writable=False),
    grid="text",
    package=__name__,
)


def parse(text: str | bytes, *, format: str | None = None, width: int | None = None) -> Puzzle:
    """One puzzle, in any format. `format` overrides detection, and `width` sizes a form that has no size."""
    return FORMATS.parse(text, format, width)


def dumps(puzzle: Puzzle, *, format: str = "text") -> str:
    """The puzzle as text, with its marks where the format can hold them. It never drops a number."""
    return FORMATS.write(puzzle, format)
