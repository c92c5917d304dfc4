"""The verb `sample`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import (
    WholeNumber,
    json_option,
    limit_options,
    marks_option,
    seed_option,
    worker_options,
)
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.service.kinds import KINDS


@click.command("sample")
@takes_puzzles
@click.option("--count", metavar="N", type=WholeNumber(1), default=1, help="How many. By default, 1.")
@seed_option
@click.option("--fast", is_flag=True, help="Give up uniformity, to work at any size.")
@marks_option
@json_option
@limit_options
@worker_options
def command(entries: Entries, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any) -> Exit:
    """Print random solutions, each as likely as any other."""
    return Batch(partial(answers, options), ("solution",), as_json).run(entries, jobs, scheduler)


def answers(options: dict[str, Any], entry: Entry) -> Iterator[Answer]:
    kind, is_uniform = KINDS[entry.puzzle.kind], not options["fast"]
    note = None if is_uniform else "with --fast, solutions are random but not uniform"
    for solution in kind.sample(entry.puzzle, **options):
        text = partial(kind.FORMATS.write_answer, entry, solution)
        yield Answer({"solution": solution, "uniform": is_uniform}, text, note=note)
        note = None
