"""Solves each of the 2^25 unnumbered 5x5 boards and checks its answer. It takes some minutes."""

from itertools import product
from time import process_time

from measure import show

from lampline import lightup

SIDE = 5
FULL = 2**SIDE - 1


def run(options):
    start, boards = process_time(), 0
    for blocks in product(range(FULL + 1), repeat=SIDE):
        assert is_solution(blocks, lightup.solve_masks(blocks)), blocks
        boards += 1
    show(f"{boards:,} boards solved and checked", f"{process_time() - start:7.0f} s")


def along_row(blocks, bulbs):
    """The cells of a row that its bulbs shine on."""
    leftward = rightward = 0
    for _ in range(SIDE):
        leftward = (leftward | bulbs) << 1 & ~blocks & FULL
        rightward = (rightward | bulbs) >> 1 & ~blocks
    return leftward | rightward


ALONG_ROW = [[along_row(blocks, bulbs) for bulbs in range(FULL + 1)] for blocks in range(FULL + 1)]


def is_solution(blocks, bulbs):
    shone = [ALONG_ROW[walls][lamps] for walls, lamps in zip(blocks, bulbs, strict=True)]
    for rows in (range(SIDE), reversed(range(SIDE))):
        beams = 0
        for row in rows:
            beams &= ~blocks[row]
            shone[row] |= beams
            beams |= bulbs[row]
    return all(
        lamps == FULL ^ (walls | light) for walls, lamps, light in zip(blocks, bulbs, shone, strict=True)
    )
