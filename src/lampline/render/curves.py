"""Joins arcs end to end into as few traces as there can be, so that a loop is one stroke of a pen."""

from collections.abc import Iterable
from itertools import product

from lampline.render.ink import Segment, Trace
from lampline.render.shapes import CENTRE, Arc, Side

SIDES: tuple[Side, ...] = (CENTRE, (-1, 0), (0, 1), (1, 0), (0, -1))

End = tuple[int, int, Side]
"""One end of an arc: its row, its column and a side."""


def traces(arcs: Iterable[Arc], cell: float = 1, left: float = 0, top: float = 0) -> list[Trace]:
    """`cell` is the side of a cell, and the board's corner is at `left`, `top`."""
    waiting = _both_ways(arcs)
    half = cell / 2
    segments = {(start, end): _segment(start, end, half) for start, end in product(SIDES, SIDES)}
    loose_ends = [(r, c, side) for r, c, side in waiting if _beyond(r, c, side) not in waiting]
    found = []
    for row, column, side in [*loose_ends, *waiting]:
        if (row, column, side) in waiting:
            moves, closed = _follow(waiting, (row, column, side))
            x, y = left + (2 * column + 1 + side[1]) * half, top + (2 * row + 1 + side[0]) * half
            found.append(Trace(x, y, [segments[move] for move in moves], closed))
    return found


def _both_ways(arcs: Iterable[Arc]) -> dict[End, Side]:
    """For each end of an arc, the side on which its other end lies."""
    others: dict[End, Side] = {}
    for row, column, start, end in arcs:
        if start != CENTRE:
            others[row, column, start] = end
        if end != CENTRE:
            others[row, column, end] = start
    return others


def _beyond(row: int, column: int, side: Side) -> End:
    return row + side[0], column + side[1], (-side[0], -side[1])


def _follow(waiting: dict[End, Side], first: End) -> tuple[list[tuple[Side, Side]], bool]:
    """Take arcs out of `waiting` for as long as they join. Also say whether they come back to the first."""
    moves, here = [], first
    while (leaving := waiting.pop(here, None)) is not None:
        row, column, entering = here
        waiting.pop((row, column, leaving), None)
        moves.append((entering, leaving))
        here = _beyond(row, column, leaving)
    return moves, here == first


def _segment(start: Side, end: Side, half: float) -> Segment:
    # The cross product of the two sides is 1 for a clockwise turn, -1 for the other way, and else 0.
    turn = start[0] * end[1] - start[1] * end[0]
    return (end[1] - start[1]) * half, (end[0] - start[0]) * half, turn
