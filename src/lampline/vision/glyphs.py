"""What one cell shows: the colour of its ground, and the shape that is drawn on it."""

from typing import NamedTuple

import cv2
import numpy as np

from lampline.vision.digits import likeness
from lampline.vision.lattice import SIDE, Array

INSET = SIDE // 10
"""The rim that belongs to the grid's lines."""

FAINTEST = 16
"""The least contrast of a shape, of 255."""

_X, _Y = (np.mgrid[INSET : SIDE - INSET, INSET : SIDE - INSET] + 0.5) / SIDE - 0.5
_RADIUS = np.hypot(_X, _Y)
_CORNERS = (_RADIUS > 0.43) & (_RADIUS < 0.5) & (np.maximum(abs(_X), abs(_Y)) < 0.37)
_MIDDLE = _RADIUS < 0.3
_SIGNS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
_QUARTERS = tuple(np.stack([np.nonzero(_CORNERS & (_X * x > 0) & (_Y * y > 0)) for x, y in _SIGNS], axis=1))

_ANGLES = np.radians(np.add.outer([0, 90, 180, 270], [24, 35, 45, 55, 66])).reshape(-1, 1)
_SPOKES = tuple(
    (len(_X) / 2 + along(_ANGLES) * np.linspace(0.2, 0.43, 12) * SIDE).astype(int)
    for along in (np.sin, np.cos)
)
"""Pixels on rays towards the corners, where a circle stays clear of the grid's lines."""

_ARCS = np.array(
    [
        (arc := (np.minimum(_X * x, _Y * y) > 0.45 * _RADIUS) & (abs(_RADIUS - radius) < 0.03)).ravel()
        / arc.sum()
        for x, y in _SIGNS
        for radius in np.linspace(0.14, 0.5, 13)
    ],
    np.float32,
).T
"""Weights that average short arcs along the four diagonals, from the middle outwards."""


class Glyph(NamedTuple):
    """Lengths are in cells."""

    contrast: float = 0
    width: float = 0
    height: float = 0
    bulk: float = 0
    """The diameter of the largest disc within its outline."""
    is_cross: bool = False
    is_solid: bool = False
    """Whether it is a blob, and not made of strokes."""
    digits: Array = np.zeros(5)
    """How much it looks like each of 0 to 4."""


def in_tones(cells: Array) -> Array:
    """Brightness and two hues. Hue counts for less, since JPEG smears it."""
    weights = np.array([[0.299, 0.587, 0.114], [0.3, -0.251, -0.049], [-0.101, -0.199, 0.3]], np.float32)
    return np.asarray(cells[..., INSET:-INSET, INSET:-INSET, :] @ weights.T)


def grounds(tones: Array) -> Array:
    """The colour of each cell's corners, which even a large disc leaves free."""
    return np.asarray(np.median(tones[..., _CORNERS, :], axis=-2))


def are_blank(tones: Array, grounds: Array) -> Array:
    """A quick test of a row of cells, which spares most of them the rest."""
    gaps = abs(tones - grounds[:, None, None])
    gaps = np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2])
    return np.asarray((gaps[:, _RADIUS < 0.36].max(1) < 8) & (gaps[:, *_SPOKES].max(2).min(1) < 6))


def traces(tones: Array) -> tuple[Array, Array]:
    """For each cell, how dark a ring is, and a spot in its middle. Averaging finds them below the noise."""
    grey = tones[..., 0].reshape(*tones.shape[:2], -1)
    rays = (grey @ _ARCS).reshape(*grey.shape[:2], 4, -1)
    within = np.maximum.accumulate(rays, axis=-1)
    beyond = np.maximum.accumulate(rays[..., ::-1], axis=-1)[..., ::-1]
    # A ring is darker than both its sides in every quarter, as neither a shadow nor a grid line is.
    rings = (np.minimum(within, beyond) - rays).max(-1).min(-1)
    return rings, within[..., -1].mean(-1) - grey[..., _RADIUS.ravel() < 0.08].mean(-1)


def ink_of(tones: Array, ground: Array) -> tuple[Array, bool]:
    """How far each pixel is from the cell's shaded ground or a beam across it, and whether it has a beam."""
    corners = _median(tones[_QUARTERS], axis=1)
    slope = _SIGNS.T @ corners / 4 / 0.33
    ink = np.linalg.norm(tones - ground - np.dstack([_X, _Y]) @ slope, axis=-1)
    has_beam = False
    for turned_ink, turned in (ink, tones), (ink.T, tones.swapaxes(0, 1)):
        if _has_beam(turned_ink):
            has_beam = True
            np.minimum(turned_ink, np.linalg.norm(turned - turned[:, 2:3], axis=-1), out=turned_ink)
    return ink * (_RADIUS < 0.48), has_beam


def _median(values: Array, axis: int = 0) -> Array:
    """For a few values, `np.median` spends most of its time on its options."""
    ordered = np.sort(values, axis).swapaxes(0, axis)
    return np.asarray((ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2)


def _has_beam(ink: Array) -> bool:
    """A beam keeps its width up to both sides, as no disc does."""
    strength = ink[len(ink) // 2 - 1 : len(ink) // 2 + 1, [0, 3, -4, -1]].max(0).min()
    if strength < FAINTEST:
        return False
    widths = (ink[3:-3, [0, 3, -4, -1]] > strength / 2).sum(0)
    return bool(np.ptp(widths) <= 2 and widths.max() < 0.6 * SIDE)


def pattern(ink: Array) -> Array:
    """A shape as a unit vector, so that a dot product says how alike two are, however faint."""
    values = ink[_RADIUS < 0.42] - ink[_RADIUS < 0.42].mean()
    return np.asarray(values / max(np.linalg.norm(values), 110))


def glyph(tones: Array, ink: Array) -> Glyph:
    contrast = float(np.sort(ink[_MIDDLE])[-5])
    # A wide ring leaves the middle empty.
    spokes = ink[_SPOKES]
    ring = float((spokes.max(1) - np.maximum(spokes[:, -1] / 2, _median(ink[_MIDDLE]))).min())
    if contrast < max(FAINTEST, ring / 2):
        return Glyph(ring, 0.8, 0.8, 0.8) if ring > 0.7 * FAINTEST else Glyph()
    shape = _shape(ink / contrast, contrast)
    if min(shape.width, shape.height) > 0.6 and (number := _number_on_disc(tones)):
        return number._replace(bulk=shape.bulk)
    is_ring = ring > max(1.5 * FAINTEST, 0.4 * contrast)
    return shape._replace(bulk=max(shape.bulk, 0.5), is_cross=False) if is_ring else shape


def _number_on_disc(tones: Array) -> Glyph | None:
    disc = np.median(tones[(_RADIUS > 0.24) & (_RADIUS < 0.29)], axis=0)
    ink = np.linalg.norm(tones - disc, axis=-1) * (_RADIUS < 0.28)
    if (contrast := float(ink.max())) < 5 * FAINTEST:
        return None
    shape = _shape(ink / contrast, contrast)
    return shape if shape.digits.max() > 0.87 and shape.width < 0.42 and not shape.is_solid else None


def _shape(ink: Array, contrast: float) -> Glyph:
    strokes = _central(ink > 0.45)
    width, height = (length / SIDE for length in cv2.boundingRect(strokes)[2:])
    digits = np.zeros(5)
    if 0.2 < height > 0.75 * width and width < 0.7:
        near = cv2.dilate(strokes, np.ones((3, 3), np.uint8))
        digits = likeness((np.minimum(1.2 * ink, 1) * near).astype(np.float32))
    bulk = _bulk(strokes)
    is_cross, is_solid = bulk < 0.33 and _is_cross(strokes), _widest_disc(strokes) > 0.36 * height
    # An icon's pale parts count as much as its dark outline, but the blur round a dot does not.
    for level, gain in (0.25, 0.07), (0.12, 0.18):
        whole = _bulk(_central(ink > max(level, min(0.45, FAINTEST / contrast))))
        bulk = whole if whole > bulk + gain else bulk
    return Glyph(contrast, width, height, bulk, is_cross, is_solid, digits)


def _central(mask: Array) -> Array:
    """The parts that reach the middle of the cell, and so are no frame or cursor."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    is_central = np.bincount(labels[_MIDDLE], minlength=count) > 2
    is_central[0] = False
    return np.asarray(is_central[labels.astype(np.intp)].view(np.uint8))


def _bulk(mask: Array) -> float:
    closed = cv2.morphologyEx(_padded(mask, 3), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return _widest_disc(cv2.drawContours(closed, outlines, -1, (1,), cv2.FILLED))


def _widest_disc(mask: Array) -> float:
    return (2 * float(cv2.distanceTransform(_padded(mask, 1), cv2.DIST_L2, 5).max()) - 1) / SIDE


def _padded(mask: Array, rim: int) -> Array:
    """Far faster than `np.pad`."""
    return cv2.copyMakeBorder(mask, rim, rim, rim, rim, cv2.BORDER_CONSTANT)


def _is_cross(mask: Array) -> bool:
    """An X has ink in its middle and its corners, and none halfway along its sides."""
    left, top, width, height = cv2.boundingRect(mask)
    if min(width, height) < 5:
        return False
    box = mask[top : top + height, left : left + width].astype(np.float32)
    parts = cv2.resize(box, (5, 5), interpolation=cv2.INTER_AREA)
    return bool(parts[2, 2] > 0.3 and parts[::4, ::4].mean() > parts[[0, 2, 2, 4], [2, 0, 4, 2]].mean() + 0.2)
