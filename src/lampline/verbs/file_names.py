"""Names a file for each puzzle of an input, from a pattern such as `week/{id}.pdf`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from lampline.formats.entries import BadEntry, Entries, Entry
from lampline.model.errors import BadInputError
from lampline.model.grid import listed
from lampline.model.messages import named
from lampline.verbs.answers import Reply

NUMBER, ID = "{n}", "{id}"
MOST_ID_BYTES = 150
MOST_NAMED = 7

_BLANK = re.compile(r"\{(?:n|id)\}")
_UNSAFE = re.compile(r'[/\\:*?"<>|]|^[.\s-]|[.\s]$')
"""What leads out of a folder, hides a file or reads as an option, and what Windows refuses."""

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def file_name(pattern: Path | str, entry: Entry) -> str:
    """A puzzle without an id goes by its number."""
    number = str(entry.number)
    name = "" if entry.puzzle.id is None else _safe(str(entry.puzzle.id))
    return _BLANK.sub(lambda blank: name if blank[0] == ID and name else number, str(pattern))


def _safe(name: str) -> str:
    shown = "".join(letter if letter.isprintable() else "_" for letter in unicodedata.normalize("NFC", name))
    safe = _UNSAFE.sub("_", shown.encode()[:MOST_ID_BYTES].decode(errors="ignore"))
    return "_" + safe if _DEVICE.match(safe) else safe


def numbered(entries: Entries, pattern: Path | str | None, option: str = "output") -> Entries:
    """The entries with their numbers. One whose file would replace an earlier one's is refused."""
    if pattern and not _BLANK.search(str(pattern)):
        if len(head := list(islice(entries, 2))) > 1:
            suffix = Path(pattern).suffix
            example = named(option, f"{str(pattern).removesuffix(suffix)}-{NUMBER}{suffix}")
            raise BadInputError(f"there are several puzzles, so the name needs {NUMBER} or {ID}: " + example)
        entries = chain(head, entries)
    entries = (replace(e, number=n) if isinstance(e, Entry) else e for n, e in enumerate(entries, 1))
    return _without_clashes(entries, pattern, option) if pattern and ID in str(pattern) else entries


def _without_clashes(entries: Entries, pattern: Path | str, option: str) -> Entries:
    owners: dict[str, int] = {}
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, Entry):
            name = file_name(pattern, entry)
            # Windows and macOS do not tell capitals from small letters.
            if (owner := owners.setdefault(name.casefold(), number)) != number:
                clash = f"puzzle {owner} already has the name {name}: add {NUMBER} to " + named(option)
                yield BadEntry(entry.line, clash, entry.puzzle.id, record=entry.record)
                continue
        yield entry


def with_receipt(replies: Iterator[Reply]) -> Iterator[Reply]:
    """The replies, and then notes that name the files which are new, and those which replace others."""
    saved: dict[str, list[str]] = {"wrote": [], "replaced": []}
    for reply in replies:
        for name, _ in reply.files:
            saved["replaced" if Path(name).is_file() else "wrote"].append(name)
        yield reply
    for verb, names in saved.items():
        if len(names) > MOST_NAMED:
            yield Reply(None, (f"{verb} {len(names):,} files, from {names[0]} to {names[-1]}",))
        elif names:
            yield Reply(None, (f"{verb} {listed(names)}",))
