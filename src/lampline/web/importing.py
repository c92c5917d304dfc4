"""Reads an input for the page: a paste, a dropped file, a link, or the command's PUZZLE."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import Source
from lampline.model.errors import BadInputError
from lampline.service.kinds import KINDS
from lampline.service.reading import read_any

MOST_CELLS = 40_000
"""The same as in static/kinds/grid.js."""

MOST_ENTRIES = 500


def check_size(width: int, height: int) -> None:
    if width * height > MOST_CELLS:
        raise BadInputError(
            f"the page shows up to {MOST_CELLS:,} cells; for {width}x{height}, use the command line"
        )


def entries_in(
    source: Source, kind: str | None = None, width: int | None = None, prefer: str = "meander"
) -> Iterator[Entry | BadEntry]:
    """`prefer` settles what fits both kinds: a square number of small integers, most often tiles."""
    if kind is None and width is None:
        return read_any(source, prefer=prefer)
    return KINDS[kind or prefer].FORMATS.read(source, width=width)


def _shown(entry: Entry | BadEntry) -> Entry | BadEntry:
    try:
        if isinstance(entry, Entry):
            check_size(entry.puzzle.width, entry.puzzle.height)
    except BadInputError as error:
        return BadEntry(entry.line, str(error))
    return entry


def offer(entries: Iterable[Entry | BadEntry]) -> dict[str, Any]:
    """The puzzles to choose from and the errors of the rest. With no puzzle, the first error is raised."""
    source = map(_shown, entries)
    head = list(islice(source, MOST_ENTRIES))
    good = [entry for entry in head if isinstance(entry, Entry)]
    errors = [entry.exception() for entry in head if isinstance(entry, BadEntry)]
    if not good:
        raise errors[0]
    return {
        "entries": [{"puzzle": e.puzzle.record(), "line": e.line, "warnings": e.warnings} for e in good],
        "errors": list(map(str, errors)),
        "more": next(source, None) is not None,
    }
