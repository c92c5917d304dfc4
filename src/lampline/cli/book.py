"""The command `book`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from lampline.book.cautions import cautions
from lampline.book.design import INCH, Design, trim_size
from lampline.book.plan import planned
from lampline.book.primers import primer_for
from lampline.book.proofs import Proven, prove
from lampline.book.typesetting import plain
from lampline.cli.inputs import read_argument
from lampline.cli.options import WholeNumber, checked, limit_options, together, worker_options
from lampline.cli.output import Output, open_output
from lampline.cli.status import Exit, describe, exit_for
from lampline.formats.entries import BadEntry, Entry
from lampline.model.errors import BadInputError, LamplineError
from lampline.model.grid import plural
from lampline.model.steps import LEVELS
from lampline.render.fonts import Typeface
from lampline.runtime import progress
from lampline.runtime.files import replacing
from lampline.service.reading import read_any

WORDS = ("title", "subtitle", "author")
MOST_REFUSALS = 20


class Source(NamedTuple):
    file: str
    entry: Entry | BadEntry

    @property
    def place(self) -> str:
        name = self.entry.id if isinstance(self.entry, BadEntry) else self.entry.puzzle.id
        return f"{self.file}, line {self.entry.line}" + ("" if name is None else f" ({name!r:.40})")


class Refusal(NamedTuple):
    text: str
    exit: Exit


def _measure(name: str, unit: str, least: float, most: float, about: str, scale: float = 1) -> Any:
    def read(text: str) -> float:
        try:
            if least <= float(text) <= most:
                return float(text) * scale
        except ValueError:
            pass
        raise BadInputError(f"{text!r} is not a number from {least:g} to {most:g}")

    return click.option(name, metavar=unit, callback=checked(read), help=about)


design_options = together(
    click.option("--title", help="For the title page and the foot of each page. [Puzzles]"),
    click.option("--subtitle", help="By default, the number of puzzles and their grades."),
    click.option("--author", help="For the title page."),
    click.option(
        "--trim", metavar="WxH", callback=checked(trim_size), help="Inches, a4, a5 or letter. [6x9]"
    ),
    click.option("--per-page", metavar="N", type=WholeNumber(1, 36), help="By default, as many as suit."),
    click.option("--answers-per-page", metavar="N", type=WholeNumber(1, 64), help="Likewise for answers."),
    _measure("--margin", "INCHES", 0, 6, "At the top, the bottom and the outer edge. [0.5]", INCH),
    _measure("--gutter", "INCHES", 0, 6, "The margin at the spine. By default, by the page count.", INCH),
    click.option("--min-pages", metavar="N", type=WholeNumber(0, 2000), help="Add pages for notes. [24]"),
    _measure("--min-line", "POINTS", 0, 2, "The thinnest line. [0.75]"),
    _measure("--min-type", "POINTS", 0, 12, "The smallest type. [7]"),
    _measure("--min-grey", "PERCENT", 0, 40, "The palest tint. [10]", 0.01),
)


@click.command("book")
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option("-o", "--output", required=True, metavar="FILE", type=Path, help="The PDF to write.")
@click.option("--sort", is_flag=True, help="Order each kind from easiest to hardest, not as in the files.")
@click.option("--font", metavar="FILE", type=Path, help="A TrueType font in place of Source Sans Pro.")
@design_options
@limit_options
@worker_options
def command(files: Sequence[str], output: Path, sort: bool, font: Path | None, **options: Any) -> Exit:
    """Make a print-ready PDF book from puzzles of either kind."""
    if output.suffix.lower() != ".pdf":
        raise BadInputError(f"{output}: a book's name must end in .pdf")
    face, design = Typeface(font), _design(options)
    for name in WORDS:
        face.check(getattr(design, name), f"the {name}")
    with open_output() as shown, replacing(output) as file:
        puzzles = _proven(list(_sources(files or ["-"], shown)), face, shown, **options)
        plan = planned(design, _sorted(puzzles) if sort else puzzles)
        warnings = list(cautions(plan))
        from lampline.book.binding import bound  # It needs the extra, which `Typeface` has vouched for.

        file.write(bound(plan, face))
    for warning in warnings:
        shown.note(f"lampline: warning: {warning}")
    shown.note(f"lampline: wrote {output}: {plural(len(puzzles), 'puzzle')} on {plan.pages} pages")
    return Exit.ANSWERED


def _design(options: dict[str, Any]) -> Design:
    """Takes its own options out of `options`."""
    chosen = {name: options.pop(name) for name in Design.__dataclass_fields__}
    chosen |= {name: plain(chosen[name]) for name in WORDS if chosen[name]}
    return Design(**{name: value for name, value in chosen.items() if value is not None})


def _sources(files: Sequence[str], shown: Output) -> Iterator[Source]:
    for file in files:
        for entry in read_argument(file, read_any) if file == "-" else read_any(Path(file).read_bytes()):
            yield (source := Source("standard input" if file == "-" else file, entry))
            for warning in entry.warnings if isinstance(entry, Entry) else ():
                shown.note(f"lampline: {source.place}: warning: {warning}")


def _proven(
    sources: list[Source],
    face: Typeface,
    shown: Output,
    jobs: int | None,
    scheduler: str | None,
    **limits: Any,
) -> list[Proven]:
    """Every puzzle that is refused is named, so that one run finds them all."""
    from lampline.runtime.executors import open_executor, ordered_map

    for source in sources:
        if isinstance(source.entry, Entry):
            face.check(plain(source.entry.puzzle.id), f"the ID at {source.place}")
    outcomes: list[Proven | Refusal] = []
    with open_executor(jobs, scheduler) as executor:
        for outcome in ordered_map(partial(_outcome, limits), sources, executor):
            outcomes.append(outcome)
            progress.report("Proving puzzles", len(outcomes), len(sources))
    if refusals := [outcome for outcome in outcomes if isinstance(outcome, Refusal)]:
        for refusal in refusals[:MOST_REFUSALS]:
            shown.note(f"lampline: {refusal.text}")
        shown.note(
            f"lampline: no book was written: {len(refusals):,} of {plural(len(sources), 'puzzle')} refused"
        )
        raise click.exceptions.Exit(max(refusal.exit for refusal in refusals))
    return [outcome for outcome in outcomes if isinstance(outcome, Proven)]


def _outcome(limits: dict[str, Any], source: Source) -> Proven | Refusal:
    if isinstance(source.entry, BadEntry):
        return Refusal(f"{source.place}: {source.entry.error}", Exit.BAD_INPUT)
    try:
        return prove(source.entry.puzzle, **limits)
    except (LamplineError, MemoryError) as error:
        return Refusal(f"{source.place}: {describe(error)}", exit_for(error))


def _sorted(puzzles: list[Proven]) -> list[Proven]:
    primers = list(dict.fromkeys(primer_for(proven.puzzle) for proven in puzzles))
    return sorted(
        puzzles, key=lambda p: (primers.index(primer_for(p.puzzle)), LEVELS.index(p.grade), p.score)
    )
