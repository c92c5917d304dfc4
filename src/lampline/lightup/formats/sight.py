"""What each group of look-alike cells may mean in Light Up, and at what cost.

A cost is a rough negative log-likelihood: 0 for what is expected, and about 5 for a surprise. No colour or
numeral is taken for granted, so the looks only put the meanings in order for the solver to try.
"""

from collections.abc import Iterator
from itertools import product
from math import log

import numpy as np

from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE
from lampline.vision.groups import Grounds, Group
from lampline.vision.lattice import Array

Costs = dict[str, float]

STRANGE = 5.0  # The cost of a shape that looks nothing like what it means.
CLOSE_CALL = 2.0  # A meaning that costs less than this beyond the best is a doubt.


def splits(groups: list[Group], grounds: Grounds) -> Iterator[tuple[float, list[Costs]]]:
    """Each way to part the grounds into walls and floor: its least cost, and each group's further costs."""
    # Where no shape is plainly a digit, a slight likeness to one is chance.
    has_digits = any(group.glyph and group.glyph.digits.max() > 0.86 for group in groups)
    sides = [_on_floor(group) for group in groups], [_on_wall(group, has_digits) for group in groups]
    bulbs = np.any([group.cells & (likeliest(_marks(group)) == BULB) for group in groups], axis=0)
    for choice in product((False, True), repeat=len(grounds.gaps)):
        walls = np.array(choice)
        if (blocks := walls[grounds.of_cells]).mean() < 0.75:
            meanings = [sides[choice[group.ground]][index] for index, group in enumerate(groups)]
            least = [min(costs.values()) for costs in meanings]
            cost = sum(least) + _colour_cost(groups, grounds, walls, _lit(blocks, bulbs))
            cost += 25 * max(0, blocks.mean() - 0.35)
            further = [{key: one[key] - low for key in one} for one, low in zip(meanings, least, strict=True)]
            yield cost, further


def _colour_cost(groups: list[Group], grounds: Grounds, walls: Array, lit: Array) -> float:
    """Each ground pays for its distance from the nearest commoner one of its sort: wall, lit or unlit."""
    is_lit = np.bincount(grounds.of_cells.ravel(), lit.ravel() - 0.9) > 0
    sorts, plain = np.where(walls, 2, is_lit), {group.ground for group in groups if not group.glyph}
    # Walls are most often the darkest cells. Their colours vary more, as do those that always bear a shape.
    cost = 0.0 if walls[grounds.darkest] else 2.0
    for ground, sort in enumerate(sorts):
        if (peers := sorts[:ground] == sort).any():
            weight = (3 if walls[ground] else 4) * (1 if ground in plain else 0.5)
            cost += weight * log(1 + grounds.gaps[ground, :ground][peers].min() / 25)
    return cost


def _on_wall(group: Group, has_digits: bool = True) -> Costs:
    """A shape may be a digit, so many bars or pips, or a numeral that only the solver can name."""
    if not (glyph := group.glyph):
        return {BLOCK: 0}
    if glyph.bulk > 0.7:  # So large a shape is the block itself.
        return {BLOCK: CLOSE_CALL}
    as_digit = max(28 * (0.88 - (best := glyph.digits.max())), -1 if has_digits else STRANGE - 1.5)
    costs = np.minimum(as_digit + 50 * (best - glyph.digits), max(STRANGE, 2 * (STRANGE - as_digit)))
    if 0 < glyph.strokes < len(costs):
        costs[glyph.strokes] = min(costs[glyph.strokes], 1.5, as_digit + (9 if glyph.strokes == 1 else 0))
    return {BLOCK: _marks(group)[WHITE], **dict(zip(NUMBERS, costs.tolist(), strict=True))}


def _on_floor(group: Group) -> Costs:
    """Bulbs and marks count as white here. A clue may be drawn as a shape on the floor's own colour."""
    costs = _on_wall(group) if group.clarity > 4 else {}
    costs = {name: cost + 3.5 for name, cost in costs.items() if name in NUMBERS and cost < 2}
    if group.glyph and group.glyph.size > 0.6:
        costs[BLOCK] = STRANGE if group.glyph.size < 0.88 else CLOSE_CALL
    return {WHITE: min(_marks(group).values()), **costs}


def _marks(group: Group) -> Costs:
    """What a player may have put on a white cell. A bulb may be no more than the colour of its cell."""
    if not (glyph := group.glyph):
        return {WHITE: 0, BULB: 7}
    # A dot is up to about 0.3 across, and a bulb from about 0.4.
    largeness = float(np.clip((glyph.size - 0.35) * 40, -STRANGE, STRANGE))
    is_even = max(glyph.width, glyph.height) < 1.6 * min(glyph.width, glyph.height)
    is_dot = is_even and glyph.is_central and glyph.bulk > 0.6 * min(glyph.size, 0.4) - 0.03
    # A faint shape may be noise, and one that fills its cell a texture.
    return {
        WHITE: min(max(1, 4 * log(group.clarity)), STRANGE + 2.5 * (min(glyph.width, glyph.height) < 0.75)),
        BULB: (1 if glyph.bulk > 0.28 else 4.5) + max(0, -largeness) + 3 * glyph.is_cross,
        NO_BULB: 1 if glyph.is_cross else (1 if is_dot else STRANGE) + max(0, largeness),
    }


def repeat_cost(group: Group, name: str, twins: list[Group]) -> float:
    """Unlike numerals are seldom the same number, as this would be if its `twins` have that name already."""
    if name not in NUMBERS or not twins or not group.glyph or group.glyph.digits[int(name)] > 0.75:
        return 0
    return float(np.clip(15 * (0.9 - max(_likeness(group, twin) for twin in twins)), 0, 3))


def marked(groups: list[Group], grounds: Grounds, board: Array, answer: Array | None) -> tuple[Array, Array]:
    """Add the player's bulbs and marks to a board. Also give a mask of the cells in doubt."""
    blocks, position, doubtful = board != WHITE, board.copy(), np.zeros(board.shape, bool)
    floor = [(group, _marks(group)) for group in groups if not blocks[group.cells].any()]
    has_bulbs = any(likeliest(costs) == BULB for _, costs in floor)
    for group, costs in floor:
        is_cross = bool(group.glyph and group.glyph.is_cross)
        # A player may be wrong, so the answer is only a witness. Beside bulbs, a clear mark is one.
        if answer is not None and not (has_bulbs and (is_cross or costs.get(NO_BULB) == 1)):
            hits = answer[group.cells]
            costs[BULB] -= np.clip(2 * hits.sum() - 1.5 * (~hits).sum(), -3, 12 if hits.all() else 3)
            costs[NO_BULB] = costs.get(NO_BULB, np.inf) + min(1.5 * hits.sum(), 2.5) * hits.all()
        best, second = sorted(costs.values())[:2]
        position[group.cells] = name = likeliest(costs)
        is_odd = best > STRANGE - 0.5 or (is_cross and name == BULB)
        doubtful[group.cells] = second - best < CLOSE_CALL or is_odd
    # A faint, rare shape may be a ripple or where beams meet, and a wrong bulb unlike the rest a pointer.
    bulbs = [group for group in groups if (position[group.cells] == BULB).all()]
    usual = max(bulbs, key=lambda group: group.cells.sum(), default=None)
    clearest = max(group.clarity for group in groups)
    for group in groups:
        if group.glyph and group.cells.sum() <= 2 and (name := position[group.cells][0]) not in WHITE + BLOCK:
            doubtful[group.cells] |= group.clarity < (0.4 if name == NO_BULB else 0.22) * clearest
        if group.glyph and group.clarity > 1.8 and group.glyph.size < 0.6:  # It may be a dim numeral.
            doubtful |= group.cells & (position == BLOCK)
        if usual and _likeness(group, usual) < 0.85:
            doubtful |= group.cells & (position == BULB) & (True if answer is None else ~answer)
    lit = _lit(blocks, position == BULB)
    strays = _strays(grounds, ~blocks & ~lit, 10) | _strays(grounds, lit & (position != BULB), 100)
    return position, doubtful | strays


def _likeness(one: Group, other: Group) -> float:
    return np.corrcoef(one.glyph.pattern, other.glyph.pattern)[0, 1] if one.glyph and other.glyph else 1


def _strays(grounds: Grounds, floor: Array, gap: float) -> Array:
    """The cells that differ from the rest in colour, as if a bulb or a block were missed. One is a cursor."""
    stray, is_odd = np.zeros_like(floor), np.indices(floor.shape).sum(0) % 2 == 1
    for cells in floor & is_odd, floor & ~is_odd:  # A floor may be chequered.
        usual = np.bincount(grounds.of_cells[cells], minlength=1).argmax()
        stray |= cells & (grounds.gaps[usual, grounds.of_cells] > gap + grounds.shading)
    return np.asarray(stray & (stray.sum() > 1))


def _lit(blocks: Array, bulbs: Array) -> Array:
    """A mask of the cells that these bulbs light."""
    lit, (rows, columns) = np.zeros_like(blocks), np.indices(blocks.shape)
    for lanes in blocks.cumsum(1) * len(blocks) + rows, blocks.cumsum(0) * blocks.shape[1] + columns:
        lit |= np.isin(lanes, lanes[bulbs & ~blocks])
    return np.asarray(lit & ~blocks)


def likeliest(costs: Costs) -> str:
    return min(costs, key=costs.__getitem__)
