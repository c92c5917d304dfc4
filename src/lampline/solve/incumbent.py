"""What is known so far of an optimum. A solution's *weight* is its number of bulbs or double tiles."""

from collections import Counter
from math import ceil, floor

from lampline.model.results import Bounds
from lampline.runtime import progress


class Incumbent:
    """The best solution found, and a weight that is proven not to be bettered."""

    def __init__(self, cells: bytes, counted: bytes, most: bool, solution: bytes) -> None:
        self._counted, self.most, self.best = counted, most, solution
        possible = {symbols: number for symbols, number in Counter(cells).items() if symbols & sum(counted)}
        self.fixed = sum(number for symbols, number in possible.items() if not symbols & ~sum(counted))
        self._bound, self.weight = sum(possible.values()) if most else self.fixed, self._weigh(solution)

    @property
    def bounds(self) -> Bounds:
        return Bounds(*sorted((self._bound, self.weight)))

    @property
    def is_proven(self) -> bool:
        return self._bound == self.weight

    def offer(self, solution: bytes) -> None:
        """Take a solution if it is no worse. Taking an equal one lets a local search drift."""
        weight = self._weigh(solution)
        if weight >= self.weight if self.most else weight <= self.weight:
            self.best, self.weight = solution, weight
            progress.preview(self.bounds)

    def bound_by(self, weight: float) -> None:
        self._bound = min(self._bound, floor(weight)) if self.most else max(self._bound, ceil(weight))
        progress.preview(self.bounds)

    def settle(self, optimum: bytes) -> None:
        self.offer(optimum)
        self._bound = self.weight

    def _weigh(self, solution: bytes) -> int:
        return sum(map(solution.count, self._counted))
