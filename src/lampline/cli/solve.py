"""The verb `solve`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from lampline.cli.batch import NO_OUTPUT, Answer, Batch
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import json_option, limit_options, marks_option, worker_options
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.model.results import Result
from lampline.service.kinds import KINDS


@click.command("solve")
@takes_puzzles
@click.option("--any", "skip_proof", is_flag=True, help="Do not decide whether the solution is the only one.")
@click.option("--first", is_flag=True, help="The least solution in reading order.")
@click.option("--fewest", is_flag=True, help="A solution with the fewest bulbs, or double tiles.")
@click.option("--most", is_flag=True, help="A solution with the most bulbs, or double tiles.")
@marks_option
@json_option
@limit_options
@worker_options
def command(
    entries: Entries, skip_proof: bool, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any
) -> Exit:
    """Print one solution, and say whether it is the only one."""
    goals = [goal for goal in ("first", "fewest", "most") if options.pop(goal)] or ["any"]
    if len(goals) > 1:
        raise click.UsageError(f"--{goals[0]} and --{goals[1]} ask for different solutions; give one.")
    options |= {"goal": goals[0], "uniqueness": not skip_proof}
    return Batch(partial(answers, options), ("status", "solution"), as_json).run(entries, jobs, scheduler)


def answers(options: dict[str, Any], entry: Entry) -> Iterator[Answer]:
    kind = KINDS[entry.puzzle.kind]
    result = kind.solve(entry.puzzle, **options)
    fields = {"status": result.status, "solution": result.solution}
    text = None if result.solution is None else partial(kind.FORMATS.write_answer, entry, result.solution)
    if result.limit:
        yield Answer(fields | {"limit": result.limit}, text, Exit.LIMIT, _unproven(result, options["goal"]))
    elif result.solution is None:
        yield Answer(fields, lambda: NO_OUTPUT, Exit.NO_SOLUTION)
    else:
        note = "this is not the only solution" if result.status == "multiple" else None
        yield Answer(fields, text, Exit.ANSWERED, note)


def _unproven(result: Result[Any], goal: str) -> str:
    if result.solution is None:
        return f"{result.limit} before a solution was found or ruled out"
    if goal == "any":
        return f"{result.limit}; this solution is not proven to be the only one"
    return f"{result.limit}; this is the best solution found, and --{goal} is unproven"
