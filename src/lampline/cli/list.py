"""The verb `list`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import WholeNumber, json_option, limit_options, marks_option, worker_options
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.model.errors import NoSolutionError
from lampline.service.kinds import KINDS


@click.command("list")
@takes_puzzles
@click.option("--limit", metavar="N", type=WholeNumber(1), help="Stop after N solutions of a puzzle.")
@marks_option
@json_option
@limit_options
@worker_options
def command(
    entries: Entries,
    limit: int | None,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
    **options: Any,
) -> Exit:
    """Print every solution, each as soon as it is found.

    Without --limit, puzzles are taken one at a time whatever --jobs says, since a list may have no end.
    """
    batch = Batch(partial(answers, limit, options), ("solution",), as_json)
    return batch.run(entries, jobs, scheduler) if limit else batch.run(entries)


def answers(limit: int | None, options: dict[str, Any], entry: Entry) -> Iterator[Answer]:
    kind, number = KINDS[entry.puzzle.kind], 0
    for number, solution in enumerate(kind.solutions(entry.puzzle, **options), 1):
        yield Answer({"solution": solution}, partial(kind.FORMATS.write_answer, entry, solution))
        if number == limit:
            break
    if not number:
        raise NoSolutionError("the puzzle has no solution")
