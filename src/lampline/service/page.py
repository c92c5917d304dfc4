"""What the web page may ask, as JSON in and JSON or a file out."""

from base64 import b64decode
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import Source
from lampline.kinds import KINDS, Limits
from lampline.model.errors import BadInputError, LamplineError
from lampline.model.puzzle import Record
from lampline.service.answers import Outcome, Question, ResultT, describe, outcome_of, to_json
from lampline.service.counting import Count, PromptSample
from lampline.service.either_kind import read_any
from lampline.service.explaining import Explain, GiveGrade, GiveHint
from lampline.service.generating import Generate, generated_record
from lampline.service.reading import Entries, Reading
from lampline.service.requests import json_object, request_from
from lampline.service.solving import Analyze, Check, Solve

MOST_CELLS = 40_000
"""The same as in web/static/kinds/grid.js."""

MOST_ENTRIES = 500
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


class Reply(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    outcome: Outcome = Outcome.ANSWERED
    """Any other means that the body is an error."""


def reply_to(question: str, request: bytes, limits: Limits) -> Reply:
    """Only a bug raises."""
    try:
        if question not in QUESTIONS:
            raise BadInputError("there is no such question")
        return QUESTIONS[question](json_object(request), limits)
    except (LamplineError, MemoryError) as error:
        return refusal(error)


def json_reply(value: object) -> Reply:
    return Reply(to_json(value).encode())


def refusal(error: Exception) -> Reply:
    return json_reply({"error": describe(error)})._replace(outcome=outcome_of(error))


@dataclass(frozen=True)
class Paste:
    """Text or a file, of either kind unless more is said of it."""

    data: str = ""
    """In Base64."""
    kind: Literal["lightup", "meander", "simpleloop"] | None = None
    width: int | None = None
    format: str | None = None
    legend: str | None = None
    on_show: Literal["lightup", "meander"] = "meander"
    """The kind to read if the other options are given without one."""

    def entries(self, source: Source, limits: Limits | None = None) -> Entries:
        if not (self.kind or self.width or self.format or self.legend):
            # What fits both kinds is a square number of small integers, which are all but always tiles.
            return map(_doubting_masks, read_any(source, prefer="meander", limits=limits))
        kind, variant = ("meander", self.kind) if self.kind == "simpleloop" else (self.kind, None)
        reading = Reading(kind or self.on_show, self.format, self.width, variant=variant, legend=self.legend)
        return reading.entries(source, limits)


def _doubting_masks(entry: Entry | BadEntry) -> Entry | BadEntry:
    """Almost any list of numbers is a Light Up in masks, as is a meander with one tile too few."""
    if isinstance(entry, Entry) and entry.format == "masks":
        entry.warnings += (
            "each number was read as a row of a Light Up, in bits; a meander needs its --width",
        )
    return entry


def offer(entries: Iterable[Entry | BadEntry]) -> Record:
    """The puzzles to choose from and the errors of the rest. With no puzzle, the first error is raised."""
    source = map(_unless_too_large, entries)
    head = list(islice(source, MOST_ENTRIES))
    good = [entry for entry in head if isinstance(entry, Entry)]
    errors = [entry.exception() for entry in head if isinstance(entry, BadEntry)]
    if not good:
        raise errors[0]
    return {
        "entries": list(map(_offered, good)),
        "errors": list(map(str, errors)),
        "more": next(source, None) is not None,
    }


def _offered(entry: Entry) -> Record:
    fields = {name: getattr(entry, name) for name in ("line", "format", "warnings", "doubtful")}
    return {"puzzle": entry.puzzle.record(), **fields}


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_CELLS:
        raise BadInputError(
            f"the page shows up to {MOST_CELLS:,} cells; for {width}x{height}, use the command line"
        )


def _unless_too_large(entry: Entry | BadEntry) -> Entry | BadEntry:
    try:
        if isinstance(entry, Entry):
            _check_size(entry.puzzle.width, entry.puzzle.height)
    except BadInputError as error:
        return BadEntry(entry.line, str(error))
    return entry


def _take_puzzle(request: Record) -> Entry:
    record = request.pop("puzzle", None)
    if not isinstance(record, dict) or record.get("kind") not in list(KINDS):
        raise BadInputError("the request needs a puzzle: a JSON record with its kind")
    entry = _unless_too_large(next(Reading(record["kind"], "json").entries(to_json(record))))
    if isinstance(entry, BadEntry):
        raise entry.exception()
    return entry


def _read(request: Record, limits: Limits) -> Reply:
    paste = request_from(request, Paste)
    try:
        data = b64decode(paste.data)
    except ValueError:
        raise BadInputError("the data is not Base64") from None
    return json_reply(offer(paste.entries(data, limits)))


def _write(request: Record, limits: Limits) -> Reply:
    """The puzzle in every format with what that drops, or why a format cannot hold it."""
    puzzle = _take_puzzle(request).puzzle
    formats = KINDS[puzzle.kind].FORMATS

    def written(format: str) -> Record:
        try:
            text = formats.write(puzzle, format)
        except BadInputError as error:
            return {"error": str(error)}
        names = {"marks": "the marks", "id": "the title"}
        return {"text": text, "drops": [names[lost] for lost in formats.losses(puzzle, format, text)]}

    return json_reply({format: written(format) for format in formats.writable})


def _ask(form: Callable[..., Question[ResultT]], request: Record, limits: Limits) -> Reply:
    entry = _take_puzzle(request)
    return json_reply(next(request_from(request, form).answers(entry, limits)).fields)


def _draw(request: Record, limits: Limits) -> Reply:
    from lampline.service.drawing import FILE_FORMS, Draw

    entry, ending = _take_puzzle(request), str(request.pop("ending", None))
    if ending not in FILE_FORMS:
        raise BadInputError(f"a picture is one of {', '.join(FILE_FORMS)}")
    draw = request_from(request | {"form": ending}, Draw)
    return Reply(next(draw.answers(entry, limits)).result, MEDIA_TYPES[ending])


def _generate(request: Record, limits: Limits) -> Reply:
    order = request_from(request, Generate)
    if order.kind not in KINDS:
        raise BadInputError(f"the kind is one of {', '.join(KINDS)}")
    _check_size(*order.largest_size())
    if order.count < 1:
        raise BadInputError("ask for at least one puzzle")
    return json_reply(generated_record(next(order.puzzles(limits))))


def _techniques(request: Record, limits: Limits) -> Reply:
    """For each kind, the level of each technique that an order can name."""
    from lampline.lightup import generating as lightup
    from lampline.meander import generating as meander

    return json_reply({"lightup": lightup.TECHNIQUES, "meander": meander.TECHNIQUES})


def _idea(request: Record, limits: Limits) -> Reply:
    from lampline.service.ideas import idea_record

    return json_reply(idea_record(str(request.get("kind")), str(request.get("technique"))))


def _book(request: Record, limits: Limits) -> Reply:
    """A book to print at home, so with no pages added to reach a printer's least number."""
    from lampline.book.design import Design
    from lampline.render.pdf import Typeface
    from lampline.service.books import book, proven

    face = Typeface()  # First, as it explains a missing extra.
    if not isinstance(records := request.get("puzzles"), list) or not records:
        raise BadInputError("a book needs a list of puzzles")
    puzzles = [proven(_take_puzzle({"puzzle": record}).puzzle, limits) for record in records]
    made = book(puzzles, Design(min_pages=0), face, limits, sort=True)
    return Reply(made.pdf, MEDIA_TYPES["pdf"])


def _photo(request: Record, limits: Limits) -> Reply:
    from lampline.service.line_art import Photo

    return json_reply(request_from(request, Photo).plotted(limits))


def _playable(request: Record, limits: Limits) -> Reply:
    from lampline.book.design import Design
    from lampline.book.rules import rules_for
    from lampline.service.books import proven
    from lampline.service.playable import page_for, playable

    puzzle, design = _take_puzzle(request).puzzle, Design()
    title = design.language(rules_for(puzzle).name) if puzzle.id is None else str(puzzle.id)
    page = page_for(limits, proven(puzzle, limits))
    return Reply(playable([page], Design(title)), "text/html")


QUESTIONS: dict[str, Callable[[Record, Limits], Reply]] = {
    "read": _read,
    "write": _write,
    "solve": partial(_ask, Solve),
    "check": partial(_ask, Check),
    "analyze": partial(_ask, Analyze),
    "count": partial(_ask, Count),
    "sample": partial(_ask, PromptSample),
    "explain": partial(_ask, Explain),
    "hint": partial(_ask, GiveHint),
    "idea": _idea,
    "grade": partial(_ask, GiveGrade),
    "draw": _draw,
    "generate": _generate,
    "techniques": _techniques,
    "book": _book,
    "photo": _photo,
    "playable": _playable,
}
