"""Light Up and grid-filling meanders: `from lampline import lightup, meander`."""

from typing import TYPE_CHECKING

from lampline import lightup, meander
from lampline.core.errors import (
    AmbiguousInputError,
    BadInputError,
    InputWarning,
    LamplineError,
    LimitError,
    ManySolutionsError,
    MissingExtraError,
    NoSolutionError,
)
from lampline.core.lazy import lazy_names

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
    from lampline.core.results import Fault, Report, Result, Verdict
    from lampline.core.steps import Explanation, Generated, Grade, Hint, Step
    from lampline.render.drawing import Drawing
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            ".core.results": "Fault Report Result Verdict",
            ".core.steps": "Explanation Generated Grade Hint Step",
            ".render.drawing": "Drawing",
        },
    )
