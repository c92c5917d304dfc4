"""Setting puzzles that human techniques solve. A level is an index into `LEVELS`."""

from lampline.runtime.budget import Budget

_Made = tuple[bytes, bytes, list[tuple[str, int, int, int]], int]

def make_lightup(
    width: int,
    height: int,
    blocks: int,
    symmetry: int,
    style: int,
    digits: int,
    level: int,
    seed: int,
    most_effort: int,
    budget: Budget,
    /,
) -> _Made:
    """The puzzle (empty if none was found), its solution, its tally, and the effort spent.

    `digits` has a bit for each number that may appear. The varied style takes -1 for any number of blocks.
    At the level extreme it stops short: the puzzle shows every number, and has no tally.
    """

def number_lightup(
    pattern: bytes,
    width: int,
    digits: int,
    least: int,
    most: int,
    seed: int,
    most_effort: int,
    budget: Budget,
    /,
) -> _Made:
    """Like `make_lightup`, on a board that keeps its blocks, numbers and marks, at a level in a range.

    With no puzzle, the solution is that of the numbering that came nearest, with its unsettled cells open.
    """

def strip_lightup(
    solution: bytes, kept: bytes, width: int, level: int, seed: int, budget: Budget, /
) -> _Made:
    """A puzzle without the numbers that a level can spare, other than those of `kept`. It has no tally."""

def has_hooked_cross(cells: bytes, width: int, /) -> bool: ...
def make_meander(
    solution: bytes, start: bytes, width: int, doubles: bool, level: int, seed: int, budget: Budget, /
) -> _Made:
    """A puzzle of at most this level, with those tiles of `start` that the level cannot spare."""

def make_simple_loop(
    loop: bytes, width: int, level: int, seed: int, most_effort: int, budget: Budget, /
) -> _Made:
    """Like `make_lightup`, for a board of holes alone, grown from any loop without doubles."""

def mend_simple_loop(
    cells: bytes, loop: bytes, width: int, seed: int, most_effort: int, budget: Budget, /
) -> _Made:
    """Likewise, at any level, with nearly the holes of `cells`."""
