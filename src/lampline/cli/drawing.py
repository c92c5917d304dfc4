"""The verb `draw`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from lampline.cli.batch import Batch
from lampline.cli.inputs import entries_of, lone_entry
from lampline.cli.options import Call, option, puzzle_options, usual_options, whole_number
from lampline.cli.output import open_output, protect, wants_colour
from lampline.formats.entries import Entry
from lampline.model.errors import BadInputError
from lampline.model.grid import listed
from lampline.model.puzzle import Record
from lampline.render.drawing import Form
from lampline.runtime.budget import Budget
from lampline.service.answers import Outcome
from lampline.service.drawing import FILE_FORMS, NUMBER, Draw, Look, Subject, paper_of
from lampline.service.reading import Entries
from lampline.service.requests import request_from

SOURCES = ("image", "text", "photo")
SUBJECTS: dict[str, Subject] = {
    "bare": "bare", "solve": "solve", "report": "report", "step": "step", "hint": "hint",
    "seed": "solve", "plot": "solve", "photo": "solve",
}  # fmt: skip
"""What each option asks to see."""

NEEDS = {
    **dict.fromkeys(("paper", "margin", "pen"), ("plot", "photo")),
    "invert": ("image", "photo"),
    "font": ("text",),
    "every_cell": ("photo",),
}
"""Options that mean nothing without one of some others."""

TERMINAL_PHOTO = (38, 38)

meander_option = partial(option, only="meander")


@click.command()
@meander_option("--image", metavar="FILE", type=Path, help="The board's shape, from an image or an SVG.")
@meander_option(
    "--text", metavar="WORDS", help="The shape is these letters, each filled. \\n starts a new line."
)
@meander_option("--font", metavar="FILE", type=Path, help="For --text: a TrueType or OpenType font.")
@meander_option("--photo", metavar="FILE", type=Path, help="Plot one line whose density follows a picture.")
@meander_option("--every-cell", is_flag=True, help="For --photo: leave no cell out.")
@meander_option("--invert", is_flag=True, help="For --image and --photo: ink the light part.")
@puzzle_options
@option(
    "-o", "--output", metavar="FILE", type=Path, help="Write .svg, .png or .pdf. {n} numbers many puzzles."
)
@option("--bare", is_flag=True, help="Leave out the marks.")
@option("--solve", is_flag=True, help="Draw a solution: the record's own, if that is right.")
@option("--seed", type=int, help="Draw a random solution, which this number picks.")
@option("--report", is_flag=True, help="Draw the setter's report.")
@option("--step", type=whole_number(1), help="Draw step N of the explanation.")
@option(
    "--hint",
    is_flag=True,
    help="Draw the mistakes among the marks, or else the way to the next bulb or tile.",
)
@meander_option("--fill", is_flag=True, help="Colour the inside of the loop.")
@meander_option("--plot", is_flag=True, help="Only a solution's curve, as one closed path in millimetres.")
@meander_option("--paper", metavar="SIZE", help="For --plot: a0 to a6, letter, legal, tabloid or WxH. [a4]")
@meander_option("--margin", metavar="MM", type=float, help="For --plot: the least space around it. [15]")
@meander_option("--pen", metavar="MM", type=float, help="For --plot: the width of the line.")
@meander_option("--trim", is_flag=True, help="Remove the cells that keep a shape from having a solution.")
@meander_option("--each-piece", is_flag=True, help="Fill each piece of a shape with a line of its own.")
@usual_options
def draw_command(
    call: Call,
    output: Path | None,
    seed: int | None,
    step: int | None,
    trim: bool = False,
    each_piece: bool = False,
    **options: Any,
) -> Outcome:
    """Draw in the terminal, or as SVG, PNG or PDF.

    It shows the puzzle with its marks, or else a solution, the setter's report, a step or a hint.
    """
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    _check_needs(given, output)
    for name in given.keys() & {"image", "photo", "font"}:
        protect(given[name])
    look = request_from({name: value for name, value in given.items() if name in Look.__annotations__}, Look)
    paper_of(look)  # A bad one is refused before any long work.
    subject = _subject(given | {"step": step, "seed": seed, "each_piece": each_piece or None})
    is_text = "text" in given
    draw = Draw(
        subject,
        step or 1,
        seed,
        trim or is_text,
        each_piece or is_text,
        look,
        output,
        _form(output, call),
        clues="holes" if call.variant == "simpleloop" else "tiles",
    )
    if not (sources := [_flag(name) for name in SOURCES if name in given]):
        return Batch(call, draw, partial(_text, output)).run(_numbered(entries_of(call), output))
    if len(sources) > 1:
        raise BadInputError(f"{listed(sources)} each give a board; give one")
    if {call.puzzle, call.format, call.width} != {None}:
        raise BadInputError(f"{sources[0]} gives the board, so it takes no PUZZLE, --from or --width")
    from lampline.service.line_art import Source

    source = Source(**{name: value for name, value in given.items() if name in Source._fields})
    size = call.size or (TERMINAL_PHOTO if "photo" in given and not (output or call.as_json) else None)
    # The one board stays in this process, so that making it counts towards its time.
    with Budget(**call.limits).shared() as budget:
        with open_output():  # It shows the progress.
            draw, entry = source.prepared(draw, size, call.doubles, budget)
        return Batch(replace(call, jobs=None, scheduler=None), draw, partial(_text, output)).run(
            iter([entry])
        )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _check_needs(given: Record, output: Path | None) -> None:
    if "plot" in given and output is None:
        raise BadInputError("--plot writes a file: add -o plot.svg")
    for name, needed in NEEDS.items():
        if name in given and given.keys().isdisjoint(needed):
            raise BadInputError(f"{_flag(name)} is an option of {listed([*map(_flag, needed)], 'or')}")


def _subject(given: Record) -> Subject:
    asked = {subject: _flag(name) for name, subject in SUBJECTS.items() if given.get(name) is not None}
    # Letters and pieces are filled, unless only their board is wanted.
    if "bare" not in asked and (
        fills := [name for name in ("text", "each_piece") if given.get(name) is not None]
    ):
        asked["solve"] = _flag(fills[0])
    if len(asked) > 1:
        raise BadInputError(f"{' and '.join(asked.values())} ask for different pictures; give one")
    return next(iter(asked), "position")


def _form(output: Path | None, call: Call) -> Form | None:
    if output is None:
        return None if call.as_json else "coloured text" if wants_colour() else "text"
    if (ending := output.suffix[1:].lower()) not in FILE_FORMS:
        raise BadInputError(
            f"{output}: the name must end in .svg, .png or .pdf; vpype turns an SVG into HPGL or G-code"
        )
    return FILE_FORMS[ending]


def _numbered(entries: Entries, output: Path | None) -> Entries:
    if output is None:
        return entries
    is_named, entries = (True, entries) if NUMBER in str(output) else lone_entry(entries)
    if not is_named:
        example = f"{output.stem}-{NUMBER}{output.suffix}"
        raise BadInputError(
            f"there are several puzzles, so the name needs a place for a number: -o '{example}'"
        )
    return (replace(e, number=n) if isinstance(e, Entry) else e for n, e in enumerate(entries, 1))


def _text(output: Path | None, entry: Entry, picture: bytes) -> str | None:
    return None if output else picture.decode()
