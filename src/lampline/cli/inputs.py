"""Where a verb's puzzles come from: an argument, a file, standard input or `--size`."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import click

from lampline.cli.options import board_size, checked, only, together
from lampline.core.entries import BadEntry, Entry
from lampline.kinds import KINDS

Entries = Iterator[Entry | BadEntry]


def takes_puzzles(verb: Callable[..., int]) -> Callable[..., int]:
    """Give a verb PUZZLE and the options that read it. The verb gets their outcome as `entries`."""

    @wraps(verb)
    def with_entries(
        puzzle: str | None, size: tuple[int, int] | None, doubles: bool = True, **options: Any
    ) -> int:
        kind = KINDS[click.get_current_context().obj]
        records = map(json.loads, sys.stdin)
        puzzles = (
            kind.Puzzle(r["grid"], **{k: r[k] for k in ("id", "doubles", "marks") if k in r}) for r in records
        )
        found = [kind.Puzzle.blank(*size)] if size else puzzles
        return verb(entries=(Entry(p, "json", line) for line, p in enumerate(found, 1)), **options)

    return together(
        click.argument("puzzle", required=False),
        click.option(
            "--size", metavar="WxH", callback=checked(board_size), help="A blank board in place of PUZZLE."
        ),
        only(
            "meander", "--no-doubles", "doubles", flag_value=False, default=True, help="Allow no tile 7 or 8."
        ),
    )(with_entries)
