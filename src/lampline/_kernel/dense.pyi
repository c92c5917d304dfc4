from collections.abc import Sequence

from lampline.runtime.budget import Budget

_Gates = Sequence[tuple[int, int, int, int]]

MOST_SLOTS: int
MOST_GATES_A_PASS: int

def widest_lanes() -> int: ...
def table_bytes(slots: int, /) -> int: ...
def working_bytes(slots: int, window: int, threads: int, /) -> int: ...
def filling_bound(slots: int, gates: _Gates, endings: Sequence[int], budget: Budget, /) -> tuple[int, int]:
    """A number, and how many bits to shift it left."""

class Sweep:
    def __init__(
        self, slots: int, passes: Sequence[_Gates], table: memoryview, threads: int, lanes: int, /
    ) -> None: ...
    def start(self, modulus: int, passes_done: int, /) -> None: ...
    def advance(self, budget: Budget | None, /) -> None:
        """Run one pass. A budget may stop it half way, which spoils the table."""

    def folded(self, endings: Sequence[int], /) -> int: ...
    @property
    def passes_done(self) -> int: ...
