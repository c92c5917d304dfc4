"""The verbs `count`, `list` and `sample`."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from lampline.cli.batch import Batch, as_it_is
from lampline.cli.inputs import entries_of
from lampline.cli.options import (
    Call,
    marks_option,
    option,
    puzzle_options,
    seed_option,
    usual_options,
    whole_number,
)
from lampline.cli.solving import solution_text
from lampline.runtime.executors import open_executor
from lampline.service.answers import Outcome
from lampline.service.counting import Count, List, Sample


@click.command()
@puzzle_options
@option("--up-to-symmetry", only="meander", is_flag=True, help="Count turned and mirrored copies as one.")
@option("--checkpoint", metavar="DIR", type=Path, help="Save the work here as it goes, and resume from here.")
@marks_option
@usual_options
def count_command(
    call: Call, checkpoint: Path | None, from_marks: bool, up_to_symmetry: bool = False
) -> Outcome:
    """Print the exact number of solutions."""
    count, entries = Count(from_marks, checkpoint, up_to_symmetry), entries_of(call)
    if not (call.jobs or call.scheduler):
        return Batch(call, count, as_it_is).run(entries)
    # Whether a second puzzle follows is not known until it comes, so the first has all the workers.
    with open_executor(None, call.scheduler) as executor:
        first = replace(count, jobs=call.jobs, executor=executor)
        outcome = Batch(_serial(call), first, as_it_is).run(islice(entries, 1))
    return max(outcome, Batch(call, replace(count, jobs=1), as_it_is).run(entries))


@click.command()
@puzzle_options
@option("--limit", type=whole_number(1), help="Stop after N solutions of a puzzle.")
@marks_option
@usual_options
def list_command(call: Call, limit: int | None, from_marks: bool) -> Outcome:
    """Print every solution, each as soon as it is found.

    Without --limit, puzzles are taken one at a time whatever --jobs says, since a list may have no end.
    """
    return Batch(call if limit else _serial(call), List(limit, from_marks), solution_text).run()


@click.command()
@puzzle_options
@option("--count", type=whole_number(1), default=Sample.count, show_default=True, help="How many.")
@seed_option
@option("--fast", is_flag=True, help="Give up uniformity, to work at any size.")
@marks_option
@usual_options
def sample_command(call: Call, count: int, seed: int | None, fast: bool, from_marks: bool) -> Outcome:
    """Print random solutions, each as likely as any other."""
    return Batch(call, Sample(count, seed, fast, from_marks), solution_text).run()


def _serial(call: Call) -> Call:
    return replace(call, jobs=None, scheduler=None)
