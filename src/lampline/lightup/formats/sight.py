"""What the cells of a pictured grid may be in Light Up, by their looks alone.

No colour is taken for granted. Blocks are the cells that are coloured like those with a number, and a bulb is
a bulky shape on any other cell.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Puzzle
from lampline.model.grid import Cell
from lampline.vision.glyphs import Glyph, are_blank, glyph, grounds, in_tones, ink_of, pattern, traces
from lampline.vision.lattice import Array

CLEAR_DIGIT, LIKELY_DIGIT, CLOSE_CALL, TIE = 0.8, 0.68, 0.12, 0.035
"""Likenesses: of a sure number, of a possible one, and two margins over the next best."""

DOT_BULK, BULB_BULK = 0.285, 0.315
"""Between the two, a shape is a bulb if the cell is coloured as lit."""

NOISE = 28
"""The contrast that grain can reach."""

FAINT_RING, FAINT_SPOT = 3, 7
"""The least contrasts, of 255, that get a warning."""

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


class _Looks(NamedTuple):
    colours: Array
    glyphs: dict[Cell, Glyph]
    patterns: dict[Cell, Array]
    beams: Array
    traces: tuple[Array, Array]


def sightings(cells: Array) -> Iterator[Sighting]:
    """One for each way to tell blocks from whites, the likeliest first."""
    tones = in_tones(cells)
    colours = grounds(tones)
    if np.ptp(colours, axis=(0, 1)).max() < 10:
        return
    looks, seen = _looks(tones, colours), set()
    for _, blocks, near in sorted(_splits(looks.colours, looks.glyphs), key=lambda split: -split[0]):
        if blocks.tobytes() not in seen and 0 < blocks.mean() < MOST_BLOCKS:
            seen.add(blocks.tobytes())
            if sighting := _sighting(blocks, near, looks):
                yield sighting


def _looks(tones: Array, colours: Array) -> _Looks:
    looks = _Looks(colours, {}, {}, np.zeros(colours.shape[:2], bool), traces(tones))
    nothing = pattern(np.zeros(tones.shape[2:4]))
    blank = list(map(are_blank, tones, colours))
    for r, c in np.ndindex(*colours.shape[:2]):
        looks.glyphs[r, c], looks.patterns[r, c] = Glyph(), nothing
        if not blank[r][c]:
            ink, looks.beams[r, c] = ink_of(tones[r, c], colours[r, c])
            looks.glyphs[r, c], looks.patterns[r, c] = glyph(tones[r, c], ink), pattern(ink)
    return looks


def _splits(colours: Array, glyphs: dict[Cell, Glyph]) -> Iterator[tuple[float, Array, Array]]:
    """How clear a gap in colour is, the cells on the blocks' side of it, and those that lie close to it."""
    numbered = [cell for cell, shape in glyphs.items() if _is_clearly_a_number(shape)]
    # The outline of a bulb can pass for a 0.
    nonzero = [cell for cell in numbered if glyphs[cell].digits.argmax()]
    clearest = sorted(nonzero, key=lambda cell: -glyphs[cell].digits.max())[:1]
    choices = [(numbered, 1), (nonzero, 0.9), (clearest, 0.5)]
    # Plain blocks may differ from numbered ones, or there may be no number.
    for rank, cell in enumerate(_palette(colours), 1):
        choices += [([*nonzero, cell], (0.3 if nonzero else 0.1) / rank), ([cell], 0.1 / rank)]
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


def _sighting(blocks: Array, near: Array, looks: _Looks) -> Sighting | None:
    """None if too many of the blocks show something that is no number."""
    symbols = np.where(blocks, BLOCK, WHITE)
    rivals = {cell: (0.0, WHITE if blocks[cell] else BLOCK) for cell in looks.glyphs if near[cell]}
    unclear = set()
    for cell, shape in looks.glyphs.items():
        if blocks[cell] and shape.digits.max() > LIKELY_DIGIT:
            best, second = np.argsort(-shape.digits)[:2]
            symbols[cell] = NUMBERS[best]
            rivals[cell] = shape.digits[best] - max(shape.digits[second], LIKELY_DIGIT), NUMBERS[second]
        elif blocks[cell] and shape.height > 0.25 and shape.contrast > 40:
            unclear.add(cell)
    if len(unclear) > max(2, 0.6 * blocks.sum()):
        return None
    unclear |= _place_bulbs(symbols, looks)
    close = {cell: symbol for cell, (margin, symbol) in rivals.items() if margin < CLOSE_CALL}
    ties = {cell for cell in close if rivals[cell][0] < TIE}
    misfits = _misfits(symbols, looks.colours)
    _place_marks(symbols, looks.glyphs, unclear)
    unclear |= _faint_marks((symbols == WHITE) & ~looks.beams, looks.traces)
    return Sighting(Puzzle(symbols.tolist()), close, ties, unclear, misfits)


def _place_marks(symbols: Array, glyphs: dict[Cell, Glyph], unclear: set[Cell]) -> None:
    """Any other clear shape on an open cell is the player's dot or cross."""
    drawn = {
        c: shape for c, shape in glyphs.items() if symbols[c] == WHITE and c not in unclear and shape.width
    }
    clearest = max((shape.contrast for shape in drawn.values()), default=0)
    for cell, shape in drawn.items():
        is_even = max(shape.width, shape.height) < 1.7 * min(shape.width, shape.height)
        if (
            is_even
            and shape.contrast > max(24, 0.2 * clearest)
            and (shape.is_cross or not _may_be_a_bulb(shape))
        ):
            symbols[cell] = NO_BULB


def _faint_marks(is_empty: Array, traces: tuple[Array, Array]) -> set[Cell]:
    """Cells with a ring or a spot that was too faint to read, yet stands out from the other empty ones."""
    cells: set[Cell] = set()
    for depths, least in zip(traces, (FAINT_RING, FAINT_SPOT), strict=True) if is_empty.any() else ():
        noise = max(float(np.median(depths[is_empty])), 0)
        cells.update((r, c) for r, c in np.argwhere(is_empty & (depths > least + 2 * noise)).tolist())
    return cells


def _misfits(symbols: Array, colours: Array) -> int:
    sorts = np.where(symbols == WHITE, _lit(symbols), np.nan)
    changes = (
        (np.diff(sorts, axis=way) == 0) & (np.linalg.norm(np.diff(colours, axis=way), axis=-1) > 35)
        for way in (0, 1)
    )
    return sum(int(change.sum()) for change in changes)


def _place_bulbs(symbols: Array, looks: _Looks) -> set[Cell]:
    """Bulbs are bulky shapes, shapes that shine, and shapes like those. Gives the cells in doubt."""
    drawn = {
        cell: shape for cell, shape in looks.glyphs.items() if symbols[cell] == WHITE and not shape.is_cross
    }
    bulky = [cell for cell, shape in drawn.items() if shape.bulk >= BULB_BULK]
    # Noise can be bulky too, but is far fainter than the true bulbs.
    if len(bulky) > 1:
        faintest = min(0.3 * float(np.percentile([drawn[cell].contrast for cell in bulky], 75)), 45)
        drawn |= {cell: Glyph() for cell in bulky if drawn[cell].contrast < faintest}
        bulky = [cell for cell in bulky if drawn[cell].contrast]
    may_be_noise = len(bulky) < 3 and all(drawn[cell].contrast < NOISE for cell in bulky)
    for cell in () if may_be_noise else bulky:
        symbols[cell] = BULB
    glowing = _glowing(symbols, looks.colours) | (looks.beams & (symbols == WHITE))
    _add_shining(symbols, drawn, glowing)
    _add_lookalikes(symbols, drawn, looks.patterns)
    unlit = ~_lit(symbols)
    unclear = {c for c, shape in drawn.items() if symbols[c] == WHITE and _may_be_a_bulb(shape)}
    unclear |= {c for c, shape in drawn.items() if symbols[c] == WHITE and _is_clearly_a_number(shape)}
    unclear |= _odd_bulbs([cell for cell in drawn if symbols[cell] == BULB], looks.patterns)
    if bulky:
        pale = min(0.45 * float(np.median([drawn[cell].contrast for cell in bulky])), NOISE)
        unclear |= {cell for cell in bulky if drawn[cell].contrast < pale}
    stray = {cell for cell in looks.glyphs if glowing[cell] and unlit[cell]}
    # One cell of another colour is the cursor.
    return unclear | (stray if len(stray) > 1 else set())


def _add_shining(symbols: Array, drawn: dict[Cell, Glyph], glowing: Array) -> None:
    """A shape is a bulb if it would light glowing cells alone, some of which no other bulb does."""
    unexplained = glowing & ~_lit(symbols)
    for cell in sorted(drawn, key=lambda cell: -drawn[cell].bulk) if unexplained.any() else ():
        if symbols[cell] == WHITE and _is_no_dot(drawn[cell]):
            others = (reach := _reach(symbols, [cell])).copy()
            others[cell] = False
            if (reach & unexplained).any() and glowing[others].sum() >= 0.8 * (
                symbols[others] == WHITE
            ).sum():
                symbols[cell] = BULB
                unexplained &= ~reach


def _add_lookalikes(symbols: Array, drawn: dict[Cell, Glyph], patterns: dict[Cell, Array]) -> None:
    if known := [patterns[cell] for cell in drawn if symbols[cell] == BULB]:
        model = np.sum(known, axis=0)
        for cell, shape in drawn.items():
            least = 0.6 if not shape.contrast else 0.8 if _is_no_dot(shape) else 0.95
            if patterns[cell] @ model > least * np.linalg.norm(model):
                symbols[cell] = BULB


def _odd_bulbs(bulbs: list[Cell], patterns: dict[Cell, Array]) -> set[Cell]:
    """A program draws all its bulbs alike, so one that differs may be a pointer or a smudge."""
    if len(bulbs) < 3:
        return set()
    shapes = np.array([patterns[cell] / (np.linalg.norm(patterns[cell]) + 1e-9) for cell in bulbs])
    nearest = np.sort(shapes @ shapes.T)[:, -2]
    return {
        cell for cell, likeness in zip(bulbs, nearest, strict=True) if likeness < 0.45 * np.median(nearest)
    }


def _may_be_a_bulb(shape: Glyph) -> bool:
    is_large = shape.bulk > DOT_BULK or (shape.height > 0.42 and shape.width > 0.3)
    return shape.bulk >= BULB_BULK or (is_large and shape.contrast > 35)


def _is_no_dot(shape: Glyph) -> bool:
    return _may_be_a_bulb(shape) or (shape.height > max(0.3, 1.2 * shape.width) and shape.contrast > 35)


def _glowing(symbols: Array, colours: Array) -> Array:
    """The open cells that are tinted otherwise than the unlit ones, which no shadow would do."""
    is_open = (symbols == WHITE) | (symbols == BULB)
    unlit = is_open & ~_lit(symbols)
    tints = 200 * colours[..., 1:] / np.maximum(colours[..., :1], 120)
    if not unlit.any():
        return np.asarray(unlit)
    # Light is warm, so the coolest of them is surely not lit.
    coolest = np.argsort(tints[unlit][:, 1])[-1 - unlit.sum() // 25]
    tinted = np.linalg.norm(tints - tints[unlit][coolest], axis=-1)
    brighter = colours[..., 0] - colours[unlit][coolest, 0]
    is_flat = (
        np.median(np.abs(np.diff(colours[..., 0]))[is_open[:, 1:] & is_open[:, :-1]].tolist() or [0]) < 0.5
    )
    return np.asarray(is_open & ((tinted > 12) | (is_flat & (tinted > 6) & (brighter > 25))))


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
