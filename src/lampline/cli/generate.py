"""The verb `generate`."""

from collections.abc import Iterable
from typing import Any

import click

from lampline.cli.options import (
    WholeNumber,
    board_size,
    checked,
    json_option,
    limit_options,
    only,
    seed_option,
    worker_options,
)
from lampline.cli.output import open_output, to_json
from lampline.cli.status import Exit
from lampline.model.steps import LEVELS, Generated
from lampline.service.kinds import KINDS

SYMMETRIES = ("half-turn", "none", "mirror", "four-mirror", "quarter-turn")


@click.command("generate", context_settings={"show_default": True})
@click.option("--size", metavar="WxH", default="10", callback=checked(board_size), help="Width and height.")
@click.option("--grade", type=click.Choice(LEVELS), default="medium", help="The least level that solves it.")
@click.option("--count", metavar="N", type=WholeNumber(0), default=1, help="How many, all different.")
@only("lightup", "--blocks", metavar="PERCENT", type=float, default=22, help="The share of blocks.")
@only("lightup", "--symmetry", type=click.Choice(SYMMETRIES), default="half-turn", help="Of the blocks.")
@only(
    "meander",
    "--no-doubles",
    "doubles",
    flag_value=False,
    default=True,
    show_default=False,
    help="Use no tile 7 or 8.",
)
@seed_option
@json_option
@limit_options
@worker_options
def command(as_json: bool, jobs: int | None, scheduler: str | None, **order: Any) -> Exit:
    """Make new puzzles with one solution, exactly as ordered."""
    kind = KINDS[click.get_current_context().obj]
    if (jobs or 1) == 1 and not scheduler:
        return _print(kind.generate(**order), as_json)
    from lampline.runtime.executors import open_executor

    with open_executor(jobs, scheduler) as executor:
        return _print(kind.generate(**order, executor=executor), as_json)


def _print(batch: Iterable[Generated[Any, Any]], as_json: bool) -> Exit:
    with open_output() as output:
        for number, made in enumerate(batch):
            if as_json:
                fields = {"solution": made.solution, "grade": made.grade, "score": made.score}
                output.print(to_json(made.puzzle.record() | fields))
            else:
                output.print(f"\n{made.puzzle}" if number else str(made.puzzle))
    return Exit.ANSWERED
