"""A book to play: one HTML file with all that the page would otherwise ask the library."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from lampline.book.design import Design
from lampline.book.plan import Proven
from lampline.book.playable import one_file
from lampline.genres import genre_of
from lampline.model.errors import LimitError
from lampline.model.puzzle import Record
from lampline.model.steps import Step, step_record
from lampline.runtime.budget import Budget, Limits
from lampline.runtime.json_text import to_json

BYTES_PER_CELL, MOST_BYTES = 130, 110_000
"""How large a compressed explanation may be before the inner steps of its nested what-ifs are left out."""

_PLACE = re.compile(r"r(\d+)c(\d+)|(?<=\[)(\d+),(\d+)(?=[],])")


class Page(NamedTuple):
    """One puzzle of the book."""

    proven: Proven
    steps: Sequence[Record]
    warning: str | None = None


def page_for(limits: Limits, proven: Proven) -> Page:
    puzzle = proven.puzzle
    try:
        with Budget(**limits).shared():
            steps = genre_of(puzzle).steps_for_hints(puzzle, limits)
    except LimitError as error:
        return Page(proven, (), f"has no hints, as {error}")
    room = min(BYTES_PER_CELL * puzzle.width * puzzle.height, MOST_BYTES)
    whole, abridged = ([_shown(step, inner) for step in steps] for inner in (True, False))
    if whole == abridged or len(zlib.compress(to_json(whole).encode())) <= room:
        return Page(proven, whole)
    return Page(proven, abridged, "is too long to explain in full, so its nested what-ifs are only summed up")


def _shown(step: Step, with_inner_steps: bool) -> Record:
    """What the page shows of a step. It tells a plain what-if by its parts, and not by its chain."""
    record = step_record(step)
    if step.chain:
        record["chain"] = [{"cells": step.chain[0].cells}]
    if step.technique != "nested-what-if":
        return record
    if with_inner_steps:
        return record | {"chain": [_shown(inner, True) for inner in step.chain]}
    return record | {"abridged": True}


def playable(pages: Sequence[Page], design: Design) -> bytes:
    # The page is in English.
    return one_file(design.title or Design().shown_title, contents_module(pages, design))


def contents_module(pages: Sequence[Page], design: Design) -> str:
    """The JavaScript that takes the place of backends/book/contents.js."""
    forms: dict[str, int] = {}
    names = _save_names(pages, design.daily)
    records = [_record(page, name, forms) for page, name in zip(pages, names, strict=True)]
    words = {name: getattr(design, name) for name in ("title", "subtitle", "author", "front")}
    contents = words | {
        "daily": design.daily and design.daily.isoformat(),
        "ideas": _ideas(pages),
        "forms": list(forms),
        "pages": records,
    }
    return f"export const contents = {to_json(contents)};"


def _record(page: Page, name: str, forms: dict[str, int]) -> Record:
    """A book's steps have few forms, so each is stored once. New ones are added to `forms`."""
    puzzle = page.proven.puzzle
    steps = [_form_and_cells(step, puzzle.width) for step in page.steps]
    return {
        "name": name,
        "puzzle": puzzle.record(),
        "genre": genre_of(puzzle).name,
        "grade": page.proven.grade,
        "solution": page.proven.solution,
        "forms": [forms.setdefault(form, len(forms)) for form, _ in steps],
        "cells": [cell for _, cells in steps for cell in cells],
    }


def _form_and_cells(step: Record, width: int) -> tuple[str, list[int]]:
    """The step's JSON, with `@n` for the name of its nth cell and `$n` for that cell's row and column."""
    cells: dict[int, int] = {}

    def blank(place: re.Match[str]) -> str:
        row, column = (int(place[1]) - 1, int(place[2]) - 1) if place[1] else (int(place[3]), int(place[4]))
        if column >= width:  # A point on the rim.
            return place[0]
        return f"{'@' if place[1] else '$'}{cells.setdefault(row * width + column, len(cells))}"

    return _PLACE.sub(blank, to_json(step)), list(cells)


def _ideas(pages: Sequence[Page]) -> dict[str, Record]:
    """The example of each technique that the book's hints use, by the kind of puzzle."""
    ideas: dict[str, Record] = defaultdict(dict)
    for page in pages:
        genre = genre_of(page.proven.puzzle)
        for technique in sorted({str(step["technique"]) for step in page.steps} - ideas[genre.kind].keys()):
            ideas[genre.kind][technique] = genre.idea(technique).record()
    return ideas


def _save_names(pages: Sequence[Page], first_day: date | None) -> Iterator[str]:
    """Made from the puzzle and its day alone, so that progress outlasts a new name or edition of the book."""
    seen: Counter[str] = Counter()
    for index, page in enumerate(pages):
        board = list(map(page.proven.puzzle.record().get, ("kind", "grid", "doubles")))
        seen[digest := sha256(to_json(board).encode()).hexdigest()[:20]] += 1
        yield f"book-{digest}-{first_day.toordinal() + index if first_day else seen[digest]}"
