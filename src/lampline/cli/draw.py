"""The verb `draw`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from lampline.cli.batch import Answer, Batch, lone_entry
from lampline.cli.draw_subjects import Subject, chosen_subject
from lampline.cli.inputs import Entries, takes_puzzles
from lampline.cli.options import WholeNumber, json_option, limit_options, only, worker_options
from lampline.cli.output import wants_colour
from lampline.cli.shapes import takes_image
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.model.errors import BadInputError
from lampline.render.drawing import Drawing
from lampline.runtime.files import replacing
from lampline.service.kinds import KINDS

WRITERS: dict[str, Callable[[Drawing], bytes]] = {
    ".svg": lambda drawing: drawing.svg().encode(),
    ".png": Drawing.png,
    ".pdf": Drawing.pdf,
}
NUMBER = "{n}"
PLOT_OPTIONS = ("paper", "margin", "pen")


@click.command("draw")
@takes_image
@takes_puzzles
@click.option("-o", "--output", metavar="FILE", help="Write .svg, .png or .pdf. {n} numbers many puzzles.")
@click.option("--bare", is_flag=True, help="Leave out the marks.")
@click.option("--solve", is_flag=True, help="Draw a solution: the record's own, if that is right.")
@click.option("--seed", type=int, help="Draw a random solution, which this number picks.")
@click.option("--report", is_flag=True, help="Draw the setter's report.")
@click.option("--step", metavar="N", type=WholeNumber(1), help="Draw step N of the explanation.")
@click.option("--hint", is_flag=True, help="Draw the mistakes among the marks, or else the next step.")
@only("meander", "--fill", is_flag=True, help="Colour the inside of the loop.")
@only("meander", "--plot", is_flag=True, help="Only a solution's curve, as one closed path in millimetres.")
@only("meander", "--paper", metavar="SIZE", help="For --plot: a0 to a6, letter, legal, tabloid or WxH. [a4]")
@only("meander", "--margin", metavar="MM", type=float, help="For --plot: the least space around it. [15]")
@only("meander", "--pen", metavar="MM", type=float, help="For --plot: the width of the line.")
@only("meander", "--trim", is_flag=True, help="Remove the cells that keep a shape from having a solution.")
@json_option
@limit_options
@worker_options
def command(
    entries: Entries,
    output: str | None,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
    **options: Any,
) -> Exit:
    """Draw in the terminal, or as SVG, PNG or PDF.

    It shows the puzzle with its marks, or else a solution, the setter's report, a step or a hint.
    """
    look = {name: options.pop(name) for name in ("fill", "plot", *PLOT_OPTIONS) if name in options}
    look = {name: value for name, value in look.items() if value is not None}
    _check_plot(look, output)
    artist = Artist(
        chosen_subject(options, look.get("plot", False), look.get("fill", False)),
        look,
        output,
        wants_colour(),
    )
    return Batch(artist.answers, ("file",), as_json).run(
        _numbered(_checked_output(output, entries)), jobs, scheduler
    )


def _check_plot(look: dict[str, Any], output: str | None) -> None:
    if look.get("plot") and output is None:
        raise BadInputError("--plot writes a file: add -o plot.svg")
    if not look.get("plot") and (stray := [name for name in PLOT_OPTIONS if name in look]):
        raise BadInputError(f"--{stray[0]} is an option of --plot")


def _checked_output(output: str | None, entries: Entries) -> Entries:
    if output is None:
        return entries
    if Path(output).suffix.lower() not in WRITERS:
        raise BadInputError(f"{output}: the name must end in .svg, .png or .pdf")
    is_alone, again = lone_entry(entries)
    if not is_alone and NUMBER not in output:
        example = f"{Path(output).stem}-{NUMBER}{Path(output).suffix}"
        raise BadInputError(
            f"there are several puzzles, so the name needs a place for a number: -o '{example}'"
        )
    return iter(again)


def _numbered(entries: Entries) -> Entries:
    for number, entry in enumerate(entries, 1):
        yield replace(entry, number=number) if isinstance(entry, Entry) else entry


@dataclass(frozen=True)
class Artist:
    subject: Subject
    look: dict[str, Any]
    output: str | None
    colour: bool

    def answers(self, entry: Entry) -> Iterator[Answer]:
        sitting = self.subject.prepared(entry)
        drawing = KINDS[entry.puzzle.kind].draw(sitting.puzzle, **sitting.shown, **self.look)
        fields = {"grid": sitting.puzzle.grid, "file": self._written(drawing, entry.number)} | sitting.fields
        yield Answer(
            fields, None if self.output else lambda: drawing.text(self.colour), sitting.exit, sitting.note
        )

    def _written(self, drawing: Drawing, number: int) -> str | None:
        if self.output is None:
            return None
        path = Path(self.output.replace(NUMBER, str(number)))
        with replacing(path) as file:
            file.write(WRITERS[path.suffix.lower()](drawing))
        return str(path)
