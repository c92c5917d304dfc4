"""Where a verb's puzzles come from: an argument, a file, standard input or `--size`."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import BinaryIO, TypeVar

from lampline.cli.options import Call
from lampline.cli.output import protect, remark
from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import MAX_CHARACTERS
from lampline.model.errors import BadInputError
from lampline.service.reading import Entries

ItemT = TypeVar("ItemT")


def entries_of(call: Call) -> Entries:
    if call.size is None:
        return read_argument(call.puzzle, call.entries)
    if call.puzzle is not None:
        raise BadInputError("--size stands for a blank board, so give it or a PUZZLE, not both")
    return iter([call.blank(call.size)])


def lone_entry(entries: Entries) -> tuple[bool, Entries]:
    """Whether an input holds just one puzzle, and that input again."""
    head = list(islice(entries, 2))
    return len(head) == 1, chain(head, entries)


def read_argument(
    argument: str | None, read: Callable[[bytes | BinaryIO], Iterator[ItemT]]
) -> Iterator[ItemT]:
    """What `read` finds in an argument: text, a file, or standard input for `-` and None."""
    if argument is None or argument == "-":
        return _showing_picture(read(_standard_input()))
    if _names_file(argument):
        protect(argument)
        file = open(argument, "rb")  # noqa: PTH123, SIM115 (the reader closes it; pathlib slows start-up)
        return _showing_picture(read(file))
    entries = list(read(os.fsencode(argument)))
    if isinstance(entries[0], BadEntry) and (complaint := _no_such_file(argument)):
        entries[0].error = complaint
    return iter(entries)


def _showing_picture(entries: Iterator[ItemT]) -> Iterator[ItemT]:
    """A person at a terminal sees the board as it was read, and so does anyone who is warned."""
    first = next(entries)
    if isinstance(first, Entry) and first.format == "picture" and (first.warnings or sys.stderr.isatty()):
        remark(
            f"the picture reads as this {first.puzzle.width}x{first.puzzle.height} board:\n{_numbered(first)}"
        )
    yield first
    yield from entries


def _numbered(entry: Entry) -> str:
    """The grid with its rows and columns, and a ? after each doubtful cell."""
    doubtful = set(entry.doubtful)
    lines = ["   " + "".join(f"{column:>3}" for column in range(1, entry.puzzle.width + 1))]
    for r, row in enumerate(entry.puzzle.grid):
        cells = "".join(f" {cell}{'?' if (r, c) in doubtful else ' '}" for c, cell in enumerate(row))
        lines.append(f"{r + 1:>3} {cells}".rstrip())
    return "\n".join(lines)


def argument_bytes(argument: str) -> bytes:
    """The whole of an argument that is text, a file or `-`."""
    if argument == "-":
        return _standard_input().read(2 * MAX_CHARACTERS)
    if _names_file(argument):
        with open(argument, "rb") as file:  # noqa: PTH123
            return file.read(2 * MAX_CHARACTERS)
    if complaint := _no_such_file(argument):
        raise BadInputError(complaint)
    return os.fsencode(argument)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise BadInputError("standard input is closed: give a PUZZLE")
    if sys.stdin.isatty():
        remark("type or paste a puzzle, then press Ctrl-D")
    protect(0)
    return sys.stdin.buffer


def _names_file(argument: str) -> bool:
    """A pipe, as from `<(...)`, counts as a file. A folder does not: `../..` is a grid."""
    return os.path.exists(argument) and not os.path.isdir(argument)  # noqa: PTH110, PTH112


def _no_such_file(argument: str) -> str | None:
    """A better message for text that is no puzzle, and was most likely meant as a file's name."""
    if re.search(r"[\n?:\[{]", argument) or len(argument) > 300:
        return None
    if os.path.isdir(argument) and re.search("[a-zA-Z]", argument):  # noqa: PTH112
        return f"{argument} is a folder, not a file or a puzzle"
    if re.search(r"\w\.(?![xblo0-8]*$)[a-z]{2}[a-z0-9]{1,4}$", argument, re.IGNORECASE):
        return f"{argument}: no such file"
    return None
