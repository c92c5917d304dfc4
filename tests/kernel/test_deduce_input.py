"""Whatever the deducer and the generators are given, they answer or raise."""

from contextlib import suppress
from random import Random

import pytest

from lampline._kernel.deduce import Deducer
from lampline._kernel.generate import (
    has_hooked_cross,
    make_lightup,
    make_meander,
    number_lightup,
    strip_lightup,
)
from lampline.runtime.budget import Budget

pytestmark = pytest.mark.kernel
LIGHTUP = [3] * 30 + [1, 2, 4, 4, 4, 8, 16, 16, 16, 32, 32, 64, 128]
MEANDER = [255] * 70 + [0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 63, 192]


def any_board(rng, symbols):
    width = rng.randint(-1, 6)
    size = max(0, width * rng.randint(0, 6) + (rng.random() < 0.03))
    return bytes(rng.choices(symbols if rng.random() < 0.95 else range(256), k=size)), width


def test_a_solve_path_from_any_position_with_any_oracle():
    rng, endings = Random(0), set()
    for _ in range(3000):
        is_meander = rng.random() < 0.5
        cells, width = any_board(rng, MEANDER if is_meander else LIGHTUP)
        with suppress(ValueError, IndexError):
            if is_meander:
                deducer = Deducer.for_meander(cells, width, rng.random() < 0.5, Budget())
            else:
                deducer = Deducer.for_lightup(cells, width, Budget())
            for _ in range(rng.randint(0, 2)):
                deducer.give(rng.randint(-1, 2 * len(cells)))
            witness = rng.randbytes(len(cells) + (rng.random() < 0.03))
            with suppress(ValueError):
                endings.add(deducer.teach(witness, b"\xff" * len(cells), rng.random() < 0.2))
            assert len(deducer.cells()) == len(cells)
            assert sum(count for *_, count in deducer.tally()) <= deducer.moves()
            for move in range(deducer.moves() + 1):
                deducer.step(move)
    assert endings == {"solved", "paused", "nothing-forced"}


def test_any_order():
    rng, made = Random(0), 0
    for _ in range(1500):
        width, height, level = rng.randint(-1, 6), rng.randint(-1, 6), rng.randint(-1, 5)
        symmetry = rng.choice([0, 1, 2, 7, 9, rng.randint(-1, 16)])
        look = rng.randint(-2, 12), symmetry, rng.choice([0, 0, 1, 2, 3])
        digits = rng.choice([31, 31, rng.randint(0, 40)])
        with suppress(ValueError):
            made += bool(make_lightup(width, height, *look, digits, level, 1, 20_000, Budget())[0])
        with suppress(ValueError):
            board = any_board(rng, LIGHTUP)
            has_hooked_cross(*board)
            number_lightup(*board, digits, rng.randint(0, 1), level, 1, 20_000, Budget())
        with suppress(ValueError):
            tiles, width = any_board(rng, [1, 2, 4, 8, 16, 32, 64, 128])
            start = rng.choice([tiles, tiles, any_board(rng, [1, 255])[0]])
            make_meander(tiles, start, width, rng.random() < 0.5, level, 1, Budget())
        with suppress(ValueError):
            cells, width = any_board(rng, LIGHTUP)
            kept = bytes(rng.choice([*[min(cell, 4)] * 40, *LIGHTUP]) for cell in cells)
            strip_lightup(cells, kept, width, level, 1, Budget())
    assert made > 20
