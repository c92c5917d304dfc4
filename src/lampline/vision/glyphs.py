"""What one cell shows: the colour of its ground, and the shape that is drawn on it."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from lampline.vision.digits import likeness
from lampline.vision.lattice import SIDE, Array

INSET = SIDE // 10  # The rim that belongs to the grid's lines.

_INNER = np.s_[..., INSET:-INSET, INSET:-INSET, :]
_Y, _X = ((np.mgrid[INSET : SIDE - INSET, INSET : SIDE - INSET] + 0.5) / SIDE - 0.5).astype(np.float32)
_RADIUS, _REACH = np.hypot(_X, _Y), np.maximum(abs(_X), abs(_Y))
_MIDDLE = _REACH < 0.3  # Even a wide ring passes through here, and a frame or a cursor does not.
_FACE = (_RADIUS > 0.32) & (_RADIUS < 0.38)
_CORNERS = (_RADIUS > 0.43) & (_RADIUS < 0.5) & (_REACH < 0.37)
_TIPS = _RADIUS > 0.52
_SLOPES = np.linalg.pinv(np.column_stack([_X[_CORNERS], _Y[_CORNERS]]))
_ARCS = [
    ((np.minimum(_X * x, _Y * y) > 0.5 * _RADIUS) & (abs(_RADIUS - radius) < 0.025)).ravel()
    for x, y, radius in product((-1, 1), (-1, 1), np.linspace(0.24, 0.52, 11))
]
_ARC_MEANS = np.array([arc / arc.sum() for arc in _ARCS], np.float32)


class Glyph(NamedTuple):
    """The measures of a shape. Lengths are in cells."""

    width: float
    height: float
    size: float  # The diameter of a disc as large as its convex hull.
    bulk: float  # The diameter of the largest disc within its outline.
    is_cross: bool
    is_central: bool  # From top to bottom. A dot is, and the dark base of a pale bulb is not.
    strokes: int  # How many bars or pips it has, or 0 if it has any other part.
    digits: Array  # How much it looks like each of 0 to 4.
    pattern: Array  # Its blurred pixels, to compare with others.


def in_tones(cells: Array) -> Array:
    """Convert cells to brightness and two hues. Hue counts for less, since JPEG smears it."""
    weights = np.array([[0.299, 0.587, 0.114], [0.3, -0.251, -0.049], [-0.101, -0.199, 0.3]], np.float32)
    return np.asarray(cells @ weights.T)


def ground_colours(tones: Array) -> Array:
    """The colour of each cell's corners, which even a large disc leaves free."""
    corners, face = tones[_INNER][..., _CORNERS, :], np.median(tones[_INNER][..., _FACE, :], axis=-2)
    # A block that is rounded, or stands askew, covers only some of them.
    is_covered = (_lengths(corners - face[..., None, :]) < 8).mean(-1, keepdims=True) > 0.15
    return np.where(is_covered, face, np.median(corners, axis=-2))


def without_ground(tones: Array, ground: Array) -> Array:
    """Subtract a cell's ground, its shading and any beam of light."""
    whole = tones - ground
    rest, outer = whole[_INNER], _RADIUS > 0.32
    plane = np.dstack([_X, _Y]) @ (_SLOPES @ rest[_CORNERS])
    if np.median(_lengths((rest - plane)[outer])) < 0.5 * np.median(_lengths(rest[outer])):
        rest -= plane
    beams = {turns: beam for turns in range(4) if (beam := _beam(np.rot90(whole, turns)))}
    layers = len({turns % 2 for turns in beams})  # Where two cross, their light adds up.
    for band, colour in beams.values():
        beyond = band - np.clip(band @ colour / (colour @ colour), 0, layers)[..., None] * colour
        np.copyto(band, beyond, where=_lengths(beyond)[..., None] < 0.4 * _lengths(colour))
    return rest.copy()


def _beam(cell: Array) -> tuple[Array, Array] | None:
    """The rows and colour of a beam that comes in from the left. It keeps its width, as no disc does."""
    rows, middle = cell[7:-7], SIDE // 2
    ink = _lengths(rows[:, INSET : INSET + 5])
    if (strength := ink[len(ink) // 2].min()) < 12 or ink.max() > 1.6 * strength:
        return None
    widths, core = (ink > strength / 2).sum(0), rows[ink[:, 2].argmax()]
    stops_short = _lengths(core[1] - rows[0, 1]) < 0.3 * strength  # As the stem of a tall digit does.
    if np.ptp(widths) > 2 or widths.max() > middle or stops_short:
        return None
    reach = widths.max() // 2 + 3
    return cell[middle - reach : middle + reach], core[INSET + 2].copy()


def _lengths(colours: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...i,...i", colours, colours)))


def contrast(rest: Array) -> float:
    """How far the middle of a cell differs from its ground, once grain is smoothed away."""
    return float(_lengths(cv2.GaussianBlur(rest, (0, 0), 1.2)[_MIDDLE]).max())


def ink_of(rest: Array, noise: float) -> Array | None:
    """A cell's shape, from 0 for the ground to 1 for a stroke, moved towards the middle."""
    if _is_ring(rest, noise):
        return np.asarray(abs(_RADIUS - 0.35) < 0.04, np.float32)
    if contrast(rest) <= noise:
        return None
    if (ink := _digit_on_plate(rest)) is None:
        ink = _lengths(cv2.GaussianBlur(rest, (0, 0), 0.5))
    full = float(np.sort(ink[_MIDDLE])[-4])
    shape = _central(ink > max(0.45 * full, min(noise, 0.7 * full)))
    # An icon's pale parts count as much as its dark outline, but the blur round a stroke does not.
    whole = _central(ink > max(0.12 * full, noise))
    if not whole[_TIPS].any() and _bulk(whole) > _bulk(shape) + 0.17:
        shape, ink = whole, np.maximum(ink, 0.5 * full * whole)
    if full < noise or not shape.any():
        return None
    left, top, width, height = cv2.boundingRect(shape)
    offset = (len(ink) - np.array([2 * left + width, 2 * top + height])) / 2
    ink = np.minimum(1.1 * ink / full, 1) * cv2.dilate(shape, np.ones((3, 3), np.uint8))
    reach = max(INSET, 0.4 * width)  # A numeral on a raised block is centred, and a bulb's base is not.
    shift = np.column_stack([np.eye(2), np.clip(offset, -reach, reach)])
    return cv2.warpAffine(ink.astype(np.float32), shift, ink.shape)


def _is_ring(rest: Array, noise: float) -> bool:
    """Whether a wide, empty ring crosses all four diagonals, where it is clear of the grid's lines."""
    inside = cv2.GaussianBlur(rest, (0, 0), 1)[_RADIUS < 0.22]
    rays = _lengths(_ARC_MEANS @ (rest - inside.mean(0)).reshape(-1, 3)).reshape(4, -1)
    within, beyond = np.minimum.accumulate(rays, 1), np.minimum.accumulate(rays[:, ::-1], 1)[:, ::-1]
    depth = (rays - np.maximum(within, beyond)).max(1).min()
    return bool(depth > max(0.6 * noise, _lengths(inside - inside.mean(0)).max()))


def _digit_on_plate(rest: Array) -> Array | None:
    """The ink of a digit that stands on a disc of its own or in a frame, if there is one."""
    rim = rest[(_RADIUS > 0.25) & (_RADIUS < 0.3)]
    plate = np.median(rim, axis=0)
    is_apart = max(_lengths(plate), np.median(_lengths(rest[_REACH > 0.37]))) > 25
    is_even = np.median(_lengths(rim - plate)) < max(10, 0.15 * _lengths(plate))
    ink = _lengths(rest - plate) * (_RADIUS < 0.29)
    is_inked = ink[_RADIUS < 0.2].max() > 60
    return ink if is_apart and is_even and is_inked and measured(ink).digits.max() > 0.85 else None


def _central(mask: Array) -> Array:
    """The parts of a mask that make the cell's shape, without any frame, badge or side of a block."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))

    def reach(zone: Array) -> Array:
        return np.bincount(labels[zone & mask], minlength=count) > 1

    is_no_rim = ~reach(_TIPS) | reach(_RADIUS < 0.24)
    is_central = reach(_MIDDLE) & is_no_rim | reach(_RADIUS < 0.37) & ~reach(_REACH > 0.38)
    return is_central[labels.astype(np.intp)].view(np.uint8)


def measured(ink: Array) -> Glyph:
    ink = ink / ink.max()
    mask, cores = (ink > 0.5).view(np.uint8), (ink > 0.7).view(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    hull = cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(cv2.findNonZero(mask)), (1,))
    size, bulk = 2 * (hull.sum() / np.pi) ** 0.5 / SIDE, _bulk(mask)
    parts = [cv2.convexHull(outline) for outline in _outlines(cores)]
    are_convex = cores.sum() > 0.88 * cv2.drawContours(np.zeros_like(cores), parts, -1, (1,), -1).sum()
    is_cross = bulk < 0.3 and not are_convex and _is_cross(mask[top : top + height, left : left + width])
    digits = likeness(ink) if 0.22 * SIDE < height > 0.75 * width else np.zeros(5)
    # A blob is no digit, and a ring is wider than a 0.
    digits -= 0.2 * (_widest_disc((ink > 0.85).view(np.uint8)) > 0.4 * height / SIDE)
    digits[0] -= np.clip(width / height - 0.85, 0, 0.2)
    pattern = cv2.GaussianBlur(ink, (0, 0), 1)[::2, ::2].ravel()
    strokes = len(parts) * are_convex
    is_central = abs(top + (height - len(mask)) / 2) < 1.5
    return Glyph(width / SIDE, height / SIDE, size, bulk, is_cross, is_central, strokes, digits, pattern)


def _bulk(mask: Array) -> float:
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return _widest_disc(cv2.drawContours(closed, _outlines(closed), -1, (1,), cv2.FILLED))


def _outlines(mask: Array) -> list[Array]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _widest_disc(mask: Array) -> float:
    padded = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    return (2 * float(cv2.distanceTransform(padded, cv2.DIST_L2, 5).max()) - 1) / SIDE


def _is_cross(box: Array) -> bool:
    """An X or a + is symmetric, with ink in its middle and in either its corners or its sides."""
    parts = cv2.resize(box.astype(np.float32), (5, 5), interpolation=cv2.INTER_AREA)
    is_symmetric = max(abs(parts - parts[::-1]).mean(), abs(parts - parts.T).mean()) < 0.32
    corners, sides = parts[::4, ::4].mean(), parts[[0, 2, 2, 4], [2, 0, 4, 2]].mean()
    has_arms = corners > sides + 0.2 or (corners < 0.05 and box.mean() < 0.5)
    is_even = max(box.shape) < 1.45 * min(box.shape)
    return bool(is_symmetric and is_even and parts[2, 2] > 0.3 and has_arms)
