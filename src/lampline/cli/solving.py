"""The verbs `solve`, `check` and `convert`."""

import click

from lampline.cli.batch import NO_OUTPUT, Batch, as_it_is
from lampline.cli.inputs import argument_bytes
from lampline.cli.options import (
    Call,
    FormatOption,
    json_option,
    marks_option,
    option,
    puzzle_options,
    usual_options,
    worker_options,
)
from lampline.formats.entries import Entry
from lampline.kinds import KINDS
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyGrid
from lampline.model.results import Goal, Result, Verdict
from lampline.service.answers import Outcome
from lampline.service.reading import Convert
from lampline.service.solving import Check, Solve

GOALS: tuple[Goal, ...] = ("first", "fewest", "most")


@click.command()
@puzzle_options
@option("--any", "skip_proof", is_flag=True, help="Do not decide whether the solution is the only one.")
@option("--first", is_flag=True, help="The least solution in reading order.")
@option("--fewest", is_flag=True, help="A solution with the fewest bulbs, or double tiles.")
@option("--most", is_flag=True, help="A solution with the most bulbs, or double tiles.")
@marks_option
@usual_options
def solve_command(call: Call, skip_proof: bool, from_marks: bool, **wanted: bool) -> Outcome:
    """Print one solution, and say whether it is the only one."""
    goals = [goal for goal in GOALS if wanted[goal]]
    if len(goals) > 1:
        raise click.UsageError(f"--{goals[0]} and --{goals[1]} ask for different solutions; give one.")
    batch = Batch(call, Solve(goals[0] if goals else "any", not skip_proof, from_marks), _result_text)
    if call.kind != "lightup" or not call.as_json or skip_proof or goals:
        return batch.run()
    from lampline.cli import fast_path

    return batch.run(fast_path.entries(call))


@click.command()
@puzzle_options
@click.argument("answer", required=False)
@json_option
@worker_options
def check_command(call: Call, answer: str | None) -> Outcome:
    """Judge an answer, and name every rule that it breaks.

    The answer is ANSWER (text, a file, or - for standard input), else the record's solution, else the marks.
    """
    return Batch(call, Check(None if answer is None else argument_bytes(answer)), _verdict_text).run()


@click.command()
@puzzle_options
@option("--to", "target", cls=FormatOption, help="Write this format")
@json_option
@worker_options
def convert_command(call: Call, target: str | None) -> Outcome:
    """Rewrite puzzles in another format. It refuses to lose a clue."""
    formats = KINDS[call.kind].FORMATS
    if target is None and not call.as_json:
        raise BadInputError(f"give --to and one of {', '.join(formats.writable)}")
    target = target or "json"
    call.as_json |= target == "json"
    # Without a header or a blank line, two one-line grids would be read back as one grid.
    return Batch(call, Convert(target), as_it_is, spaced=formats[target].opens is None).run()


def solution_text(entry: Entry, solution: AnyGrid) -> str:
    return KINDS[entry.puzzle.kind].FORMATS.write_answer(entry, solution)


def _result_text(entry: Entry, result: Result[AnyGrid]) -> str | None:
    if result.solution is None:
        return None if result.limit else NO_OUTPUT
    return solution_text(entry, result.solution)


def _verdict_text(entry: Entry, verdict: Verdict) -> str:
    return "\n".join(f"{fault.rule}: {fault.text}" for fault in verdict.faults) or "Correct."
