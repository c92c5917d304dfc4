"""Where a verb's puzzles come from: an argument, a file, standard input or `--size`."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, BinaryIO

import click

from lampline.cli.options import WholeNumber, board_size, checked, only, together
from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import MAX_CHARACTERS
from lampline.model.errors import BadInputError
from lampline.service.kinds import KINDS

Entries = Iterator[Entry | BadEntry]


class FormatName(click.ParamType):  # type: ignore[type-arg]  # It is generic only in newer releases.
    """One of the current kind's `readable` or `writable` formats."""

    name = "format"

    def __init__(self, which: str) -> None:
        self._which = which

    def names(self, context: click.Context) -> tuple[str, ...]:
        return tuple(getattr(KINDS[context.obj].FORMATS, self._which))

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        assert ctx and param
        if value.lower() not in self.names(ctx):
            raise BadInputError(f"{param.opts[0]}: {value!r} is not one of {', '.join(self.names(ctx))}")
        return value.lower()


class FormatOption(click.Option):
    """An option whose help lists the formats."""

    type: FormatName

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        return f"{self.opts[0]} FORMAT", f"{self.help}: {', '.join(self.type.names(ctx))}."


def takes_puzzles(verb: Callable[..., int]) -> Callable[..., int]:
    """Give a verb PUZZLE and the options that read it. The verb gets their outcome as `entries`."""

    @wraps(verb)
    def with_entries(
        puzzle: str | None,
        size: tuple[int, int] | None,
        source_format: str | None,
        width: int | None,
        **options: Any,
    ) -> int:
        kind = KINDS[click.get_current_context().obj]
        rules = {"doubles": options.pop("doubles")} if "doubles" in options else {}
        if size is None:
            entries = read_argument(
                puzzle, lambda source: kind.FORMATS.read(source, source_format, width, **rules)
            )
        elif puzzle is None:
            entries = iter([Entry(kind.Puzzle.blank(*size, **rules), kind.FORMATS.grid, 1)])
        else:
            raise BadInputError("--size stands for a blank board, so give it or a PUZZLE, not both")
        return verb(entries=entries, **options)

    return together(
        click.argument("puzzle", required=False),
        click.option(
            "--size", metavar="WxH", callback=checked(board_size), help="A blank board in place of PUZZLE."
        ),
        click.option(
            "--from",
            "source_format",
            cls=FormatOption,
            type=FormatName("readable"),
            help="Read this format, in place of detecting one",
        ),
        click.option(
            "--width", metavar="N", type=WholeNumber(1), help="Columns, for a form that has no size."
        ),
        only(
            "meander", "--no-doubles", "doubles", flag_value=False, default=True, help="Allow no tile 7 or 8."
        ),
    )(with_entries)


def read_argument(argument: str | None, read: Callable[[bytes | BinaryIO], Entries]) -> Entries:
    """What `read` finds in an argument: text, a file, or standard input for `-` and None."""
    if argument is None or argument == "-":
        return read(_standard_input())
    if _names_file(argument):
        return read(open(argument, "rb"))  # noqa: PTH123 (the reader closes it; pathlib slows start-up)
    entries = list(read(os.fsencode(argument)))
    if isinstance(entries[0], BadEntry) and (complaint := _no_such_file(argument)):
        entries[0].error = complaint
    return iter(entries)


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
        print("lampline: type or paste a puzzle, then press Ctrl-D", file=sys.stderr)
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
