"""Replays explanations, and reads the pictures of meander positions that the docs use."""

from lampline import lightup, meander
from lampline.meander.tiles import HOLE, OPPOSITE, SIDES, STEPS, UNKNOWN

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


def meander_position(picture, doubles):
    """A puzzle and its links, from cells that stand four columns and two rows apart."""
    lines = picture.split("\n")
    lines = [line.ljust(max(map(len, lines))) for line in lines]
    grid = [
        [{"o": UNKNOWN, "#": HOLE}.get(s) if s in "o#" else int(s) for s in line[::4]] for line in lines[::2]
    ]
    across = [((r, c), (r, c + 1), s) for r, line in enumerate(lines[::2]) for c, s in enumerate(line[2::4])]
    down = [((r, c), (r + 1, c), s) for r, line in enumerate(lines[1::2]) for c, s in enumerate(line[::4])]
    return meander.Puzzle(grid, doubles=doubles), [(a, b, s != "x") for a, b, s in across + down if s != " "]
