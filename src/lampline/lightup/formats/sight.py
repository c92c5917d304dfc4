"""What the cells of a pictured grid may be in Light Up, by their looks alone.

No colour is taken for granted. Blocks are the cells that are coloured like those with a number, and a bulb is
a bulky shape on any other cell.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from lampline.formats.vision.glyphs import Glyph, glyph, grounds, in_tones, patterns
from lampline.formats.vision.lattice import Array
from lampline.lightup.puzzle import BLOCK, BULB, NUMBERS, WHITE, Puzzle
from lampline.model.grid import Cell

CLEAR_DIGIT, LIKELY_DIGIT, CLOSE_CALL, TIE = 0.8, 0.6, 0.12, 0.035
"""Likenesses: of a sure number, of a possible one, and two margins over the next best."""

DOT_BULK, BULB_BULK = 0.285, 0.315
"""Between the two, a shape is a bulb if the cell is coloured as lit."""

MOST_BLOCKS = 0.7


class Sighting(NamedTuple):
    """One way to read a grid."""

    puzzle: Puzzle
    rivals: dict[Cell, str]
    """What else a clue could be, where the looks leave that open."""
    ties: set[Cell]
    """Those cells whose rival looks just as likely."""
    unclear: set[Cell]
    """Cells that show something unexplained."""
    misfits: int
    """How many pairs of neighbours differ in colour, although both are unlit or both lit."""


def sightings(cells: Array) -> Iterator[Sighting]:
    """One for each way to tell blocks from whites, the likeliest first."""
    tones = in_tones(cells)
    colours = grounds(tones)
    glyphs = {(r, c): glyph(tones[r, c], colours[r, c]) for r, c in np.ndindex(*cells.shape[:2])}
    shapes, seen = patterns(tones, colours), set()
    for _, blocks, near in sorted(_splits(colours, glyphs), key=lambda split: -split[0]):
        if blocks.tobytes() not in seen and 0 < blocks.mean() < MOST_BLOCKS:
            seen.add(blocks.tobytes())
            yield _sighting(blocks, near, colours, glyphs, shapes)


def _splits(colours: Array, glyphs: dict[Cell, Glyph]) -> Iterator[tuple[float, Array, Array]]:
    """How clear a gap in colour is, the cells on the blocks' side of it, and those that lie close to it."""
    numbered = [cell for cell, shape in glyphs.items() if _is_clearly_a_number(shape)]
    # The outline of a bulb can pass for a 0.
    nonzero = [cell for cell in numbered if glyphs[cell].digits.argmax()]
    clearest = sorted(nonzero, key=lambda cell: -glyphs[cell].digits.max())[:1]
    choices = [(numbered, 1), (nonzero, 0.9), (clearest, 0.5)]
    # Plain blocks may differ from numbered ones, or there may be no number.
    choices += [
        ([*nonzero, cell], (0.3 if nonzero else 0.1) / rank) for rank, cell in enumerate(_palette(colours), 1)
    ]
    for shades, trust in (colours, 1), (_evenly_lit(colours), 0.7):
        for samples, weight in choices:
            if samples:
                known = np.unique(np.round([shades[cell] / 3 for cell in samples]) * 3, axis=0)
                distances = np.linalg.norm(shades[:, :, None] - known, axis=-1).min(-1)
                for clarity, blocks, near in _gaps(distances):
                    yield clarity * trust * weight, blocks, near


def _palette(colours: Array) -> list[Cell]:
    """A cell of each of the main colours, from the darkest on."""
    chosen: list[Cell] = []
    for index in np.argsort(colours[..., 0], axis=None):
        cell = divmod(int(index), colours.shape[1])
        if len(chosen) < 6 and all(np.linalg.norm(colours[cell] - colours[other]) > 25 for other in chosen):
            chosen.append(cell)
    return chosen


def _is_clearly_a_number(shape: Glyph) -> bool:
    return bool(shape.digits.max() > CLEAR_DIGIT and shape.width < 0.88 * shape.height and not shape.is_solid)


def _evenly_lit(colours: Array) -> Array:
    """Without the shadows of a photograph, which are wider than any clump of blocks."""
    paper = cv2.morphologyEx(colours[..., 0], cv2.MORPH_CLOSE, np.ones((4, 4), np.uint8))
    return np.asarray(colours * (200 / np.maximum(paper, 20))[..., None])


def _gaps(distances: Array) -> Iterator[tuple[float, Array, Array]]:
    ordered = np.sort(distances, axis=None)
    ratios = (ordered[1:] + 6) / (ordered[:-1] + 6)
    for index in np.argsort(-ratios)[:3]:
        if ratios[index] > 1.15:
            low, high = ordered[index : index + 2]
            near = (distances > high / 2) & (distances <= low) | (distances < 1.5 * low) & (distances >= high)
            yield float(np.log(ratios[index])), distances <= low, near


def _sighting(
    blocks: Array, near: Array, colours: Array, glyphs: dict[Cell, Glyph], shapes: Array
) -> Sighting:
    symbols = np.where(blocks, BLOCK, WHITE)
    rivals = {cell: (0.0, WHITE if blocks[cell] else BLOCK) for cell in glyphs if near[cell]}
    unclear = set()
    for cell, shape in glyphs.items():
        if blocks[cell] and shape.digits.max() > LIKELY_DIGIT:
            best, second = np.argsort(-shape.digits)[:2]
            symbols[cell] = NUMBERS[best]
            margin = min(shape.digits[best] - shape.digits[second], shape.digits[best] - LIKELY_DIGIT - 0.05)
            rivals[cell] = margin, NUMBERS[second]
        elif blocks[cell] and shape.height > 0.25 and shape.contrast > 40:
            unclear.add(cell)
    unclear |= _place_bulbs(symbols, glyphs, shapes) | _settle_bulbs(symbols, colours, glyphs)
    close = {
        cell: rivals[cell][1]
        for cell in sorted(rivals, key=rivals.__getitem__)
        if rivals[cell][0] < CLOSE_CALL
    }
    ties = {cell for cell in close if rivals[cell][0] < TIE}
    return Sighting(Puzzle(symbols.tolist()), close, ties, unclear, _misfits(symbols, colours))


def _place_bulbs(symbols: Array, glyphs: dict[Cell, Glyph], shapes: Array) -> set[Cell]:
    """Puts a bulb on each bulky shape, and on each that is like those. Gives the cells that stay in doubt."""
    drawn = {cell: shape for cell, shape in glyphs.items() if symbols[cell] == WHITE and not shape.is_cross}
    bulbs = [cell for cell, shape in drawn.items() if shape.bulk >= BULB_BULK]
    if len(bulbs) < 3 and all(drawn[cell].contrast < 28 for cell in bulbs):
        return set(bulbs)  # They may be noise.
    model = sum(shapes[cell] for cell in bulbs)
    for cell, shape in drawn.items():
        is_alike = shapes[cell] @ model > (0.8 if shape.contrast else 0.6) * np.linalg.norm(model)
        if shape.bulk >= BULB_BULK or (is_alike and (not shape.contrast or _may_be_a_bulb(shape))):
            symbols[cell] = BULB
    return set()


def _misfits(symbols: Array, colours: Array) -> int:
    sorts = np.where(symbols == WHITE, _lit(symbols), np.nan)
    changes = (
        (np.diff(sorts, axis=way) == 0) & (np.linalg.norm(np.diff(colours, axis=way), axis=-1) > 35)
        for way in (0, 1)
    )
    return sum(int(change.sum()) for change in changes)


def _settle_bulbs(symbols: Array, colours: Array, glyphs: dict[Cell, Glyph]) -> set[Cell]:
    """Adds the bulbs that only their light shows to be such. Gives the cells that stay in doubt."""
    shapes = [c for c, s in glyphs.items() if symbols[c] == WHITE and s.contrast > 35 and not s.is_cross]
    glowing = _glowing(symbols, colours)
    for cell in sorted(shapes, key=lambda cell: -glyphs[cell].bulk):
        reach = _reach(symbols, [cell])
        if _may_be_a_bulb(glyphs[cell]) and glowing[reach].all() and (reach & ~_lit(symbols)).any():
            symbols[cell] = BULB
    unlit = ~_lit(symbols)
    unclear = {
        c
        for c in shapes
        if symbols[c] == WHITE and not (glowing.any() and unlit[c]) and _may_be_a_bulb(glyphs[c])
    }
    unclear |= {
        c
        for c, s in glyphs.items()
        if symbols[c] in (WHITE, BULB) and _is_clearly_a_number(s) and s.digits.argmax()
    }
    stray = {cell for cell in glyphs if glowing[cell] and unlit[cell]}
    # One cell of another colour is the cursor.
    return unclear | (stray if len(stray) > 1 else set())


def _may_be_a_bulb(shape: Glyph) -> bool:
    return shape.bulk > DOT_BULK or (shape.height > 0.42 and shape.width > 0.3)


def _glowing(symbols: Array, colours: Array) -> Array:
    """The open cells that are tinted otherwise than the unlit ones, which no shadow would do."""
    is_open = (symbols == WHITE) | (symbols == BULB)
    unlit = is_open & ~_lit(symbols)
    tints = 200 * colours[..., 1:] / np.maximum(colours[..., :1], 120)
    if not unlit.any():
        return np.asarray(unlit)
    # Light is warm, so the coolest of them is surely not lit.
    coolest = tints[unlit][np.argsort(tints[unlit][:, 1])[-1 - unlit.sum() // 8]]
    return np.asarray(is_open & (np.linalg.norm(tints - coolest, axis=-1) > 12))


def _lit(symbols: Array) -> Array:
    return _reach(symbols, [(r, c) for r, c in np.argwhere(symbols == BULB)])


def _reach(symbols: Array, bulbs: list[Cell]) -> Array:
    """The cells that bulbs on these would light."""
    is_block = (symbols != WHITE) & (symbols != BULB)
    lit = np.zeros(symbols.shape, bool)
    across, down = is_block.cumsum(1), is_block.cumsum(0)
    for row, column in bulbs:
        lit[row] |= across[row] == across[row, column]
        lit[:, column] |= down[:, column] == down[row, column]
    return np.asarray(lit & ~is_block)
