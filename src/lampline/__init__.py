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
from lampline.model.results import Fault, Result, Verdict
from lampline.runtime.imports import imported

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
    "Tuned",
    "Verdict",
    "lightup",
    "meander",
]

if TYPE_CHECKING:
    from lampline.model.report import Report
    from lampline.model.steps import Explanation, Generated, Grade, Hint, Step, Tuned
    from lampline.render.drawing import Drawing
else:

    def __getattr__(name):
        """The types that solving does not need are loaded on first use, which keeps start-up short."""
        if name not in __all__:
            raise AttributeError(f"module 'lampline' has no attribute {name!r}")
        home = {"Drawing": "render.drawing", "Report": "model.report"}.get(name, "model.steps")
        return imported(f"lampline.{home}.{name}")

    def __dir__():
        return sorted({*globals(), *__all__})
