"""Setting puzzles that human techniques solve. A level is an index into `LEVELS`."""

from lampline.runtime.budget import Budget

_Made = tuple[bytes, bytes, list[tuple[str, int, int, int]], int]

def make_lightup(
    width: int,
    height: int,
    blocks: int,
    symmetry: int,
    level: int,
    seed: int,
    most_effort: int,
    budget: Budget,
    /,
) -> _Made:
    """The puzzle (empty if none was found), its solution, its tally, and the effort spent."""

def make_meander(
    solution: bytes, width: int, doubles: bool, level: int, seed: int, most_effort: int, budget: Budget, /
) -> _Made:
    """Like `make_lightup`, for a puzzle with this solution."""
