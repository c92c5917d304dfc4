"""What the web page may ask, as JSON in and JSON or a file out.

Each verb that is put to a puzzle can be asked by its name, with the puzzle's record and the verb's options.
"""

import json
import sys
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from lampline.formats.entries import BadEntry, Entry
from lampline.genres import GENRES, genre_of
from lampline.model.errors import (
    BadInputError,
    LamplineError,
    LimitError,
    ManySolutionsError,
    MissingExtraError,
)
from lampline.model.messages import worded
from lampline.model.options import Range, Readers, checked, checked_values
from lampline.model.puzzle import AnyPuzzle, Record
from lampline.render.formats import PICTURE_FORMATS
from lampline.runtime.budget import Limits
from lampline.runtime.json_text import to_json
from lampline.verbs import VERBS, verb_named
from lampline.verbs.answers import Answer, Outcome, describe, outcome_of
from lampline.verbs.job import Job
from lampline.web import course
from lampline.web.reading import GenreName, Paste, check_page_size, labelled, offer, unless_too_large

GLANCE_SECONDS = 0.3
UNIFORM_PERCENT = 5
"""How much of the time limit a random solution may take before equal chances are given up for speed."""

MOST_PHOTO_SIDE = 500


class PageReply(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    outcome: Outcome = Outcome.ANSWERED
    """Any other means that the body is an error."""


def reply_to(question: str, request: bytes, limits: Limits) -> PageReply:
    """Answer one request. Only a bug raises."""
    try:
        if question not in QUESTIONS:
            raise BadInputError("there is no such question")
        return QUESTIONS[question](json_object(request), Job(json=True, spelling=labelled, **limits))
    except (LamplineError, MemoryError) as error:
        return refusal(error)


def json_object(text: str | bytes) -> Record:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    raise BadInputError("it is not a JSON object")


def json_reply(value: object) -> PageReply:
    return PageReply(to_json(value).encode())


def refusal(error: Exception) -> PageReply:
    if isinstance(error, MissingExtraError) and sys.platform == "emscripten":
        error = BadInputError("this site reads no pictures; give the puzzle as a link or as text")
    return json_reply({"error": worded(describe(error), labelled)})._replace(outcome=outcome_of(error))


def _entry(record: object) -> Entry:
    if not isinstance(record, dict) or record.get("kind") not in list(GENRES):
        raise BadInputError("the request needs a puzzle: a JSON record with its kind")
    entry = unless_too_large(next(GENRES[record["kind"]].formats.read(to_json(record), "json")))
    if isinstance(entry, BadEntry):
        raise entry.exception()
    return entry


READERS: Readers = {bytes: b64decode, AnyPuzzle: lambda record: _entry(record).puzzle}
"""There is none for a path, so no request can name a file."""


def _verb(name: str, request: Record, usual: str | None = None) -> Any:
    """The verb with the request's options, for the genre that it names."""
    genre = GENRES[checked("genre", request.pop("genre", usual), GenreName)]
    verb = verb_named(name)
    return verb(genre=genre, **checked_values(verb, genre.name, request, READERS))


def _answers(name: str, request: Record, job: Job) -> Iterator[Answer[Any]]:
    entry = _entry(request.pop("puzzle", None))
    # The page shows what is known after a glance, or after ever more of the time limit, and asks again.
    if request.pop("glance", False):
        job = replace(job, time_limit=GLANCE_SECONDS)
    percent = checked("percent_of_time", request.pop("percent_of_time", 100), Annotated[int, Range(1, 100)])
    job = replace(job, time_limit=job.time_limit and job.time_limit * percent / 100)
    yield from _verb(name, request, entry.puzzle.kind).answers(entry, job)


def _answer(name: str, request: Record, job: Job) -> Answer[Any]:
    for answer in _answers(name, request, job):
        return answer
    raise BadInputError("the request asks for nothing")


def _ask(name: str, request: Record, job: Job) -> PageReply:
    return json_reply(_answer(name, request, job).fields)


def _sample(request: Record, job: Job) -> PageReply:
    """Uniform if a small share of the time limit allows it, and else fast."""
    try:
        return _ask("sample", request | {"percent_of_time": UNIFORM_PERCENT}, job)
    except LimitError:
        return _ask("sample", request | {"fast": True}, job)


def _tune(request: Record, job: Job) -> PageReply:
    return json_reply([answer.fields for answer in _answers("tune", request, job)])


def _draw(request: Record, job: Job) -> PageReply:
    if (ending := request.get("ending")) not in list(PICTURE_FORMATS):
        raise BadInputError(f"a picture is one of {', '.join(PICTURE_FORMATS)}")
    return PageReply(_answer("draw", request, job).result, PICTURE_FORMATS[str(ending)].media_type)


def _photo(request: Record, job: Job) -> PageReply:
    side = checked("size", request.pop("size", 300), Annotated[int, Range(1, MOST_PHOTO_SIDE)])
    draw = _verb("draw", request | {"ending": "svg", "size": [side, side]}, "meander")
    svg, fields, *_ = next(draw.answers(draw.stand_in(), job))
    width, height = len(fields["grid"][0]), len(fields["grid"])
    return json_reply(
        {"svg": svg.decode(), "width": width, "height": height, "warning": fields.get("warning")}
    )


def _generate(request: Record, job: Job) -> PageReply:
    from lampline.generate.plan import sizes_of

    order = _verb("generate", request)
    check_page_size(*sizes_of(order.size)[-1])
    for reply in order.replies(iter(()), job):
        return PageReply(reply.out.encode())
    raise BadInputError("ask for at least one puzzle")


def _read(request: Record, job: Job) -> PageReply:
    paste = Paste(**checked_values(Paste, None, request, READERS))
    return json_reply(offer(paste.entries(paste.data, job.limits)))


def _write(request: Record, job: Job) -> PageReply:
    """The puzzle in every format with what that drops, or why a format cannot hold it."""
    puzzle = _entry(request.get("puzzle")).puzzle
    formats, names = GENRES[puzzle.kind].formats, {"marks": "the marks", "id": "the title"}

    def written(format: str) -> Record:
        try:
            text = formats.write(puzzle, format)
        except BadInputError as error:
            return {"error": worded(str(error), labelled)}
        return {"text": text, "drops": [names[lost] for lost in formats.losses(puzzle, format, text)]}

    return json_reply({format: written(format) for format in formats.writable if format in formats.readable})


def _techniques(request: Record, job: Job) -> PageReply:
    return json_reply({name: genre.techniques for name, genre in GENRES.items()})


def _idea(request: Record, job: Job) -> PageReply:
    genre, technique = GENRES[checked("kind", request.get("kind"), GenreName)], request.get("technique")
    if technique not in list(genre.techniques):
        raise BadInputError(f"{genre.name} has no technique {technique!r:.30}")
    return json_reply(genre.idea(str(technique)).record())


def _course(request: Record, job: Job) -> PageReply:
    return json_reply(course.syllabus(GENRES[checked("genre", request.get("genre"), GenreName)]))


def _lesson(request: Record, job: Job) -> PageReply:
    genre = GENRES[checked("genre", request.get("genre"), GenreName)]
    return json_reply(course.lesson(genre, str(request.get("technique"))))


def _book(request: Record, job: Job) -> PageReply:
    """A book to print at home, so with no pages added to reach a printer's least number."""
    from lampline.book.design import Design
    from lampline.book.making import book, in_order, proven
    from lampline.render.pdf import Typeface

    face = Typeface()  # First, as it explains a missing extra.
    if not isinstance(records := request.pop("puzzles", None), list) or not records:
        raise BadInputError("a book needs a list of puzzles")
    design = Design(**checked_values(Design, None, {"min_pages": 0} | request, READERS))
    puzzles = in_order([proven(_entry(record).puzzle, job.limits) for record in records])
    return PageReply(book(puzzles, design, face, job.limits).files[0], PICTURE_FORMATS["pdf"].media_type)


def _playable(request: Record, job: Job) -> PageReply:
    from lampline.book.design import Design
    from lampline.book.making import proven
    from lampline.book.web_pages import page_for, playable

    puzzle = _entry(request.get("puzzle")).puzzle
    title = Design.language(genre_of(puzzle).primer(puzzle).name) if puzzle.id is None else str(puzzle.id)
    try:
        page = page_for(job.limits, proven(puzzle, job.limits))
    except ManySolutionsError:
        raise ManySolutionsError("the puzzle has more than one solution; Set shows how to fix that") from None
    return PageReply(playable([page], Design(title=title)), "text/html")


QUESTIONS: dict[str, Callable[[Record, Job], PageReply]] = {
    **{name: partial(_ask, name) for name in VERBS},
    "sample": _sample,
    "tune": _tune,
    "draw": _draw,
    "photo": _photo,
    "generate": _generate,
    "read": _read,
    "write": _write,
    "techniques": _techniques,
    "idea": _idea,
    "course": _course,
    "lesson": _lesson,
    "book": _book,
    "playable": _playable,
}
