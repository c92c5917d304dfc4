"""What the page is given to open: text, a link or a file, of any genre."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from lampline.formats.entries import BadEntry, Entries, Entry
from lampline.formats.lines import Source
from lampline.genres import GENRES, read_any
from lampline.model.errors import BadInputError
from lampline.model.messages import Mention, named, worded
from lampline.model.options import Positive, Request, option
from lampline.model.puzzle import Record
from lampline.runtime.budget import NO_LIMITS, Limits

MOST_CELLS = 40_000
"""The same as in web/static/kinds/grid.js."""

MOST_ENTRIES = 500

GenreName = Literal["lightup", "meander", "simpleloop"]

UNDER_OPEN = ("width", "format", "legend")


def labelled(mention: Mention) -> str:
    """An option as the page has it: by the label of its control."""
    name, value = mention
    if name == "doubles":
        return "Double tiles off"
    label = name.replace("_", " ").capitalize()
    if value is not None and not isinstance(value, bool):
        label += f" \u201c{value}\u201d"
    return f"the {label} under Open" if name in UNDER_OPEN else label


class Paste(Request):
    """Text or a file, of any genre unless more is said of it."""

    data: bytes = option(b"")
    kind: GenreName | None = option(None)
    width: Positive | None = option(None)
    format: str | None = option(None)
    legend: str | None = option(None)
    on_show: GenreName = option("meander")
    """The genre to read if the other options are given without one."""

    def entries(self, source: Source, limits: Limits = NO_LIMITS) -> Entries:
        if not (self.kind or self.width or self.format or self.legend):
            # What fits both kinds is a square number of small integers, which are all but always tiles.
            return map(_doubting_masks, read_any(source, prefer="meander", limits=limits))
        formats = GENRES[self.kind or self.on_show].formats
        return formats.read(source, self.format, self.width, legend=self.legend, limits=limits)


def _doubting_masks(entry: Entry | BadEntry) -> Entry | BadEntry:
    """Almost any list of numbers is a Light Up in masks, as is a meander with one tile too few."""
    if isinstance(entry, Entry) and entry.format == "masks":
        entry.warnings += (
            "each number was read as a row of a Light Up, in bits; a meander needs " + named("width"),
        )
    return entry


def offer(entries: Iterable[Entry | BadEntry]) -> Record:
    """The puzzles to choose from and the errors of the rest. With no puzzle, the first error is raised."""
    source = map(unless_too_large, entries)
    head = list(islice(source, MOST_ENTRIES))
    good = [entry for entry in head if isinstance(entry, Entry)]
    errors = [entry.exception() for entry in head if isinstance(entry, BadEntry)]
    if not good:
        raise errors[0]
    return {
        "entries": list(map(_offered, good)),
        "errors": [worded(str(error), labelled) for error in errors],
        "more": next(source, None) is not None,
    }


def _offered(entry: Entry) -> Record:
    fields = {name: getattr(entry, name) for name in ("line", "format", "doubtful")}
    warnings = [worded(warning, labelled) for warning in entry.warnings]
    return {"puzzle": entry.puzzle.record(), "warnings": warnings, **fields}


def check_page_size(width: int, height: int) -> None:
    if width * height > MOST_CELLS:
        raise BadInputError(
            f"the page shows up to {MOST_CELLS:,} cells; for {width}x{height}, use the command line"
        )


def unless_too_large(entry: Entry | BadEntry) -> Entry | BadEntry:
    try:
        if isinstance(entry, Entry):
            check_page_size(entry.puzzle.width, entry.puzzle.height)
    except BadInputError as error:
        return BadEntry(entry.line, str(error))
    return entry
