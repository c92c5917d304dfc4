"""Finds the grids of square cells in a picture, and cuts each into upright cells of one size.

Patches of even colour that are square are taken for cells. From one of them a lattice grows outwards, fitted
anew to the squares that lie on it, so that it follows perspective. It needs only some of the cells. The
board's edges are then where the lines between cells stop.
"""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SIDE = 40  # Pixels of a cell that is cut out.
LONGEST_SIDE = 100
FEWEST_SQUARES = 6
MOST_SEEDS = 150
LEAST_PIXELS = 60
LARGE_SQUARE, MANY_SQUARES = 28, 600
EDGE_STRENGTHS = (4, 8, 16, 40)  # Faint lines need the first, and noise the last.


class Lattice(NamedTuple):
    homography: Array  # From column and row to the pixel at that cell's centre.
    places: Array  # The columns and rows at which squares were found.
    pitch: float
    bend: Array = np.zeros((10, 2))  # What a page's curve adds to a column and a row, as a cubic in both.
    support: float = 0  # How many squares lie on it, where one that is off centre counts for less.
    side: float = 0  # Of its usual square.

    def pixels(self, places: Array) -> Array:
        return _mapped(self.homography, places + _powers(places) @ self.bend)


class Cutout(NamedTuple):
    cells: Array  # By row, column, the two sides of a cell, and colour.
    goes_on: bool  # Whether many more squares lie in line with these.
    box: Array  # The least and the greatest x and y in the picture.

    def overlaps(self, other: "Cutout") -> bool:
        (low, high), (other_low, other_high) = self.box, other.box
        shared = np.maximum(0, np.minimum(high, other_high) - np.maximum(low, other_low))
        return bool(shared.prod() > 0.3 * (high - low).prod())


def grids(image: Array) -> Iterator[Cutout]:
    """The largest comes first."""
    for lattice in sorted(_lattices(_squares(image)), key=lambda one: -one.support * one.pitch)[:6]:
        yield from _cutouts(image, lattice)


def _squares(image: Array) -> Array:
    """Rows of x, y, side and angle. Shrinking the picture averages its noise and joins dashed lines."""
    squares = np.zeros((0, 4))
    for scale in 8, 4, 2, 1:
        # The full size takes most of the time, and adds nothing to a picture that is full of large squares.
        is_needed = scale > 1 or (squares[:, 2] > LARGE_SQUARE).sum() < MANY_SQUARES
        if is_needed and min(image.shape[:2]) >= scale * LEAST_PIXELS:
            small = cv2.resize(image, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_AREA)
            found = np.vstack([_patches(even) for even in _even_parts(small)])
            squares = np.vstack([found * (scale, scale, scale, 1) - (0.5, 0.5, 0, 0), squares])
            # Most are found several times over.
            squares = squares[np.sort(np.unique(np.round(squares[:, :3] / 3), axis=0, return_index=True)[1])]
    return squares


def _even_parts(image: Array) -> Iterator[Array]:
    """Masks of what is no edge, for several notions of an edge."""
    red, green, blue = cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    edges = np.maximum(np.maximum(red, green), blue)
    yield from (edges < strength for strength in EDGE_STRENGTHS)
    yield red < 16  # Light is warm, so its beams hardly show in red.
    # A printed line that is out of focus has no sharp edge, but is still darker than both its sides.
    grey = cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), (0, 0), 0.8)
    ridges = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8))
    yield (ridges < 5) & (edges < 25)
    yield (cv2.dilate(ridges, np.ones((3, 3), np.uint8)) < 8) & (edges < 25)


def _patches(even: Array) -> Array:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(even.view(np.uint8), connectivity=4)
    sides, area = np.sort(stats[:, 2:4]).T, stats[:, 4]
    likely = (sides[0] >= 6) & (sides[1] < 1.5 * sides[0]) & (area > 0.25 * sides[0] * sides[1])
    likely[0] = False
    # One that fills its box is an upright square, and needs no closer look.
    is_full = likely & (area > 0.9 * sides[0] * sides[1])
    corners, spans = stats[is_full, :2], stats[is_full, 2:4] - 1
    found = np.column_stack([corners + spans / 2, spans.mean(1) + 2, np.zeros(len(spans))]).tolist()
    for label in np.flatnonzero(likely & ~is_full)[: 2 * LONGEST_SIDE**2]:
        left, top, width, height = stats[label, :4]
        patch = (labels[top : top + height, left : left + width] == label).view(np.uint8)
        outline = cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
        (x, y), (across, down), angle = cv2.minAreaRect(outline)
        if cv2.contourArea(outline) > 0.83 * across * down and max(across, down) < 1.45 * min(across, down):
            found.append([left + x, top + y, (across + down) / 2 + 2, np.radians((angle + 45) % 90 - 45)])
    return np.reshape(found, (-1, 4))


def _lattices(squares: Array) -> Iterator[Lattice]:
    unused = np.ones(len(squares), bool)
    # Squares of the sizes that cover the most come first.
    sizes = np.round(4 * np.log(squares[:, 2])).astype(int)
    cover = np.bincount(sizes)[sizes] * squares[:, 2] * np.random.default_rng(0).random(len(squares))
    for seed in islice((seed for seed in np.argsort(-cover) if unused[seed]), MOST_SEEDS):
        if (start := _start(squares, squares[seed])) is not None:
            lattice, members = _grown(squares, start)
            if len(lattice.places) >= FEWEST_SQUARES:
                lattice, unused[members] = _measured(lattice, squares[members]), False
                if lattice.support > max(30, 0.7 * len(lattice.places)):  # Nothing within it can do better.
                    exact = _mapped(np.linalg.pinv(lattice.homography), squares[:, :2])
                    is_within = (exact > lattice.places.min(0) - 0.5) & (exact < lattice.places.max(0) + 0.5)
                    unused[is_within.all(1) & (squares[:, 2] < 1.35 * lattice.pitch)] = False
                yield lattice


def _start(squares: Array, seed: Array) -> Lattice | None:
    """The lattice that a square makes with its neighbours, if it has any."""
    side, angle = seed[2:]
    offsets = squares[np.abs(np.log(squares[:, 2] / side)) < 0.25, :2] - seed[:2]
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    steps = {}
    for way, axis in enumerate(axes):
        along, aside = offsets @ axis, offsets @ axes[1 - way]
        near = (np.abs(along) > 0.75 * side) & (np.abs(along) < 1.8 * side) & (np.abs(aside) < 0.25 * side)
        if near.any():
            near &= np.abs(along) < np.abs(along[near]).min() + 0.4 * side
            steps[way] = np.median(offsets[near] * np.sign(along[near, None]), axis=0)
    if not steps:
        return None
    pitch = float(np.mean([np.linalg.norm(step) for step in steps.values()]))
    affine = np.column_stack([*(steps.get(way, pitch * axes[way]) for way in (0, 1)), seed[:2]])
    return Lattice(np.vstack([affine, [0, 0, 1]]), np.zeros((1, 2)), pitch)


def _grown(squares: Array, lattice: Lattice) -> tuple[Lattice, Array]:
    """The lattice once no more squares join it, and which of them did."""
    alike = np.flatnonzero((squares[:, 2] > 0.5 * lattice.pitch) & (squares[:, 2] < 1.35 * lattice.pitch))
    members = alike[:0]
    for least, slack in (2, 0.15), (3, 0.22):
        for _ in range(LONGEST_SIDE):
            exact = _mapped(np.linalg.pinv(lattice.homography), squares[alike, :2])
            exact -= _powers(exact) @ lattice.bend
            nearest, low, high = np.round(exact), lattice.places.min(0), lattice.places.max(0)
            reach = np.maximum(least, (high - low) // 5)
            is_near = (nearest >= low - reach) & (nearest <= high + reach)
            on = (is_near & (abs(exact - nearest) < slack)).all(1)
            if on.sum() <= len(members):
                break
            members, places, centres = alike[on], nearest[on], squares[alike[on], :2]
            homography = _fitted(places, centres, lattice.homography)
            bend = _bend(homography, places, centres)
            lattice = Lattice(homography, np.unique(places, axis=0), lattice.pitch, bend)
    return lattice, members


def _measured(lattice: Lattice, squares: Array) -> Lattice:
    exact = _mapped(np.linalg.pinv(lattice.homography), squares[:, :2])
    closeness = 1 / (1 + (np.linalg.norm(exact - np.round(exact), axis=1) / 0.05) ** 2)
    diagonals = np.linalg.norm(lattice.pixels(lattice.places + 1) - lattice.pixels(lattice.places), axis=1)
    pitch, support = np.median(diagonals) / 2**0.5, len(lattice.places) * closeness.mean()
    return lattice._replace(pitch=pitch, support=support, side=np.percentile(squares[:, 2], 75))


def _bend(homography: Array, places: Array, centres: Array) -> Array:
    """A ridge regression, which stays flat unless many squares ask otherwise."""
    powers, errors = _powers(places), _mapped(np.linalg.pinv(homography), centres) - places
    weights = 1 / (1 + (np.linalg.norm(errors, axis=1, keepdims=True) / 0.1) ** 2)
    return np.linalg.solve(powers.T @ (weights * powers) + 0.3 * np.eye(10), powers.T @ (weights * errors))


def _powers(places: Array) -> Array:
    x, y = np.clip(places.T / 10, -3, 3)
    return np.stack([x**across * y**down for across in range(4) for down in range(4 - across)], axis=-1)


def _fitted(places: Array, centres: Array, so_far: Array) -> Array:
    """Perspective shows only over several rows and columns."""
    spread = np.linalg.eigvalsh(np.cov(places.T)).min() if len(places) > 2 else 0
    if spread > 1 and len(np.unique(places, axis=0)) >= 12:
        homography, _ = cv2.findHomography(places, centres)
        return so_far if homography is None else homography
    if spread < 0.05:
        return so_far
    affine = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), centres, rcond=None)[0]
    return np.vstack([affine.T, [0, 0, 1]])


def _mapped(homography: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(float), homography).reshape(-1, 2)


def _cutouts(image: Array, lattice: Lattice) -> Iterator[Cutout]:
    """The board as far as its lines run unbroken, and then as far as it may go."""
    margin = 4
    corner = lattice.places.min(0) - margin
    columns, rows = (lattice.places.max(0) + margin + 1 - corner).astype(int)
    if max(columns, rows) > LONGEST_SIDE + 2 * margin:
        return
    upright = _upright(image, lattice, corner, (columns * SIDE, rows * SIDE))
    cells = upright.reshape(rows, SIDE, columns, SIDE, 3).swapaxes(1, 2)
    x, y = (lattice.places - corner).astype(int).T
    for top, bottom, left, right in dict.fromkeys(_extents(upright, y, x)):
        if min(bottom - top, right - left) >= 3:
            goes_on = ((y < top) | (y >= bottom) | (x < left) | (x >= right)).mean() > 0.25
            outline = lattice.pixels(np.array([*product((left, right), (top, bottom))]) + corner - 0.5)
            yield Cutout(cells[top:bottom, left:right], goes_on, np.array([outline.min(0), outline.max(0)]))


def _upright(image: Array, lattice: Lattice, corner: Array, size: tuple[int, int]) -> Array:
    if lattice.pitch > 1.3 * SIDE:  # Or thin lines would fall between the samples.
        image = cv2.GaussianBlur(image, (0, 0), 0.4 * lattice.pitch / SIDE)
    # Where each quarter of a cell lies is worked out, and the rest is interpolated.
    y, x = (np.mgrid[: 4 * size[1] // SIDE, : 4 * size[0] // SIDE] + 0.5) / 4 - 0.5
    coarse = lattice.pixels(np.column_stack([x.ravel(), y.ravel()]) + corner).reshape(*x.shape, 2)
    across, down = (cv2.resize(coarse[..., axis].astype(np.float32), size) for axis in (0, 1))
    upright = cv2.remap(image, across, down, cv2.INTER_LINEAR, borderValue=(128, 128, 128))
    # Where tiles stand far apart, most of the gap is left out.
    for axis in 0, 1:
        step = 4 * np.median(np.linalg.norm(np.diff(coarse, axis=axis), axis=-1))
        if (share := lattice.side / step + 0.1) < 0.85:
            cell, offset = np.divmod(np.arange(upright.shape[axis]), SIDE)
            upright = upright.take(((cell + 0.5) * SIDE + (offset - SIDE / 2) * share).astype(int), axis)
    return upright


def _extents(upright: Array, rows: Array, columns: Array) -> Iterator[tuple[int, int, int, int]]:
    """The longest runs of rows and columns that the grid's lines cross. Lastly, those that hold squares."""
    between_columns, between_rows = _lines(upright), _lines(upright.swapaxes(0, 1))
    usual = np.percentile([between_columns[rows, columns], between_rows[columns, rows]], 20)
    top, bottom, left, right = squares = rows.min(), rows.max() + 1, columns.min(), columns.max() + 1
    down, across = (lines > np.clip(0.4 * usual, 2.5, 9) for lines in (between_columns, between_rows))
    for is_generous in False, True:
        for _ in range(2):
            top, bottom = _run(down[:, left - 1 : right], rows, is_generous)
            left, right = _run(across[:, top - 1 : bottom], columns, is_generous)
        yield top, bottom, left, right
    yield squares  # Columns of print beside the board can pass for lines.


def _lines(upright: Array) -> Array:
    """For each cell, how strong a line or a change of colour runs all along its right side."""
    rows, columns, reach = upright.shape[0] // SIDE, upright.shape[1] // SIDE, SIDE // 8
    sides = np.roll(upright, reach - SIDE, axis=1).reshape(rows, SIDE, columns, SIDE, 3)
    band = sides[:, SIDE // 5 : -SIDE // 5, :, : 2 * reach].reshape(rows, 2, -1, columns, 2 * reach, 3)
    profiles = band.mean(2, dtype=np.float32)
    profiles -= profiles.mean(3, keepdims=True)
    # What the side's two halves have in common, so that text and noise count for little.
    common = np.median([profiles[:, 0], profiles[:, 1], np.zeros_like(profiles[:, 0])], axis=0)
    return np.asarray(np.ptp(common, axis=2).max(2))


def _run(lines: Array, known: Array, is_generous: bool) -> tuple[int, int]:
    """The stretch of well-crossed rows that holds the most squares. `lines` includes both edges."""
    crossed, is_edged = lines.mean(1), lines[:, 0] & lines[:, -1]
    squares = np.bincount(known, minlength=len(lines))
    is_inside = (crossed > 0.6) | ((crossed > 0.3) & (squares > 0.15 * lines.shape[1]))
    # No line may part the blocks of a row that is nearly all blocks.
    is_inside |= is_edged & (np.roll(is_inside, 1) & np.roll(is_inside, -1) | (lines[:, 1:-1].sum(1) > 1))
    is_inside |= is_generous & (is_edged | (squares > 0.1 * lines.shape[1]))
    is_inside[[0, -1]] = False
    ends = np.flatnonzero(np.diff(np.r_[0, is_inside, 0])).reshape(-1, 2).tolist() or [[1, 2]]
    start, stop = max(ends, key=lambda run: squares[run[0] : run[1]].sum())
    return start, stop
