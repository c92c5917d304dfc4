"""The command `book`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from lampline.book.design import INCH, PAGE_THICKNESS, Design, trim_size
from lampline.book.language import language, plain, read_text
from lampline.book.plan import Proven
from lampline.cli.inputs import read_argument
from lampline.cli.options import (
    Call,
    Value,
    Verb,
    limit_options,
    option,
    together,
    whole_number,
    worker_options,
)
from lampline.cli.output import open_output, protect, remark, saving
from lampline.formats.entries import BadEntry, Entry
from lampline.kinds import Limits
from lampline.model.errors import BadInputError, LamplineError
from lampline.model.grid import listed, plural
from lampline.render.pdf import Typeface
from lampline.runtime import progress
from lampline.runtime.executors import open_executor, ordered_map
from lampline.service.answers import Outcome, describe, outcome_of
from lampline.service.books import book, in_order, proven
from lampline.service.either_kind import read_any
from lampline.service.playable import page_for, playable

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
    outcome: Outcome


def _for_print(name: str, about: str, **settings: Any) -> Callable[[Verb], Verb]:
    return option(name, help=f"PDF only: {about[0].lower()}{about[1:]}", **settings)


def _measure(name: str, unit: str, most: float, about: str, scale: float = 1) -> Callable[[Verb], Verb]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 <= float(text) <= most:
                return float(text) * scale
        raise BadInputError(f"{text!r} is not a number from 0 to {most:g}")

    return _for_print(name, about, type=Value(unit, read))


def _paper(name: str) -> str:
    if name.lower() not in PAGE_THICKNESS:
        raise BadInputError(f"{name!r} is not {' or '.join(PAGE_THICKNESS)}")
    return name.lower()


word_options = together(
    option("--title", help="For the title page and the foot of each page. [Puzzles]"),
    option("--subtitle", help="By default, the number of puzzles and their grades."),
    option("--author", help="For the title page."),
    option(
        "--front", metavar="FILE", type=Path, multiple=True, help="Plain text for a page after the title."
    ),
)

print_options = together(
    _for_print("--cover", metavar="FILE", type=Path, about="Also write the cover, as a PDF in one piece."),
    _for_print("--font", metavar="FILE", type=Path, about="A TrueType font in place of Source Sans Pro."),
    _for_print(
        "--language", type=Value("L", language), about="en, de, es, fr, or a TOML file of phrases. [en]"
    ),
    _for_print(
        "--paper", type=Value("white|cream", _paper), about="It sets the width of the cover's spine. [white]"
    ),
    _for_print("--trim", type=Value("WxH", trim_size), about="Inches; 170x240mm; a4, a5 or letter. [6x9]"),
    _for_print("--per-page", type=whole_number(1, 36), about="By default, as many as suit."),
    _for_print("--answers-per-page", type=whole_number(1, 64), about="Likewise for answers."),
    _measure("--margin", "INCHES", 6, "At the top, the bottom and the outer edge. [0.5]", INCH),
    _measure("--gutter", "INCHES", 6, "The margin at the spine. By default, by the page count.", INCH),
    _for_print("--min-pages", type=whole_number(0, 2000), about="Add pages for notes. [24]"),
    _measure("--min-line", "POINTS", 2, "The thinnest line. [0.75]"),
    _measure("--min-type", "POINTS", 12, "The smallest type. [7]"),
    _measure("--min-grey", "PERCENT", 40, "The palest tint. [10]", 0.01),
)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1)
@option(
    "-o", "--output", required=True, metavar="FILE", type=Path, help="A .pdf to print, or an .html to play."
)
@option("--sort", is_flag=True, help="Order each kind by grade, then size, not as in the files.")
@word_options
@print_options
@limit_options
@worker_options
def book_command(
    call: Call,
    files: Sequence[str],
    output: Path,
    cover: Path | None,
    sort: bool,
    font: Path | None,
    **chosen: Any,
) -> Outcome:
    """Make a book from puzzles of any kind: a print-ready PDF, or a page to play."""
    chosen = {name: value for name, value in chosen.items() if value is not None}
    for source in (*files, *chosen["front"], *filter(None, [font])):
        protect(0 if source == "-" else source)
    if output.suffix.lower() in (".html", ".htm"):
        if cover:
            raise BadInputError("a book to play has no --cover")
        if ignored := sorted(chosen.keys() - {*WORDS, "front"}) + ["font"] * bool(font):
            remark(f"warning: only a PDF takes {listed([f'--{name}'.replace('_', '-') for name in ignored])}")
        return _write_playable(call, files, output, sort, _design(chosen | {"language": language()}, None))
    outputs, face = _outputs(output, cover), Typeface(font)
    design = _design(chosen, face)
    with open_output(), ExitStack() as drafts:
        opened = [drafts.enter_context(saving(path)) for path in outputs]
        puzzles = _all_proven(list(_sources(files or ["-"], face)), call)
        made = book(puzzles, design, face, call.limits, sort=sort, with_cover=cover is not None)
        # Both are on the disk before either takes an earlier file's place.
        for file, content in zip(opened, (made.pdf, made.cover or b""), strict=False):
            file.write(content)
            file.flush()
    for warning in made.warnings:
        remark(f"warning: {warning}")
    remark(f"wrote {' and '.join(map(str, outputs))}: {plural(len(puzzles), 'puzzle')} on {made.pages} pages")
    return Outcome.ANSWERED


def _write_playable(call: Call, files: Sequence[str], output: Path, sort: bool, design: Design) -> Outcome:
    with open_output(), saving(output) as file:
        puzzles, pages = _all_proven(list(_sources(files or ["-"], None)), call), []
        with open_executor(call.jobs, call.scheduler) as executor:
            ordered = in_order(puzzles) if sort else puzzles
            for page in ordered_map(partial(page_for, call.limits), ordered, executor):
                pages.append(page)
                progress.report("Working out hints", len(pages), len(puzzles))
                if page.warning:
                    remark(f"warning: puzzle {len(pages)} {page.warning}")
        file.write(playable(pages, design))
    remark(f"wrote {output}: {plural(len(pages), 'puzzle')}")
    return Outcome.ANSWERED


def _outputs(output: Path, cover: Path | None) -> list[Path]:
    if output.suffix.lower() != ".pdf":
        raise BadInputError(f"{output}: a book's name must end in .pdf or .html")
    if cover and (cover.suffix.lower() != ".pdf" or cover.resolve() == output.resolve()):
        raise BadInputError(f"{cover}: the cover needs a name of its own that ends in .pdf")
    return [output, cover] if cover else [output]


def _design(chosen: dict[str, Any], face: Typeface | None) -> Design:
    """Words that the font lacks are refused now, before any long proof."""
    say, files = chosen.setdefault("language", language()), chosen["front"]
    words = {"title": say("title")} | {name: plain(chosen[name]) for name in WORDS if name in chosen}
    chosen |= {**words, "front": tuple(map(read_text, files))}
    design = Design(**chosen)
    if not face:
        return design
    texts = {f"the {name}": text for name, text in words.items()}
    texts |= {f"the phrase {key}": "".join(phrases) for key, phrases in say.phrases.items()}
    texts |= {str(file): plain(text) for file, text in zip(files, design.front, strict=True)}
    for place, text in texts.items():
        face.check(text, place)
    return design


def _sources(files: Sequence[str], face: Typeface | None) -> Iterator[Source]:
    for file in files:
        for entry in read_argument(file, read_any) if file == "-" else read_any(Path(file).read_bytes()):
            yield (source := Source("standard input" if file == "-" else file, entry))
            if isinstance(entry, Entry):
                if face:
                    face.check(plain(entry.puzzle.id), f"the ID at {source.place}")
                for warning in entry.warnings:
                    remark(f"{source.place}: warning: {warning}")


def _all_proven(sources: list[Source], call: Call) -> list[Proven]:
    """Every puzzle that is refused is named, so that one run finds them all."""
    results: list[Proven | Refusal] = []
    with open_executor(call.jobs, call.scheduler) as executor:
        for result in ordered_map(partial(_proven, call.limits), sources, executor):
            results.append(result)
            progress.report("Proving puzzles", len(results), len(sources))
    if refusals := [result for result in results if isinstance(result, Refusal)]:
        for refusal in refusals[:MOST_REFUSALS]:
            remark(refusal.text)
        remark(f"no book was written: {len(refusals):,} of {plural(len(sources), 'puzzle')} refused")
        raise click.exceptions.Exit(max(refusal.outcome for refusal in refusals))
    return [result for result in results if not isinstance(result, Refusal)]


def _proven(limits: Limits, source: Source) -> Proven | Refusal:
    if isinstance(source.entry, BadEntry):
        return Refusal(f"{source.place}: {source.entry.error}", Outcome.BAD_INPUT)
    try:
        return proven(source.entry.puzzle, limits)
    except (LamplineError, MemoryError) as error:
        return Refusal(f"{source.place}: {describe(error)}", outcome_of(error))
