"""Light Up (Akari): light every white cell with bulbs that do not see each other and meet the numbers."""

from typing import TYPE_CHECKING

from lampline.runtime.imports import lazy_names

if TYPE_CHECKING:
    from lampline.lightup.analysis import analyze as analyze
    from lampline.lightup.counting import count as count, sample as sample
    from lampline.lightup.explaining import explain as explain, grade as grade, hint as hint
    from lampline.lightup.formats import FORMATS as FORMATS, dumps as dumps, parse as parse
    from lampline.lightup.generating import generate as generate
    from lampline.lightup.picture import draw as draw
    from lampline.lightup.puzzle import Puzzle as Puzzle
    from lampline.lightup.rules import check as check
    from lampline.lightup.solving import solutions as solutions, solve as solve, solve_masks as solve_masks
else:
    _HOMES = {
        ".analysis": "analyze",
        ".counting": "count sample",
        ".explaining": "explain grade hint",
        ".formats": "FORMATS dumps parse",
        ".generating": "generate",
        ".picture": "draw",
        ".puzzle": "Puzzle",
        ".rules": "check",
        ".solving": "solutions solve solve_masks",
    }
    __all__ = sorted(set(" ".join(_HOMES.values()).split()) - {"FORMATS"})
    __getattr__, __dir__ = lazy_names(__name__, _HOMES)
