"""The verb `book`."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from lampline.book.design import Design
from lampline.book.language import plain
from lampline.book.making import Made, book, in_order, proven
from lampline.book.plan import Proven
from lampline.book.preflight import repeats
from lampline.book.web_pages import page_for, playable
from lampline.formats.entries import BadEntry, Entries, Entry
from lampline.model.errors import BadInputError, LamplineError, LimitError, NoSolutionError
from lampline.model.grid import plural
from lampline.model.messages import joined, named
from lampline.model.options import option
from lampline.render.pdf import Typeface
from lampline.runtime import progress
from lampline.runtime.budget import Limits
from lampline.verbs.answers import Outcome, Reply, describe, outcome_of
from lampline.verbs.job import Job
from lampline.verbs.verb import Verb

FOR_PLAY_TOO = ("files", "output", "sort", "title", "subtitle", "author", "front", "daily")
MOST_REFUSALS = 20


class Book(Verb, Design):
    """Make a book from puzzles of any kind: a print-ready PDF, a worksheet, or a page to play."""

    files: tuple[str, ...] = option((), "", "FILE...")
    output: Path | None = option(
        None,
        "A .pdf to print, or an .html to play.",
        "-o",
        "--output",
        metavar="FILE",
        read=Path,
        is_output=True,
    )
    sort: bool = option(False, "Order each kind by grade, then size, not as in the files.")
    cover: Path | None = option(
        None, "PDF only: also write the cover, in one piece.", metavar="FILE", read=Path, is_output=True
    )
    font: Path | None = option(
        None, "PDF only: a TrueType font in place of Source Sans Pro.", metavar="FILE", read=Path
    )

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        outputs = self._outputs()
        is_to_play = outputs[0].suffix.lower() != ".pdf"
        face = None if is_to_play else self._typeface()
        for_print = [name for name in self.__dataclass_fields__ if name not in FOR_PLAY_TOO]
        if is_to_play and (ignored := [named(name) for name in for_print if self.is_given(name)]):
            yield _note("warning: only a PDF takes " + joined(" and ", *ignored))
        elif self.colour and not self.cover:
            yield _note("warning: " + named("colour") + " shows only on a " + named("cover"))
        with ExitStack() as drafts:
            # They are opened first, so that a bad name is refused before any long proof.
            files = [drafts.enter_context(job.saving(path)) for path in outputs]
            puzzles = yield from _all_proven(list(entries), face, job)
            puzzles = in_order(puzzles) if self.sort else puzzles
            made = (
                book(puzzles, self, face, job.limits, with_cover=bool(self.cover))
                if face
                else self._to_play(puzzles, job)
            )
            # All are on the disk before any takes an earlier file's place.
            for file, content in zip(files, made.files, strict=True):
                file.write(content)
                file.flush()
        yield from (_note("warning: " + warning) for warning in (*made.warnings, *repeats(puzzles)))
        pages = f" on {made.pages} pages" if made.pages else ""
        yield _note(f"wrote {' and '.join(map(str, outputs))}: {plural(len(puzzles), 'puzzle')}{pages}")

    def _outputs(self) -> list[Path]:
        if self.output is None:
            raise BadInputError("name the book with " + named("output", "book.pdf"))
        if (ending := self.output.suffix.lower()) not in (".pdf", ".html", ".htm"):
            raise BadInputError(f"{self.output}: a book's name must end in .pdf or .html")
        if self.daily and ending == ".pdf":
            raise BadInputError(named("daily") + " is for a book to play, whose name ends in .html")
        if self.cover and ending != ".pdf":
            raise BadInputError("a book to play has no " + named("cover"))
        if self.cover and self.worksheet:
            raise BadInputError("a worksheet has no " + named("cover"))
        if self.cover and (
            self.cover.suffix.lower() != ".pdf" or self.cover.resolve() == self.output.resolve()
        ):
            raise BadInputError(f"{self.cover}: the cover needs a name of its own that ends in .pdf")
        return [self.output, self.cover] if self.cover else [self.output]

    def _typeface(self) -> Typeface:
        """Words that the font or the language lacks are refused now, before any long proof."""
        if self.worksheet:
            self.language("pupils_name")
        if self.large_print and self.cover:
            self.language("large_print")
        face = Typeface(self.font)
        texts = {f"the {name}": getattr(self, name) for name in ("title", "subtitle", "author")}
        texts |= {f"the phrase {key}": "".join(phrases) for key, phrases in self.language.phrases.items()}
        texts |= {
            f"page {number} of the front matter": plain(text) for number, text in enumerate(self.front, 1)
        }
        for place, text in texts.items():
            face.check(text, place)
        return face

    def _to_play(self, puzzles: Sequence[Proven], job: Job) -> Made:
        pages = []
        for page in job.map(partial(page_for, job.limits), puzzles):
            pages.append(page)
            progress.report("Working out hints", len(pages), len(puzzles))
        warnings = [f"puzzle {number} {page.warning}" for number, page in enumerate(pages, 1) if page.warning]
        return Made([playable(pages, self)], 0, warnings)


def _all_proven(
    entries: list[Entry | BadEntry], face: Typeface | None, job: Job
) -> Generator[Reply, None, list[Proven]]:
    """Every puzzle that is refused is named, so that one run finds them all."""
    for entry in entries:
        if isinstance(entry, Entry):
            if face:
                face.check(plain(entry.puzzle.id), f"the ID at {_place(entry)}")
            yield from (_note(f"{_place(entry)}: warning: " + warning) for warning in entry.warnings)
    puzzles, refusals = [], []
    for done, (entry, result) in enumerate(
        zip(entries, job.map(partial(_proven, job.limits), entries), strict=True), 1
    ):
        progress.report("Proving puzzles", done, len(entries))
        if isinstance(result, Exception):
            refusals.append(Reply(None, (f"{_place(entry)}: " + describe(result),), outcome_of(result)))
        else:
            puzzles.append(result)
    if refusals:
        yield from refusals[:MOST_REFUSALS]
        error = {
            Outcome.NO_SOLUTION: NoSolutionError,
            Outcome.BAD_INPUT: BadInputError,
            Outcome.LIMIT: LimitError,
        }
        worst = max(refusal.outcome for refusal in refusals)
        raise error[worst](
            f"no book was written: {len(refusals):,} of {plural(len(entries), 'puzzle')} refused"
        )
    return puzzles


def _proven(limits: Limits, entry: Entry | BadEntry) -> Proven | Exception:
    if isinstance(entry, BadEntry):
        return BadInputError(entry.error)
    try:
        return proven(entry.puzzle, limits)
    except (LamplineError, MemoryError) as error:
        return error


def _place(entry: Entry | BadEntry) -> str:
    name = entry.id if isinstance(entry, BadEntry) else entry.puzzle.id
    return f"{entry.file}, line {entry.line}" + ("" if name is None else f" ({name!r:.40})")


def _note(text: str) -> Reply:
    return Reply(None, (text,))
