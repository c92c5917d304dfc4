"""Names for the files that a verb writes, one for each puzzle of its input."""

import re
from dataclasses import replace
from itertools import chain, islice

from lampline.formats.entries import BadEntry, Entries, Entry
from lampline.model.errors import BadInputError
from lampline.model.messages import named

NUMBER, ID = "{n}", "{id}"
MOST_ID_BYTES = 150


def file_name(pattern: str, entry: Entry) -> str:
    """The pattern with the puzzle's number and id filled in. An id never leads out of the folder."""
    if ID in pattern and entry.puzzle.id is None:
        raise BadInputError(f"the puzzle has no id to put in {pattern}; {NUMBER} numbers the files")
    safe = re.sub(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*]|^[.\s-]|[.\s]$|^$', "_", str(entry.puzzle.id))
    safe = safe.encode(errors="replace")[:MOST_ID_BYTES].decode(errors="ignore").replace("?", "_")
    return pattern.replace(NUMBER, str(entry.number)).replace(ID, safe)


def with_own_names(entries: Entries, pattern: str, option: str, example: str) -> Entries:
    """Number the puzzles, and refuse one whose file would replace another's."""
    if NUMBER not in pattern and ID not in pattern:
        if len(head := list(islice(entries, 2))) > 1:
            advice = "there are several puzzles, so the name needs a place for a number or an id: "
            raise BadInputError(advice + named(option, example))
        entries = chain(head, entries)
    taken: set[str] = set()
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, Entry):
            entry = _claiming(replace(entry, number=number), pattern, taken)
        yield entry


def _claiming(entry: Entry, pattern: str, taken: set[str]) -> Entry | BadEntry:
    try:
        # Windows and macOS take names that differ only in case for one file.
        if (name := file_name(pattern, entry)).casefold() in taken:
            raise BadInputError(f"an earlier puzzle has the name {name}; add {NUMBER} to tell them apart")
    except BadInputError as error:
        return BadEntry(entry.line, str(error), entry.puzzle.id, record=entry.record)
    taken.add(name.casefold())
    return entry
