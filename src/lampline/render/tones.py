"""The colours of a picture, by their purpose. Any two that touch also differ in lightness."""

from enum import Enum

Colour = tuple[int, int, int]
"""Red, green and blue, from 0 to 255."""


class Tone(Enum):
    PAPER = 0xFFFFFF
    INK = 0x1B2233
    BLOCK = 0x232B40
    FAINT = 0x747B8C
    RULE = 0x9EA4B1
    SHADE = 0xE2E4EA
    LIGHT = 0xFFF0BF
    BEAM = 0xFFC83D
    LINE = 0x0F8B8D
    INSIDE = 0xB5E2DC
    DOUBT = 0xD9CCF5
    TRIAL = 0x9B7BD8
    FAULT = 0xD7263D
    EVIDENCE = 0x2F6FE0
    CONCLUSION = 0x12803C

    @property
    def colour(self) -> Colour:
        red, green, blue = self.value.to_bytes(3)
        return red, green, blue

    @property
    def lightness(self) -> float:
        """From 0 for black to 1 for white."""
        red, green, blue = self.colour
        return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
