"""The verb `count`."""

from collections.abc import Iterator
from contextlib import ExitStack
from decimal import Decimal
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

import click

from lampline.cli.batch import Answer, Batch, lone_entry
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import json_option, limit_options, marks_option, only, worker_options
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.runtime.executors import open_executor
from lampline.service.kinds import KINDS


@click.command("count")
@takes_puzzles
@only("meander", "--up-to-symmetry", is_flag=True, help="Count turned and mirrored copies as one.")
@click.option(
    "--checkpoint",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Save the work here as it goes, and resume from here.",
)
@marks_option
@json_option
@limit_options
@worker_options
@click.pass_obj
def command(
    kind: str, /, entries: Entries, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any
) -> Exit:
    """Print the exact number of solutions."""
    is_lone, puzzles = lone_entry(entries)
    can_share_one = "jobs" in signature(KINDS[kind].count).parameters
    with ExitStack() as stack:
        if can_share_one and is_lone:
            options |= {"jobs": jobs, "executor": stack.enter_context(open_executor(None, scheduler))}
            jobs = scheduler = None
        elif can_share_one and (jobs or scheduler):
            options["jobs"] = 1
        return Batch(partial(answers, options), ("count",), as_json).run(puzzles, jobs, scheduler)


def answers(options: dict[str, Any], entry: Entry) -> Iterator[Answer]:
    # Decimal has no cap on the digits that it prints, as int has.
    count = str(Decimal(KINDS[entry.puzzle.kind].count(entry.puzzle, **options)))
    fields: dict[str, Any] = {"count": count}
    if options.get("up_to_symmetry"):
        fields["up_to_symmetry"] = True
    yield Answer(fields | _marks_fields(entry, options), lambda: count, note=_marks_note(entry, options))


def _marks_fields(entry: Entry, options: dict[str, Any]) -> dict[str, bool]:
    return {"from_marks": options["from_marks"]} if entry.puzzle.has_marks else {}


def _marks_note(entry: Entry, options: dict[str, Any]) -> str | None:
    if not entry.puzzle.has_marks:
        return None
    if options["from_marks"]:
        return "this counts the solutions that agree with the marks"
    return "this counts the puzzle's solutions and ignores the marks; --from-marks counts the position's"
