"""The formats of Light Up."""

from lampline.core.formats import Format, Formats
from lampline.lightup.puzzle import Puzzle

FORMATS: Formats[Puzzle] = Formats(
    Puzzle.kind,
    Format("text", f"{__name__}.text"),
    Format("json", f"{__name__}.records", opens=r"\[?\s*+\{"),
    Format("masks", f"{__name__}.masks", opens=r"[\[(][-\d\s,;]++[\])]$"),
    grid="text",
    typed=f"{__name__}.typed",
)


def parse(text: str | bytes, *, format: str | None = None, width: int | None = None) -> Puzzle:
    """One puzzle, in any format. `format` overrides detection, and `width` sizes a form that has no size."""
    return FORMATS.parse(text, format, width)


def dumps(puzzle: Puzzle, *, format: str = "text") -> str:
    """The puzzle as text, with its marks where the format can hold them. It never drops a number."""
    return FORMATS.write(puzzle, format)
