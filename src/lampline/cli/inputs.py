"""Where a verb's puzzles come from: an argument, a file, standard input or `--size`."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import BinaryIO

from lampline.cli.output import remark
from lampline.formats.entries import BadEntry, Entries, Entry, only_entry
from lampline.formats.table import MOST_PICTURE_BYTES
from lampline.genre import AnyGenre
from lampline.genres import read_any
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyPuzzle
from lampline.runtime.budget import Limits
from lampline.verbs.verb import Question, Verb


def entries_of(verb: Verb, limits: Limits) -> Entries:
    """The puzzles of a question's input, or of any genre in a verb's `files`. Nothing is read until asked."""
    if not isinstance(verb, Question):
        for name in getattr(verb, "files", ()) or ["-"]:
            yield from _entries_in(name, partial(read_any, limits=limits))
    elif verb.size:
        yield from verb.blanks()
    else:
        read = partial(
            verb.genre.formats.read,
            format=verb.format,
            width=verb.width,
            doubles=verb.doubles,
            legend=verb.legend,
            limits=limits,
            field=verb.field,
        )
        yield from read_argument(verb.puzzle, read)


def _entries_in(name: str, read: Callable[[bytes | BinaryIO], Entries]) -> Entries:
    for entry in read(_standard_input() if name == "-" else open(name, "rb")):  # noqa: PTH123, SIM115
        entry.file = "standard input" if name == "-" else name
        yield entry


def one_puzzle(genre: AnyGenre | None, argument: str) -> AnyPuzzle:
    """The value of an option that takes a puzzle."""
    entry = only_entry(read_argument(argument, genre.formats.read if genre else read_any))
    for warning in entry.warnings:
        remark(warning)
    return entry.puzzle


def read_argument(argument: str | None, read: Callable[[bytes | BinaryIO], Entries]) -> Entries:
    """What `read` finds in an argument: text, a file, or standard input for `-` and None."""
    if argument is None or argument == "-":
        return _showing_picture(read(_standard_input()))
    if _names_file(argument):
        file = open(argument, "rb")  # noqa: PTH123, SIM115 (the reader closes it; pathlib slows start-up)
        return _showing_picture(read(file))
    entries = list(read(os.fsencode(argument)))
    if isinstance(entries[0], BadEntry) and (complaint := _no_such_file(argument)):
        entries[0].error = complaint
    return iter(entries)


def _showing_picture(entries: Entries) -> Entries:
    """A person at a terminal sees the board as it was read, and so does anyone who is warned."""
    first = next(entries)
    if isinstance(first, Entry) and first.format == "picture" and (first.warnings or sys.stderr.isatty()):
        remark(
            f"the picture reads as this {first.puzzle.width}x{first.puzzle.height} board:\n{_numbered(first)}"
        )
    return chain([first], entries)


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
        return _standard_input().read(MOST_PICTURE_BYTES + 1)
    if _names_file(argument):
        with open(argument, "rb") as file:  # noqa: PTH123
            return file.read(MOST_PICTURE_BYTES + 1)
    if complaint := _no_such_file(argument):
        raise BadInputError(complaint)
    return os.fsencode(argument)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise BadInputError("standard input is closed: give a PUZZLE")
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        remark(f"type or paste a puzzle, then press {keys}")
    return sys.stdin.buffer


def _names_file(argument: str) -> bool:
    """A pipe, as from `<(...)`, counts as a file. A folder does not: `../..` is a grid."""
    return os.path.exists(argument) and not os.path.isdir(argument)  # noqa: PTH110, PTH112


def _no_such_file(argument: str) -> str | None:
    """A better message for text that is no puzzle, and was most likely meant as a file's name."""
    # A colon belongs to a link or a game ID, unless it follows the letter of a drive.
    if re.search(r"[\n?\[{]|(?<!^[a-zA-Z]):", argument) or len(argument) > 300:
        return None
    if os.path.isdir(argument) and re.search("[a-zA-Z]", argument):  # noqa: PTH112
        return f"{argument} is a folder, not a file or a puzzle"
    if re.search(r"^[a-z]:[\\/]|\w\\\w|\w\.(?![xblo0-8]*$)[a-z]{2}[a-z0-9]{1,4}$", argument, re.IGNORECASE):
        return f"{argument}: no such file"
    return None
