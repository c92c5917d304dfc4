"""The verb `convert`."""

from collections.abc import Iterator
from functools import partial

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, FormatName, FormatOption, takes_puzzles
from lampline.cli.options import json_option, worker_options
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.model.errors import BadInputError
from lampline.service.kinds import KINDS


@click.command("convert")
@takes_puzzles
@click.option("--to", "target", cls=FormatOption, type=FormatName("writable"), help="Write this format")
@json_option
@worker_options
def command(
    entries: Entries, target: str | None, as_json: bool, jobs: int | None, scheduler: str | None
) -> Exit:
    """Rewrite puzzles in another format. It refuses to lose a clue."""
    formats = KINDS[click.get_current_context().obj].FORMATS
    if target is None and not as_json:
        raise BadInputError(f"give --to and one of {', '.join(formats.writable)}")
    target = target or "json"
    # Without a header or a blank line, two one-line grids would be read back as one grid.
    spaced = formats[target].opens is None
    return Batch(partial(answers, target), (), as_json or target == "json", spaced=spaced).run(
        entries, jobs, scheduler
    )


def answers(target: str, entry: Entry) -> Iterator[Answer]:
    fields = {} if entry.solution is None else {"solution": entry.solution}
    if target == "json":
        yield Answer(fields, None)
        return
    formats = KINDS[entry.puzzle.kind].FORMATS
    text = formats.write(entry.puzzle, target, entry.solution)
    yield Answer(fields | {"text": text}, lambda: text, note=formats.caveat(entry.puzzle, target))
