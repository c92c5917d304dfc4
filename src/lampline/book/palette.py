"""A cover's colours, which follow from its ground."""

from typing import NamedTuple

from lampline.render.shapes import Colour, Paint, Tone

BLACK, WHITE = Colour((0, 0, 0)), Colour((255, 255, 255))

LEGIBLE, STRONG = 4.5, 12
"""Ratios of contrast. The first is the least that WCAG 2 allows for text."""


class Palette(NamedTuple):
    ground: Paint
    ink: Paint
    accent: Paint
    """For lesser words, and frames."""
    boards: dict[Paint, Paint]
    """What takes the place of a board's own tones."""


def palette(ground: Colour | None, accent: Tone) -> Palette:
    """`accent` is the one that goes with the kind of puzzle. It stays if it can be read on the ground."""
    if ground is None:
        return Palette(Tone.INK, Tone.PAPER, accent, {})
    far = max(BLACK, WHITE, key=lambda end: contrast(ground, end))
    ink = _shaded(ground, far, ground, STRONG) if far is BLACK else WHITE
    lesser = accent if contrast(ground, accent) >= LEGIBLE else _shaded(ground, far, ground, LEGIBLE + 1.5)
    dark, line = (_shaded(ground, BLACK, WHITE, ratio) for ratio in (STRONG, LEGIBLE))
    boards: dict[Paint, Paint] = {
        Tone.INK: dark,
        Tone.BLOCK: dark,
        Tone.LINE: line,
        Tone.INSIDE: _mixed(line, WHITE, 0.75),
    }
    return Palette(ground, ink, lesser, boards)


def contrast(one: Paint, other: Paint) -> float:
    """The ratio of WCAG 2, from 1 to 21."""
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(paint: Paint) -> float:
    shares = (part / 255 for part in paint.rgb)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _shaded(colour: Colour, end: Colour, against: Colour, ratio: float) -> Colour:
    """The colour, moved towards `end` until it has that contrast."""
    shades = (_mixed(colour, end, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, against) >= ratio), end)


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one.rgb, other.rgb, strict=True))
    return Colour((red, green, blue))
