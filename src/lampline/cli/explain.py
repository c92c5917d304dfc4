"""The verb `explain`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import json_option, limit_options, marks_option, worker_options
from lampline.cli.status import Exit
from lampline.cli.steps import step_lines, step_record
from lampline.formats.entries import Entry
from lampline.model.steps import Explanation
from lampline.service.kinds import KINDS


@click.command("explain")
@takes_puzzles
@marks_option
@json_option
@limit_options
@worker_options
def command(entries: Entries, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any) -> Exit:
    """Solve in steps that a person can follow.

    The easiest step always comes first, and the path ends where nothing more is forced.
    """
    return Batch(partial(answers, options), ("solved", "steps"), as_json).run(entries, jobs, scheduler)


def answers(options: dict[str, Any], entry: Entry) -> Iterator[Answer]:
    path = KINDS[entry.puzzle.kind].explain(entry.puzzle, **options)
    fields = {"solved": path.solved, "steps": [step_record(step) for step in path.steps]}
    yield Answer(fields, lambda: "\n".join(_lines(path)))


def _lines(path: Explanation) -> Iterator[str]:
    digits = len(str(len(path.steps)))
    for number, step in enumerate(path.steps, 1):
        yield f"{number:>{digits}}. " + "\n".join(step_lines(step, digits + 2))
    yield "Solved." if path.solved else "Nothing more is forced: more than one solution is left."
