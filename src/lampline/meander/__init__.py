"""Grid-filling meanders: fill in tiles so that all their arcs form one closed path."""

from typing import TYPE_CHECKING

from lampline.runtime.imports import lazy_names

if TYPE_CHECKING:
    from lampline.meander.analysis import analyze as analyze
    from lampline.meander.counting import count as count, sample as sample
    from lampline.meander.drawing import draw as draw
    from lampline.meander.explaining import explain as explain, grade as grade, hint as hint
    from lampline.meander.formats import FORMATS as FORMATS, dumps as dumps, parse as parse
    from lampline.meander.generating import generate as generate
    from lampline.meander.puzzle import Puzzle as Puzzle
    from lampline.meander.rules import check as check
    from lampline.meander.solving import complete as complete, solutions as solutions, solve as solve
else:
    _HOMES = {
        ".analysis": "analyze",
        ".counting": "count sample",
        ".drawing": "draw",
        ".explaining": "explain grade hint",
        ".formats": "FORMATS dumps parse",
        ".generating": "generate",
        ".puzzle": "Puzzle",
        ".rules": "check",
        ".solving": "complete solutions solve",
    }
    __all__ = sorted(set(" ".join(_HOMES.values()).split()) - {"FORMATS"})
    __getattr__, __dir__ = lazy_names(__name__, _HOMES)
