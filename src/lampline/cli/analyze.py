"""The verb `analyze`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import json_option, limit_options, marks_option, worker_options
from lampline.cli.output import wants_colour
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.model.grid import Cell, Edit, cell_name, cell_names
from lampline.model.results import Report
from lampline.service.kinds import KINDS

FIELDS = {
    "none": ("clash",),
    "unique": ("forced", "redundant"),
    "multiple": ("forced", "doubtful", "solutions", "fixes"),
    "unknown": ("forced", "doubtful", "solutions", "fixes", "redundant", "clash"),
}
MOST_FIXES_SHOWN, MOST_CELLS_SHOWN = 8, 24


@click.command("analyze")
@takes_puzzles
@marks_option
@json_option
@limit_options
@worker_options
def command(entries: Entries, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any) -> Exit:
    """Say where a puzzle is loose, and how to mend it.

    For a puzzle with one solution, name the clues that it can spare; for one with none, the clues that clash.
    """
    batch = Batch(partial(answers, options, wants_colour()), ("status", *FIELDS["unknown"]), as_json)
    return batch.run(entries, jobs, scheduler)


def answers(options: dict[str, Any], colour: bool, entry: Entry) -> Iterator[Answer]:
    kind = KINDS[entry.puzzle.kind]
    report = kind.analyze(entry.puzzle, **options)
    fields = {name: getattr(report, name) for name in ("status", *FIELDS[report.status])}

    def text() -> str:
        shown = entry.puzzle if options["from_marks"] else entry.puzzle.bare()
        return "\n".join([kind.draw(shown, report=report).text(colour=colour), *_sentences(report)])

    if report.limit:
        fields |= {"status": "unknown", "limit": report.limit}
        yield Answer(fields, text, Exit.LIMIT, f"{report.limit}, so the report is not complete")
    else:
        yield Answer(fields, text, Exit.NO_SOLUTION if report.status == "none" else Exit.ANSWERED)


def _sentences(report: Report[Any]) -> Iterator[str]:
    """What follows the picture, whose caption gives the status."""
    if report.clash is not None:
        clues = f"These clues cannot all hold, and none is spare: {_listed(report.clash)}."
        alone = f"The clue on {cell_names(report.clash)} cannot hold, even by itself."
        yield ("The board's shape allows none, whatever its clues.", alone, clues)[min(len(report.clash), 2)]
    if report.redundant is not None:
        spare = f"Any one of these clues can go: {_listed(report.redundant)}."
        yield spare if report.redundant else "It needs every one of its clues."
    if report.doubtful:
        yield f"Its solutions differ on {_listed(report.doubtful)}."
    if report.fixes:
        yield "Any one of these leaves exactly one:" if len(report.fixes) > 1 else "This leaves exactly one:"
        yield from (f"  put {', '.join(map(_edit, fix))}" for fix in report.fixes[:MOST_FIXES_SHOWN])
        if (more := len(report.fixes) - MOST_FIXES_SHOWN) > 0:
            yield f"  and {more:,} more, which --json lists"


def _listed(cells: tuple[Cell, ...]) -> str:
    return cell_names(cells, MOST_CELLS_SHOWN)


def _edit(edit: Edit) -> str:
    row, column, value = edit
    thing = f"tile {value}" if isinstance(value, int) else "a block" if value == "#" else f"a {value}"
    return f"{thing} on {cell_name((row, column))}"
