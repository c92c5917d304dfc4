"""Halftoning with one closed line."""

from lampline.runtime.budget import Budget

class Annealer:
    def __init__(self, tones: bytes, width: int, every_cell: bool, seed: int, budget: Budget, /) -> None:
        """`tones` is the ink wanted in each cell, from 0 for none to 255 for a double tile's."""

    def sweep(self, temperature: float, budget: Budget, /) -> None:
        """Tries as many flips as there are cells."""

    def tiles(self) -> bytes:
        """The line as it stands: always one loop."""
