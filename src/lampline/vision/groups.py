"""Groups the cells that look alike: first by the colour of their ground, then by the shape on it."""

from typing import NamedTuple

import numpy as np

from lampline.vision.glyphs import Glyph, contrast, ground_colours, in_tones, ink_of, measured, without_ground
from lampline.vision.lattice import Array

MOST_GROUNDS = 8
SAME_SHAPE = 0.95  # The least correlation of two shapes that are alike.
FAINTEST = 4  # The least contrast of a shape in a clean picture, of 255.
MOST_NOISE = 50  # More than this is no grain, but a player's mark in nearly every cell.


class Group(NamedTuple):
    cells: Array  # A mask of the board.
    ground: int
    glyph: Glyph | None = None
    clarity: float = 1  # How many times the shape's contrast is that of the noise.


class Grounds(NamedTuple):
    of_cells: Array  # The number of each cell's ground. The commonest is 0.
    gaps: Array  # How far apart each two are in colour.
    darkest: int
    shading: float  # How much the commonest varies, as it does in a photograph.


def grouped(cells: Array) -> tuple[list[Group], Grounds]:
    """Group the cells of a cut-out board."""
    tones = in_tones(cells)
    colours = ground_colours(tones)
    grounds, contrasts = _grounds(colours), np.zeros(colours.shape[:2])
    rests = {}
    for r, c in np.argwhere(np.ptp(tones[:, :, 6:-6, 6:-6], axis=(2, 3)).max(-1) > FAINTEST):
        rests[r, c] = without_ground(tones[r, c], colours[r, c])
        contrasts[r, c] = contrast(rests[r, c])
    noise = min(FAINTEST + 2 * float(np.percentile(contrasts[grounds.of_cells == 0], 25)), MOST_NOISE)
    inks = {cell: ink_of(rest, noise) for cell, rest in rests.items()}
    groups = []
    for ground in range(len(grounds.gaps)):
        plain = grounds.of_cells == ground
        # Compression leaves ripples in proportion to the strongest shapes.
        ripple = max(noise, 0.1 * contrasts[plain].max())
        shapes = {cell: ink for cell, ink in inks.items() if ink is not None and plain[cell]}
        strengths = np.array([max(contrasts[cell], ripple) for cell in shapes])
        for members in _alike(list(map(measured, shapes.values())), strengths) if shapes else ():
            mask = np.zeros_like(plain)
            mask[*np.array(list(shapes))[members].T] = True
            glyph = measured(np.array(list(shapes.values()))[members].mean(0))
            groups.append(Group(mask, ground, glyph, max(1, contrasts[mask].mean() / ripple)))
            plain &= ~mask
        groups += [Group(plain, ground)] if plain.any() else []
    return groups, grounds


def _grounds(colours: Array) -> Grounds:
    shades, shade_of = np.unique(np.round(colours.reshape(-1, 3) / 3) * 3, axis=0, return_inverse=True)
    distances, reach = np.linalg.norm(shades[:, None] - shades, axis=-1), 7.0
    while len(clusters := _components(distances < reach)) > MOST_GROUNDS:
        reach *= 1.25
    clusters.sort(key=lambda cluster: -cluster[shade_of].sum())
    gaps = np.array([[distances[one][:, other].min() for other in clusters] for one in clusters])
    labels = np.argmax(clusters, axis=0)
    of_cells = labels[shade_of].reshape(colours.shape[:2])
    return Grounds(of_cells, gaps, labels[0], np.ptp(colours[of_cells == 0, 0]))


def _alike(glyphs: list[Glyph], strengths: Array) -> list[Array]:
    is_alike = np.corrcoef([glyph.pattern for glyph in glyphs]) > SAME_SHAPE
    is_alike &= abs(np.log(strengths[:, None] / strengths)) < 1  # A ripple has the shape of a dot.
    # Blur makes all digits alike in outline, before it hides their strokes.
    digits = np.array([np.append(glyph.digits, 0.87).argmax() for glyph in glyphs])
    return _components(is_alike & (digits[:, None] == digits))


def _components(is_near: Array) -> list[Array]:
    """Cluster by single linkage, which follows a photograph's shading. Each cluster is a mask."""
    labels = np.arange(len(is_near))
    while ((least := np.where(is_near, labels, labels[:, None]).min(1)) != labels).any():
        labels = least[least]
    return [labels == label for label in np.unique(labels)]


def trimmed(cells: Array) -> Array:
    """Drop each outer row or column whose colours occur nowhere else, such as a row of buttons."""
    grounds, gaps, _, shading = _grounds(ground_colours(in_tones(cells)))
    for _ in range(4):
        is_foreign = gaps[np.unique(grounds[1:])].min(0)[grounds[0]] > shading
        first = int(is_foreign.mean() > 0.6 and len(cells) > 3)
        cells, grounds = np.rot90(cells[first:]), np.rot90(grounds[first:])
    return cells
