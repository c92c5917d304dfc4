"""The verb `draw`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from lampline.cli.batch import Batch
from lampline.cli.inputs import entries_of, lone_entry
from lampline.cli.options import Call, option, puzzle_options, usual_options, whole_number
from lampline.cli.output import wants_colour
from lampline.formats.entries import Entry
from lampline.model.errors import BadInputError
from lampline.model.puzzle import Record
from lampline.render.drawing import Form
from lampline.runtime.budget import Budget
from lampline.service.answers import Outcome
from lampline.service.drawing import FILE_FORMS, NUMBER, Draw, Look, Subject, shape_entry
from lampline.service.reading import Entries
from lampline.service.requests import request_from

meander_option = partial(option, only="meander")


@click.command()
@meander_option(
    "--image", metavar="FILE", type=Path, help="Take the board's shape from an image, within --size."
)
@meander_option("--invert", is_flag=True, help="For --image: the light part is the shape.")
@puzzle_options
@option(
    "-o", "--output", metavar="FILE", type=Path, help="Write .svg, .png or .pdf. {n} numbers many puzzles."
)
@option("--bare", is_flag=True, help="Leave out the marks.")
@option("--solve", is_flag=True, help="Draw a solution: the record's own, if that is right.")
@option("--seed", type=int, help="Draw a random solution, which this number picks.")
@option("--report", is_flag=True, help="Draw the setter's report.")
@option("--step", type=whole_number(1), help="Draw step N of the explanation.")
@option("--hint", is_flag=True, help="Draw the mistakes among the marks, or else the next step.")
@meander_option("--fill", is_flag=True, help="Colour the inside of the loop.")
@meander_option("--plot", is_flag=True, help="Only a solution's curve, as one closed path in millimetres.")
@meander_option("--paper", metavar="SIZE", help="For --plot: a0 to a6, letter, legal, tabloid or WxH. [a4]")
@meander_option("--margin", metavar="MM", type=float, help="For --plot: the least space around it. [15]")
@meander_option("--pen", metavar="MM", type=float, help="For --plot: the width of the line.")
@meander_option("--trim", is_flag=True, help="Remove the cells that keep a shape from having a solution.")
@usual_options
def draw_command(
    call: Call,
    output: Path | None,
    bare: bool,
    solve: bool,
    seed: int | None,
    report: bool,
    step: int | None,
    hint: bool,
    image: Path | None = None,
    invert: bool = False,
    trim: bool = False,
    **options: object,
) -> Outcome:
    """Draw in the terminal, or as SVG, PNG or PDF.

    It shows the puzzle with its marks, or else a solution, the setter's report, a step or a hint.
    """
    look = _checked_look(options, output)
    wanted: dict[Subject, object] = {
        "bare": bare,
        "solve": solve,
        "report": report,
        "step": step,
        "hint": hint,
    }
    asked = {subject: f"--{subject}" for subject, value in wanted.items() if value}
    if look.get("plot") or seed is not None:
        asked["solve"] = "--plot" if look.get("plot") else "--seed"
    if len(asked) > 1:
        raise BadInputError(f"{' and '.join(asked.values())} ask for different pictures; give one")
    draw = Draw(next(iter(asked), "position"), step or 1, seed, trim, look, output, _form(output, call))
    if image is None:
        if invert:
            raise BadInputError("--invert is an option of --image")
        return Batch(call, draw, partial(_text, output)).run(_numbered(entries_of(call), output))
    if {call.puzzle, call.format, call.width} != {None}:
        raise BadInputError("--image gives the board, so it takes no PUZZLE, --from or --width")
    # The one board stays in this process, so that reading it counts towards its time.
    with Budget(**call.limits).shared() as budget:
        entry = shape_entry(image, call.size, invert, call.doubles, budget)
        return Batch(replace(call, jobs=None, scheduler=None), draw, partial(_text, output)).run(
            iter([entry])
        )


def _checked_look(options: Record, output: Path | None) -> Look:
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("plot") and output is None:
        raise BadInputError("--plot writes a file: add -o plot.svg")
    if not given.get("plot") and (stray := [name for name in ("paper", "margin", "pen") if name in given]):
        raise BadInputError(f"--{stray[0]} is an option of --plot")
    return request_from(given, Look)


def _form(output: Path | None, call: Call) -> Form | None:
    if output is None:
        return None if call.as_json else "coloured text" if wants_colour() else "text"
    if (ending := output.suffix[1:].lower()) not in FILE_FORMS:
        raise BadInputError(f"{output}: the name must end in .svg, .png or .pdf")
    return FILE_FORMS[ending]


def _numbered(entries: Entries, output: Path | None) -> Entries:
    if output is None:
        return entries
    is_lone, entries = lone_entry(entries)
    if not is_lone and NUMBER not in str(output):
        example = f"{output.stem}-{NUMBER}{output.suffix}"
        raise BadInputError(
            f"there are several puzzles, so the name needs a place for a number: -o '{example}'"
        )
    return (replace(e, number=n) if isinstance(e, Entry) else e for n, e in enumerate(entries, 1))


def _text(output: Path | None, entry: Entry, picture: bytes) -> str | None:
    return None if output else picture.decode()
