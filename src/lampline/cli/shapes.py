"""Meander boards of any shape: reading one from an image, and telling what is wrong with one."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lampline.cli.options import only, together
from lampline.formats.entries import Entry
from lampline.meander.tiles import TILES
from lampline.model.errors import BadInputError, LimitError
from lampline.model.grid import plural

if TYPE_CHECKING:
    from lampline.meander.shape.trimming import Trimming

READING_OPTIONS = ("puzzle", "source_format", "width")


def takes_image(verb: Callable[..., int]) -> Callable[..., int]:
    """Let `--image` stand in for PUZZLE. It goes just above `takes_puzzles`."""

    @wraps(verb)
    def with_image(image: str | None = None, invert: bool = False, **options: Any) -> int:
        if image is None:
            if invert:
                raise BadInputError("--invert is an option of --image")
            return verb(**options)
        if {options.pop(name) for name in READING_OPTIONS} != {None}:
            raise BadInputError("--image gives the board, so it takes no PUZZLE, --from or --width")
        entry = _read(Path(image), size=options.pop("size"), invert=invert, doubles=options.pop("doubles"))
        return int(verb.__wrapped__(entries=iter([entry]), **options))  # type: ignore[attr-defined]

    return together(
        only(
            "meander", "--image", metavar="FILE", help="Take the board's shape from an image, within --size."
        ),
        only("meander", "--invert", is_flag=True, help="For --image: the light part is the shape."),
    )(with_image)


def _read(path: Path, **options: Any) -> Entry:
    from lampline.meander.shape.image import from_image

    try:
        return Entry(from_image(path.read_bytes(), **options), "matrix", 1)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


def trimming(puzzle: Any, limits: dict[str, Any]) -> Trimming:
    from lampline.meander.shape import trimming as trimmer

    return trimmer.trimming(puzzle, **limits)


def trouble(puzzle: Any, limits: dict[str, Any]) -> Trimming | None:
    """For a puzzle without a solution. None if its tiles may be to blame, or a limit comes first."""
    try:
        return None if puzzle.cells_with(TILES) else trimming(puzzle, limits)
    except LimitError:
        return None


def trouble_note(found: Trimming) -> str:
    remedy = f"--trim removes {plural(len(found.cells), 'cell')}."
    return " ".join(["no one loop fills this shape.", *found.troubles, remedy])


def trimmed_note(found: Trimming) -> str | None:
    return (
        " ".join([f"trimmed {plural(len(found.cells), 'cell')}.", *found.troubles]) if found.cells else None
    )
