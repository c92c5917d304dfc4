"""Exit statuses, and the one that each error stands for."""

from enum import IntEnum

from lampline.model.errors import LimitError, ManySolutionsError, NoSolutionError


class Exit(IntEnum):
    ANSWERED = 0
    NO_SOLUTION = 1
    """Also a wrong answer, and too many solutions where exactly one is needed."""
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130


def exit_for(error: Exception) -> Exit:
    if isinstance(error, LimitError | MemoryError):
        return Exit.LIMIT
    return Exit.NO_SOLUTION if isinstance(error, NoSolutionError | ManySolutionsError) else Exit.BAD_INPUT


def describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "the machine ran out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
