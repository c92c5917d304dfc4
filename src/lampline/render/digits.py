"""The digits of a Light Up as paths, for files that may need no font. Lengths are in cells."""

from lampline.render.vector import CLOCKWISE, STRAIGHT, Subpath, line, rounded_rectangle

DIGIT_PEN = 0.092

_TWO = (
    (0.12, -0.085, CLOCKWISE),
    (0.115, 0.1, CLOCKWISE),
    (-0.005, 0.033, STRAIGHT),
    (-0.014, 0.033, STRAIGHT),
    (-0.026, 0.038, STRAIGHT),
    (-0.19, 0.196, STRAIGHT),
    (0.255, 0, STRAIGHT),
)
_THREE = (
    (0.115, -0.07, CLOCKWISE),
    (0.11, 0.095, CLOCKWISE),
    (-0.135, 0.097, CLOCKWISE),
    (0.15, 0.103, CLOCKWISE),
    (-0.125, 0.105, CLOCKWISE),
    (-0.125, -0.075, CLOCKWISE),
)

DIGITS = {
    "0": [rounded_rectangle(0.38, 0.3, 0.24, 0.4, 0.12)],
    "1": [Subpath(0.405, 0.355, ((0.105, -0.055, STRAIGHT), (0, 0.4, STRAIGHT))), line(0.395, 0.7, 0.22, 0)],
    "2": [Subpath(0.375, 0.385, _TWO)],
    "3": [Subpath(0.385, 0.37, _THREE)],
    "4": [Subpath(0.565, 0.7, ((0, -0.4, STRAIGHT), (-0.215, 0.29, STRAIGHT), (0.3, 0, STRAIGHT)))],
}
"""The strokes of each, in the cell at the origin."""
