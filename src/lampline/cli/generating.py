"""The verb `generate`."""

from collections.abc import Iterable
from typing import Any

import click

from lampline.cli.options import (
    Call,
    Value,
    board_size,
    doubles_option,
    option,
    seed_option,
    usual_options,
    whole_number,
)
from lampline.cli.output import open_output
from lampline.generate.plan import USUAL_GRADE
from lampline.lightup.generating import SYMMETRIES
from lampline.model.steps import LEVELS
from lampline.service.answers import Outcome, to_json
from lampline.service.generating import Generate, Graded, generated_record

SIZES = Value("WxH", lambda text: text if ".." in text else board_size(text))


@click.command(context_settings={"show_default": True})
@option("--size", type=SIZES, default=Generate.size, help="Width and height, or a ramp such as 7..14.")
@option(
    "--grade",
    metavar="GRADE",
    show_default=USUAL_GRADE,
    help=f"The least level that solves it: {', '.join(LEVELS)}, any, or a ramp such as easy..expert.",
)
@option("--technique", metavar="NAME", help="The solving path uses it. Its level is then the usual grade.")
@option("--count", type=whole_number(0), default=Generate.count, help="How many, all different.")
@option(
    "--blocks",
    only="lightup",
    metavar="PERCENT",
    type=float,
    default=Generate.blocks,
    help="The share of blocks.",
)
@option(
    "--symmetry",
    only="lightup",
    type=click.Choice(SYMMETRIES),
    default=Generate.symmetry,
    help="Of the blocks.",
)
@doubles_option
@seed_option
@usual_options
def generate_command(call: Call, **options: Any) -> Outcome:
    """Make new puzzles with one solution, exactly as ordered."""
    order = Generate(call.kind, doubles=call.doubles, **options)
    if not call.is_parallel:
        return _print(order.puzzles(call.limits), call.as_json)
    from lampline.runtime.executors import open_executor

    with open_executor(call.jobs, call.scheduler) as executor:
        return _print(order.puzzles(call.limits, executor), call.as_json)


def _print(batch: Iterable[Graded], as_json: bool) -> Outcome:
    with open_output() as output:
        for number, made in enumerate(batch):
            output.print(
                to_json(generated_record(made)) if as_json else "\n" * bool(number) + str(made.puzzle)
            )
    return Outcome.ANSWERED
