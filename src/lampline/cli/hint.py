"""The verb `hint`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import json_option, limit_options, worker_options
from lampline.cli.status import Exit
from lampline.cli.steps import step_lines, step_record
from lampline.formats.entries import Entry
from lampline.model.steps import Hint
from lampline.service.kinds import KINDS


@click.command("hint")
@takes_puzzles
@click.option("--mistakes-only", is_flag=True, help="Say whether the marks are right, and give no step.")
@json_option
@limit_options
@worker_options
def command(entries: Entries, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any) -> Exit:
    """Name a player's mistakes, or else the next step.

    Mistakes include marks that break no rule yet. The step is the easiest that follows from the marks.
    """
    return Batch(partial(answers, options), ("mistakes", "step"), as_json).run(entries, jobs, scheduler)


def answers(options: dict[str, Any], entry: Entry) -> Iterator[Answer]:
    hint = KINDS[entry.puzzle.kind].hint(entry.puzzle, **options)
    fields = {"mistakes": hint.mistakes, "step": hint.step and step_record(hint.step), "text": hint.text}
    further = {"further": [step_record(step) for step in hint.further]} if hint.further else {}
    yield Answer(fields | further, partial(_text, hint))


def _text(hint: Hint) -> str:
    if hint.step is None:
        return hint.text
    return "\n".join(line for step in (hint.step, *hint.further) for line in step_lines(step, 0))
