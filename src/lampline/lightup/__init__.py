"""Light Up (Akari): light every white cell with bulbs that do not see each other and meet the numbers."""

from typing import TYPE_CHECKING

from lampline.runtime.imports import lazy_names

__all__ = [
    "Puzzle",
    "analyze",
    "check",
    "count",
    "draw",
    "dumps",
    "explain",
    "generate",
    "grade",
    "hint",
    "parse",
    "sample",
    "solutions",
    "solve",
    "solve_masks",
]

if TYPE_CHECKING:
    __all__ += ["FORMATS"]  # It is not public, but is part of being a `Kind`.

    from lampline.lightup.analysis import analyze
    from lampline.lightup.counting import count, sample
    from lampline.lightup.explaining import explain, grade, hint
    from lampline.lightup.formats import FORMATS, dumps, parse
    from lampline.lightup.generating import generate
    from lampline.lightup.picture import draw
    from lampline.lightup.puzzle import Puzzle
    from lampline.lightup.rules import check
    from lampline.lightup.solving import solutions, solve, solve_masks
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            ".analysis": "analyze",
            ".counting": "count sample",
            ".explaining": "explain grade hint",
            ".formats": "FORMATS dumps parse",
            ".generating": "generate",
            ".picture": "draw",
            ".puzzle": "Puzzle",
            ".rules": "check",
            ".solving": "solve_masks solutions solve",
        },
    )
