"""Everything that Lampline raises or warns of. A message names the cause and the place, on one line."""


class LamplineError(Exception):
    """The base of all Lampline's errors."""


class BadInputError(LamplineError, ValueError):
    """A puzzle, an answer or an option cannot be read, or breaks the rules of its form."""


class AmbiguousInputError(BadInputError):
    """The input has more than one reading. The message names the option that settles it."""


class NoSolutionError(LamplineError):
    """The work needs a solution, and the puzzle has none."""


class ManySolutionsError(LamplineError):
    """The work needs exactly one solution, and the puzzle has more."""


class LimitError(LamplineError):
    """A limit on time or memory was reached, or the generator gave up."""


class MissingExtraError(LamplineError, ImportError):
    """The work needs an optional package that is not installed."""


class InputWarning(UserWarning):
    """The input was read, but may not be what its author meant."""
