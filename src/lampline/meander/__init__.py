"""Grid-filling meanders: fill in tiles so that all their arcs form one closed path."""

from typing import TYPE_CHECKING

from lampline.runtime.imports import lazy_names

__all__ = [
    "Puzzle",
    "analyze",
    "check",
    "complete",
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
]

if TYPE_CHECKING:
    __all__ += ["FORMATS"]  # It is not public, but is part of being a `Kind`.

    from lampline.meander.analysis import analyze
    from lampline.meander.counting import count, sample
    from lampline.meander.explaining import explain, grade, hint
    from lampline.meander.formats import FORMATS, dumps, parse
    from lampline.meander.generating import generate
    from lampline.meander.picture import draw
    from lampline.meander.puzzle import Puzzle
    from lampline.meander.rules import check
    from lampline.meander.solving import complete, solutions, solve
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
            ".solving": "complete solutions solve",
        },
    )
