"""A book to play: one HTML file with all that the page would otherwise ask the library."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from lampline.book.design import Design
from lampline.book.plan import Proven
from lampline.book.playable import one_file
from lampline.formats.records import to_json
from lampline.genres import genre_of
from lampline.model.errors import LimitError
from lampline.model.puzzle import Record
from lampline.model.steps import Step, step_record
from lampline.runtime.budget import Budget, Limits

BYTES_PER_CELL, MOST_BYTES = 130, 110_000
"""How large a compressed explanation may be before the inner steps of its what-ifs are left out."""


class Page(NamedTuple):
    """One puzzle of the book."""

    proven: Proven
    steps: Sequence[Step]
    warning: str | None = None


def page_for(limits: Limits, proven: Proven) -> Page:
    puzzle = proven.puzzle
    try:
        with Budget(**limits).shared():
            steps = genre_of(puzzle).steps_for_hints(puzzle, limits)
    except LimitError as error:
        return Page(proven, (), f"has no hints, as {error}")
    room = min(BYTES_PER_CELL * puzzle.width * puzzle.height, MOST_BYTES)
    for depth in (1, 0):
        if len(zlib.compress(to_json(list(map(step_record, steps))).encode())) > room:
            steps = _to_depth(steps, depth)
    return Page(proven, steps)


def _to_depth(steps: Sequence[Step], depth: int) -> tuple[Step, ...]:
    """A what-if that lies deeper keeps its own words and pictures, but of its chain only the supposition."""
    return tuple(
        replace(step, chain=_to_depth(step.chain if depth > 0 else step.chain[:1], depth - 1))
        for step in steps
    )


def playable(pages: Sequence[Page], design: Design) -> bytes:
    title = design.title or Design().shown_title  # The page is in English.
    words = {"title": title, "subtitle": design.subtitle, "author": design.author, "front": design.front}
    records = list(map(_record, pages, _save_names(pages)))
    return one_file(title, to_json(words | {"ideas": _ideas(pages), "pages": records}))


def _record(page: Page, name: str) -> Record:
    return {
        "name": name,
        "puzzle": page.proven.puzzle.record(),
        "genre": genre_of(page.proven.puzzle).name,
        "grade": page.proven.grade,
        "solution": page.proven.solution,
        "steps": list(map(step_record, page.steps)),
    }


def _ideas(pages: Sequence[Page]) -> dict[str, Record]:
    """The example of each technique that the book's hints use, by the kind of puzzle."""
    ideas: dict[str, Record] = defaultdict(dict)
    for page in pages:
        genre = genre_of(page.proven.puzzle)
        for technique in sorted({step.technique for step in page.steps} - ideas[genre.kind].keys()):
            ideas[genre.kind][technique] = genre.idea(technique).record()
    return ideas


def _save_names(pages: Sequence[Page]) -> Iterator[str]:
    """Made from the puzzle alone, so that progress outlasts a new name or edition of the book."""
    seen: Counter[str] = Counter()
    for page in pages:
        board = list(map(page.proven.puzzle.record().get, ("kind", "grid", "doubles")))
        seen[digest := sha256(to_json(board).encode()).hexdigest()[:20]] += 1
        yield f"book-{digest}-{seen[digest]}"
