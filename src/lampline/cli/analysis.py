"""The verb `analyze`."""

from collections.abc import Iterator
from functools import partial

import click

from lampline.cli.batch import Batch
from lampline.cli.options import Call, marks_option, puzzle_options, usual_options
from lampline.cli.output import wants_colour
from lampline.formats.entries import Entry
from lampline.kinds import KINDS
from lampline.model.grid import Cell, Edit, cell_name, cell_names
from lampline.model.puzzle import AnyGrid
from lampline.model.results import Report
from lampline.service.answers import Outcome
from lampline.service.solving import Analyze

MOST_FIXES_SHOWN, MOST_CELLS_SHOWN = 8, 24
MOST_CELLS_DRAWN_AT_A_LIMIT = 10_000


@click.command()
@puzzle_options
@marks_option
@usual_options
def analyze_command(call: Call, from_marks: bool) -> Outcome:
    """Say where a puzzle is loose, and how to mend it.

    For a puzzle with one solution, name the clues that it can spare; for one with none, the clues that clash.
    """
    return Batch(call, Analyze(from_marks), partial(_report_text, from_marks, wants_colour())).run()


def _report_text(from_marks: bool, colour: bool, entry: Entry, report: Report[AnyGrid]) -> str:
    shown = entry.puzzle if from_marks else entry.puzzle.bare()
    if report.limit and shown.width * shown.height > MOST_CELLS_DRAWN_AT_A_LIMIT:
        return "\n".join(_sentences(report))
    return "\n".join([KINDS[shown.kind].draw(shown, report=report).text(colour), *_sentences(report)])


def _sentences(report: Report[AnyGrid]) -> Iterator[str]:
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
