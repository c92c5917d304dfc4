"""The files that the page hands out."""

from collections.abc import Sequence
from typing import Any

from lampline.model.errors import LimitError, NoSolutionError
from lampline.model.steps import Generated
from lampline.service.kinds import KINDS
from lampline.web.replies import Reply

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


def picture(
    puzzle: Any, limits: dict[str, Any], ending: str, solve: bool = False, plot: bool = False
) -> Reply:
    media_type = MEDIA_TYPES[ending]
    options = {"solution": _solution(puzzle, limits)} if solve or plot else {}
    drawing = KINDS[puzzle.kind].draw(puzzle, **options, **({"plot": True} if plot else {}))
    content = getattr(drawing, ending)()
    return Reply(content.encode() if isinstance(content, str) else content, media_type=media_type)


def _solution(puzzle: Any, limits: dict[str, Any]) -> Any:
    result = KINDS[puzzle.kind].solve(puzzle, uniqueness=False, **limits)
    if result.solution is None:
        raise LimitError(result.limit) if result.limit else NoSolutionError("the puzzle has no solution")
    return result.solution


def book(puzzles: Sequence[Generated[Any, Any]]) -> Reply:
    """A book to print at home, so with no pages added to reach a printer's least number."""
    from lampline.render.fonts import Typeface

    face = Typeface()  # First, as it explains a missing extra.
    from lampline.book import binding, design, plan, proofs

    proven = [proofs.Proven(made.puzzle, made.solution, made.grade, made.score) for made in puzzles]
    pages = plan.planned(design.Design(min_pages=0), sorted(proven, key=lambda puzzle: puzzle.score))
    return Reply(binding.bound(pages, face), media_type=MEDIA_TYPES["pdf"])
