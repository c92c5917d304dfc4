"""The verb `analyze`."""

from collections.abc import Iterator
from dataclasses import fields, replace
from functools import partial

import click

from lampline import meander
from lampline.cli.batch import Batch
from lampline.cli.findings import sentences, verdict
from lampline.cli.options import Call, marks_option, puzzle_options, usual_options
from lampline.cli.output import wants_colour
from lampline.formats.entries import Entry
from lampline.kinds import KINDS
from lampline.meander.doubles import colour as colour_of
from lampline.meander.tiles import DOUBLES, TILES
from lampline.model.grid import Edit, cell_name, listed, plural
from lampline.model.puzzle import AnyGrid, AnyPuzzle
from lampline.model.results import Report
from lampline.service.answers import Outcome
from lampline.service.solving import Analyze
from lampline.solve.fixes import symmetries

MOST_FIXES_SHOWN, MOST_CORRECTIONS_SHOWN, MOST_EDITS_SHOWN = 8, 50, 200
MANY_TILES = 20
MOST_CELLS_DRAWN_AT_A_LIMIT = 10_000


@click.command()
@puzzle_options
@marks_option
@usual_options
def analyze_command(call: Call, from_marks: bool) -> Outcome:
    """Say where a puzzle is loose, and how to mend it.

    For a puzzle with one solution, name the clues that it can spare; for one with none, the clues that clash.
    """
    question = Analyze(from_marks, "holes" if call.variant == "simpleloop" else "tiles")
    return Batch(call, question, partial(_report_text, from_marks, wants_colour())).run()


def _report_text(from_marks: bool, colour: bool, entry: Entry, report: Report[AnyGrid]) -> str:
    shown = entry.puzzle if from_marks else entry.puzzle.bare()
    lines = [*sentences(report), *_shape(shown, report), *_fixes(shown, report), *_doubles(shown, report)]
    if report.limit and shown.width * shown.height > MOST_CELLS_DRAWN_AT_A_LIMIT:
        return "\n".join([verdict(report), *lines])
    return "\n".join([KINDS[shown.kind].draw(shown, report=_all_known(report)).text(colour), *lines])


def _all_known(report: Report[AnyGrid]) -> Report[AnyGrid]:
    known = {field.name: getattr(report.partial, field.name, None) for field in fields(report)}
    return replace(report, **{name: value for name, value in known.items() if value})


def _shape(puzzle: AnyPuzzle, report: Report[AnyGrid]) -> Iterator[str]:
    """Where no clue is to blame, which only a meander's shape can be."""
    if report.clash != () or not isinstance(puzzle, meander.Puzzle):
        return
    yield (
        "The board's shape allows none, whatever its clues."
        if puzzle.cells_with(TILES) or puzzle.doubles
        else "No loop fits this shape. `draw --report` shows where it is too tight."
    )
    more = sum(
        colour_of(row * puzzle.width + column, puzzle.width) for row, column in puzzle.cells_with((0, *TILES))
    )
    if more and not puzzle.doubles:
        amount = plural(abs(more), "more cell" if more > 0 else "fewer cell")
        yield f"On a chessboard, r1c1's colour has {amount} than the other. A loop needs as many of each."


def _doubles(puzzle: AnyPuzzle, report: Report[AnyGrid]) -> Iterator[str]:
    """A grid from elsewhere may not say that doubles are barred."""
    if report.status != "multiple" or not isinstance(puzzle, meander.Puzzle):
        return
    if puzzle.doubles and len(puzzle.cells_with(TILES)) >= MANY_TILES and not puzzle.cells_with(DOUBLES):
        yield "No given tile is a double. If the puzzle allows none, add --no-doubles."


def _fixes(puzzle: AnyPuzzle, report: Report[AnyGrid]) -> Iterator[str]:
    if not (fixes := _all_known(report).fixes):
        if report.fixes == ():
            yield "No fix by holes was found."
        elif report.clash and not report.limit:
            yield "No change of one clue leaves one solution. There may be several mistakes, or a stray clue."
            yield "Take away a clue that you doubt, and analyze again."
        return
    most = MOST_CORRECTIONS_SHOWN if report.clash else MOST_FIXES_SHOWN
    if len(fixes) == 1:
        yield from ("This leaves exactly one:", f"  {_fix(puzzle, fixes[0])}")
    else:
        yield "Each of these fixes leaves exactly one" + (":" if report.clash else ". The first is drawn.")
        yield from (f"  {n}. {_fix(puzzle, fix)}" for n, fix in enumerate(fixes[:most], 1))
    if (more := len(fixes) - most) > 0:
        yield f"  and {more:,} more, which --json lists"
    if _symmetry(puzzle.edited(fixes[0])) < _symmetry(puzzle):
        yield "No fix was found that keeps the board's symmetry."
    if puzzle.kind == "lightup" and len(fixes[0]) > 1:
        yield "To have the numbers chosen for a grade, use: lampline lightup generate --pattern PUZZLE"


def _symmetry(puzzle: AnyPuzzle) -> int:
    """How many turns and reflections keep the holes. A board without any has no design to keep."""
    is_hole = [value == -1 for row in puzzle.grid for value in row]
    return len(symmetries(is_hole, puzzle.width)) if any(is_hole) else 0


def _fix(puzzle: AnyPuzzle, fix: tuple[Edit, ...]) -> str:
    row, column, value = fix[0]
    if len(fix) > MOST_EDITS_SHOWN:
        return f"make {len(fix):,} edits, which --json lists"
    if (old := puzzle.grid[row][column]) not in (".", "*", "+", "#", 0, -1):
        return f"change the {old} on {cell_name((row, column))} to {value}"
    puts = [f"{_thing(puzzle, edit)} on {cell_name(edit[:2])}" for edit in fix if edit[2] not in (0, -1)]
    parts = [f"put {listed(puts)}"] if puts else []
    for value, one, several in (-1, "put a hole", "put holes"), (0, "remove the hole", "remove the holes"):
        if cells := [cell_name(edit[:2]) for edit in fix if edit[2] == value]:
            parts.append(f"{several if cells[1:] else one} on {listed(cells)}")
    return "; ".join(parts)


def _thing(puzzle: AnyPuzzle, edit: Edit) -> str:
    row, column, value = edit
    if isinstance(value, int):
        return f"tile {value}"
    if value in "*+":
        return "a bulb" if value == "*" else "a no-bulb mark"
    if puzzle.grid[row][column] == "#":
        return f"a {value}"
    return "a new block" if value == "#" else f"a new block with a {value}"
