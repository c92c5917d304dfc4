from collections import Counter
from random import Random

import pytest

from lampline import meander
from lampline.meander.dense import plan as dense_plan
from lampline.meander.dense.counting import count_plan, dense_count
from lampline.meander.dense.plan import to_board
from lampline.meander.dense.symmetric import TERMS, count_up_to_symmetry
from lampline.model.errors import LimitError
from lampline.runtime.budget import Budget
from support.tile_sets import listed, published, random_cell, tiles_in

FLIP = {-1: -1, 1: 1, 2: 2, 3: 4, 4: 3, 5: 6, 6: 5, 7: 8, 8: 7}
SWAP = {-1: -1, 1: 2, 2: 1, 3: 3, 4: 6, 5: 5, 6: 4, 7: 7, 8: 8}
MOVES = ["f", "sfs", "s", "fsf", "sf", "fs", "sfsf"]
"""Flips and swaps that make each symmetry, in the order of `TERMS`."""


def moved(grid, move, image=lambda table, tile: table[tile]):
    for step in move:
        rows = [row[::-1] for row in grid] if step == "f" else zip(*grid, strict=True)
        grid = tuple(tuple(image(FLIP if step == "f" else SWAP, cell) for cell in row) for row in rows)
    return grid


def moved_board(board, move):
    return moved(board, move, lambda table, bits: bits and sum(1 << table[t] - 1 for t in tiles_in(bits)))


def symmetric_board(rng):
    """Each cell allows what all its images under one or two random moves allow."""
    moves, width = rng.sample(MOVES, rng.randint(1, 2)), rng.randint(2, 7)
    height = width if any(move.count("s") % 2 for move in moves) else rng.randint(2, 7)
    crowded = max(width * height - 25, 2) / 200
    board = [[random_cell(rng, crowded, crowded) for _ in range(width)] for _ in range(height)]
    for move in moves * 4:
        pairs = zip(board, moved_board(board, move), strict=True)
        board = tuple(tuple(a & b for a, b in zip(*rows, strict=True)) for rows in pairs)
    return board


def test_published_counts():
    for width, height, classes in published("A200000", "A200893", widest=13):
        cells = b"\xff" * (width * height)
        assert count_up_to_symmetry(cells, width, dense_count(cells, width, Budget()), Budget()) == classes


def test_each_symmetry_keeps_as_many_meanders_as_brute_force_finds():
    rng, seen, tried = Random(2), Counter(), set()
    slit = tuple((255, 255, 255, 255 * (row in (0, 4)), 255, 255, 255) for row in range(5))
    for board in [slit, moved_board(slit, "s"), *(symmetric_board(rng) for _ in range(1200))]:
        cells, width = bytes(sum(board, ())), len(board[0])
        if not 0 < (total := dense_count(cells, width, Budget())) < 330 or board in tried:
            continue
        tried.add(board)
        solutions, own = listed(cells, width), [m for m in MOVES if moved_board(board, m) == board]
        for move, symmetry in zip(MOVES, TERMS, strict=True):
            assert symmetry.keeps(board) == (move in own)
            if move in own:
                plans = symmetry.plans(dense_plan.moved(board, symmetry.view))
                kept = sum(count_plan(plan, "", Budget()) for plan in plans)
                assert kept == sum(moved(grid, move) == grid for grid in solutions), (board, move)
                seen[move, width % 2, len(board) % 2] += kept > 0
        classes = {min(moved(grid, move) for move in ["", *own]) for grid in solutions}
        assert count_up_to_symmetry(cells, width, total, Budget()) == len(classes)
    assert len(seen) == 20 and all(seen.values()), seen


@pytest.mark.parametrize("listing", [False, True])
def test_listing_and_sweeping_agree(listing, monkeypatch):
    monkeypatch.setattr("lampline.meander.dense.symmetric._listing_is_quicker", lambda *_: listing)
    assert count_up_to_symmetry(b"\xff" * 25, 5, 320, Budget()) == 42


def test_a_wide_board_with_few_solutions():
    """Two mirrored loops with a slit between them, and unknown tiles where they can be joined."""
    left = meander.solve(meander.Puzzle.blank(30, 60), uniqueness=False).solution
    grid = [[*row, -1, *mirror] for row, mirror in zip(left, moved(left, "f"), strict=True)]
    for row in (0, 1):
        grid[row][27:34] = [0] * 7
    for row in (2, 3):
        grid[row][27:30] = grid[row][31:34] = [0] * 3
    puzzle = meander.Puzzle(grid)
    solutions = list(meander.solutions(puzzle))
    classes = {min(solution, moved(solution, "f")) for solution in solutions}
    assert 1 < meander.count(puzzle, up_to_symmetry=True) == len(classes) < len(solutions)


def test_a_board_without_symmetry_keeps_its_total():
    cells = b"\xff\x00" + b"\xff" * 1598
    assert not any(symmetry.keeps(to_board(cells, 40)) for symmetry in TERMS)
    assert count_up_to_symmetry(cells, 40, 12345, Budget()) == 12345


def test_a_board_too_wide_is_refused():
    with pytest.raises(LimitError, match="too wide"):
        count_up_to_symmetry(b"\xff" * 1600, 40, 10**400, Budget())
