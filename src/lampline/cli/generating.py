"""The verb `generate`."""

from collections.abc import Iterable
from itertools import islice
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
from lampline.cli.output import open_output, remark
from lampline.generate.plan import USUAL_GRADE, USUAL_SIDE
from lampline.lightup.generating import STYLES, SYMMETRIES, USUAL_BLOCKS, USUAL_STYLE, USUAL_SYMMETRY
from lampline.lightup.puzzle import Puzzle
from lampline.model.errors import BadInputError
from lampline.model.steps import LEVELS
from lampline.service.answers import Outcome, to_json
from lampline.service.generating import Generate, Graded, generated_record

SIZES = Value("WxH", lambda text: text if ".." in text else board_size(text))


@click.command(context_settings={"show_default": True})
@option("--size", type=SIZES, help=f"Width and height ({USUAL_SIDE} by default), or a ramp such as 7..14.")
@option(
    "--grade",
    metavar="GRADE",
    help=f"The least level that solves it: {', '.join(LEVELS)}, any, or a ramp such as easy..expert. "
    f"By default {USUAL_GRADE}, or the technique's level.",
)
@option(
    "--technique", metavar="NAME", help="The solving path uses it. The names are those that `grade` prints."
)
@option("--count", type=whole_number(0), default=Generate.count, help="How many, all different.")
@option(
    "--pattern",
    only="lightup",
    metavar="PUZZLE",
    help="A drawing in # and ., with any numbers that must stay. It gains numbers, and never a block.",
)
@option(
    "--style",
    only="lightup",
    type=click.Choice(STYLES),
    help=f"Blocks in lattices, lines and motifs; never side by side; or anywhere. By default {USUAL_STYLE}.",
)
@option(
    "--blocks",
    only="lightup",
    metavar="PERCENT",
    type=float,
    help=f"The share of blocks. By default {USUAL_BLOCKS}, or around that in the varied style.",
)
@option(
    "--symmetry",
    only="lightup",
    type=click.Choice(SYMMETRIES),
    help=f"Of the blocks: {USUAL_SYMMETRY} by default.",
)
@option("--digits", only="lightup", metavar="DIGITS", help="Only these numbers appear, such as 12.")
@doubles_option
@seed_option
@usual_options
def generate_command(call: Call, pattern: str | None = None, **options: Any) -> Outcome:
    """Make new puzzles with one solution, exactly as ordered."""
    options["clues"] = "holes" if call.variant == "simpleloop" else "tiles"
    order = Generate(
        call.kind, doubles=call.doubles, pattern=None if pattern is None else _rows(pattern, call), **options
    )
    if not call.is_parallel:
        return _print(order.puzzles(call.limits), call.as_json)
    from lampline.runtime.executors import open_executor

    with open_executor(call.jobs, call.scheduler) as executor:
        return _print(order.puzzles(call.limits, executor), call.as_json)


def _rows(argument: str, call: Call) -> tuple[str, ...]:
    from lampline.cli.inputs import read_argument
    from lampline.formats.entries import BadEntry

    entry, *others = islice(read_argument(argument, call.entries), 2)
    if isinstance(entry, BadEntry):
        raise BadInputError(f"--pattern: {entry.exception()}")
    if others or not isinstance(entry.puzzle, Puzzle):
        raise BadInputError("--pattern takes one puzzle, and this input has more")
    for warning in entry.warnings:
        remark(warning)
    return entry.puzzle.grid


def _print(batch: Iterable[Graded], as_json: bool) -> Outcome:
    with open_output() as output:
        for number, made in enumerate(batch):
            output.print(
                to_json(generated_record(made)) if as_json else "\n" * bool(number) + str(made.puzzle)
            )
    return Outcome.ANSWERED
