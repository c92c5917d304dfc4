from collections.abc import Sequence

from lampline.runtime.budget import Budget

class Sweep:
    """A frontier sweep under way. Numbers in bytes are 64-bit limbs, the lowest first."""

    order: list[int]
    estimate: float
    """Roughly how many states it will visit in all."""
    step: int
    is_done: bool
    slot_bits: int
    layer_size: int
    """In bytes. It is 0 once the board is known to have no solution."""

    def layer(self) -> tuple[int, bytes]:
        """The limbs of each count, and all the states with their counts."""

    def resume(self, step: int, limbs: int, layer: bytes, /, slot_bits: int = 8) -> None: ...
    def weigh(self, limbs: int, /) -> int:
        """Make each factor a polynomial by bulbs or doubles, with so many limbs for each coefficient.

        Gives the number of those that are settled, which no factor has. Only at step 0.
        """

    def advance(self, states: int, budget: Budget, /, threads: int = 1) -> None:
        """Take whole steps until about so many states are done."""

    def factors(self) -> list[bytes]:
        """Those found since the start, or since `resume`. Once it is done, all of them make the count."""

    def sample(self, seeds: Sequence[int], budget: Budget, /) -> list[bytes]:
        """A uniform solution for each seed, or none if there is none. Only at step 0."""

def lightup_sweep(cells: bytes, width: int, order: Sequence[int] | None, budget: Budget, /) -> Sweep | None:
    """A sweep at its start, or None if its frontier would be too wide to hold."""

meander_sweep = lightup_sweep
