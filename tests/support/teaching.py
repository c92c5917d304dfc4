"""Replays explanations."""

from lampline import lightup
from lampline.meander.tiles import OPPOSITE, SIDES, STEPS

EITHER_WAY = lightup.Puzzle([".#.", "...", "11.", "...", ".2.", "#.."])
"""Few random boards need this technique."""

SIDE_BY_STEP = {step: side for side, step in STEPS.items()}


def facts(step):
    """What a step settles: a cell with its symbol, or a pair of cells with whether they are joined."""
    return {(row, column): value for row, column, value in step.sets} | {
        (a, b): on for a, b, on in step.links
    }


def is_true_of(solution, place, value):
    first, second = place
    if isinstance(first, int):
        return solution[first][second] == ("." if value == "+" else value)
    side = SIDE_BY_STEP[second[0] - first[0], second[1] - first[1]]
    assert bool(SIDES[solution[first[0]][first[1]]] & side) == bool(
        SIDES[solution[second[0]][second[1]]] & OPPOSITE[side]
    )
    return bool(SIDES[solution[first[0]][first[1]]] & side) == value


def with_chains(steps):
    for step in steps:
        yield step
        yield from with_chains(step.chain)
