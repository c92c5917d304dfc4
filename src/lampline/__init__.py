"""Light Up and grid-filling meanders: `from lampline import lightup, meander`."""

from typing import TYPE_CHECKING

from lampline import lightup, meander
from lampline.model.errors import (
    AmbiguousInputError,
    BadInputError,
    InputWarning,
    LamplineError,
    LimitError,
    ManySolutionsError,
    MissingExtraError,
    NoSolutionError,
)
from lampline.runtime.imports import lazy_names

__version__ = "2.0.0"

__all__ = [
    "AmbiguousInputError",
    "BadInputError",
    "Drawing",
    "Explanation",
    "Fault",
    "Generated",
    "Grade",
    "Hint",
    "InputWarning",
    "LamplineError",
    "LimitError",
    "ManySolutionsError",
    "MissingExtraError",
    "NoSolutionError",
    "Report",
    "Result",
    "Step",
    "Verdict",
    "lightup",
    "meander",
]

if TYPE_CHECKING:
    from lampline.model.results import Fault, Report, Result, Verdict
    from lampline.model.steps import Explanation, Generated, Grade, Hint, Step
    from lampline.render.drawing import Drawing
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            ".model.results": "Fault Report Result Verdict",
            ".model.steps": "Explanation Generated Grade Hint Step",
            ".render.drawing": "Drawing",
        },
    )
