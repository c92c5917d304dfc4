"""The verb `grade`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import json_option, limit_options, worker_options
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.model.steps import Grade
from lampline.service.kinds import KINDS


@click.command("grade")
@takes_puzzles
@json_option
@limit_options
@worker_options
def command(entries: Entries, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any) -> Exit:
    """Say how hard a puzzle with one solution is.

    Prints the least level that solves it, a finer score, and the techniques used.
    """
    verb = Batch(partial(answers, options), ("grade", "score", "techniques"), as_json)
    return verb.run(entries, jobs, scheduler)


def answers(options: dict[str, Any], entry: Entry) -> Iterator[Answer]:
    grade = KINDS[entry.puzzle.kind].grade(entry.puzzle, **options)
    fields = {"grade": grade.grade, "score": grade.score, "techniques": dict(grade.techniques)}
    yield Answer(fields, partial(_text, grade))


def _text(grade: Grade) -> str:
    used = ", ".join(f"{technique} x{count}" for technique, count in reversed(grade.techniques))
    return f"{grade.grade} {grade.score:.2f}" + (f" ({used})" if used else "")
