from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import gcd, prod
from random import Random

import pytest

from lampline import meander
from lampline._kernel import dense as kernel
from lampline.meander.cells import ANY_SINGLE, ANY_TILE
from lampline.meander.dense import counting as dense_counting
from lampline.meander.dense.counting import dense_count, dense_work, moduli_beyond
from lampline.meander.dense.plan import loop_plan, to_board
from lampline.model.errors import BadInputError, LimitError
from lampline.runtime import progress
from lampline.runtime.budget import Budget
from support.tile_sets import counted, listed, published, random_cell

pytestmark = pytest.mark.kernel
LANES = [lanes for lanes in (1, 4, 8, 16) if lanes <= kernel.widest_lanes()]
ELEVEN = {width: count for width, _, count in published("A200749", widest=11)}[11]


def blank(width, height, tiles=ANY_TILE):
    return bytes([tiles]) * (width * height)


def bound_of(cells, width):
    plan = loop_plan(to_board(cells, width))
    number, shift = kernel.filling_bound(plan.slots, plan.gates, plan.endings, Budget())
    return number << shift


@pytest.mark.parametrize(
    ("sequences", "tiles"), [(("A200749", "A201145"), ANY_TILE), (("A003763",), ANY_SINGLE)]
)
def test_published_counts(sequences, tiles):
    for width, height, count in published(*sequences, widest=14):
        cells = blank(width, height, tiles)
        assert dense_count(cells, width, Budget()) == count <= bound_of(cells, width)


def test_small_boards_agree_with_brute_force():
    rng, solvable = Random(1), 0
    for _ in range(1500):
        width, height, holes, clues = rng.randint(1, 5), rng.randint(1, 5), rng.random() / 5, rng.random() / 3
        cells = bytes(random_cell(rng, holes, clues) for _ in range(width * height))
        count = len(listed(cells, width))
        assert dense_count(cells, width, Budget()) == count, (list(cells), width)
        solvable += count > 0
    assert solvable > 200


@pytest.mark.parametrize("lanes", LANES)
def test_clued_boards_agree_with_a_plain_sweep(lanes, monkeypatch):
    monkeypatch.setattr(kernel, "widest_lanes", lambda: lanes)
    rng, solvable = Random(lanes), 0
    while solvable < 8:
        width, height, unknown = (
            rng.randint(6, 8),
            rng.randint(7, 9),
            rng.choice([ANY_TILE, ANY_TILE, ANY_SINGLE]),
        )
        monkeypatch.setattr(dense_counting, "WINDOWS", [rng.randint(2, 8)])
        cells = bytes(random_cell(rng, 0.05, 0.15, unknown) for _ in range(width * height))
        count = counted(cells, width)
        assert dense_count(cells, width, Budget()) == count <= bound_of(cells, width), (list(cells), width)
        solvable += count > 0


@pytest.mark.parametrize("lanes", LANES)
@pytest.mark.parametrize("threads", [1, 3])
def test_lanes_and_threads_do_not_change_a_count(lanes, threads, monkeypatch):
    monkeypatch.setattr(kernel, "widest_lanes", lambda: lanes)
    monkeypatch.setattr("lampline.meander.dense.counting.thread_count", lambda jobs: jobs)
    monkeypatch.setattr(dense_counting, "WINDOWS", [3])
    assert dense_count(blank(11, 11), 11, Budget(), jobs=threads) == ELEVEN


def test_refuses_no_threads():
    with pytest.raises(BadInputError, match="jobs"):
        meander.count(meander.Puzzle.blank(4, 4), jobs=0)


def test_an_executor_takes_the_moduli():
    with ThreadPoolExecutor(2) as pool:
        assert dense_count(blank(11, 11), 11, Budget(), executor=pool) == ELEVEN


def test_a_long_board_needs_many_moduli_either_way_round():
    count = counted(blank(4, 300), 4)
    assert count.bit_length() > 600
    assert dense_count(blank(4, 300), 4, Budget()) == dense_count(blank(300, 4), 300, Budget()) == count


def test_holes_take_no_slots():
    slanted = bytes(ANY_TILE if 0 <= c - r < 6 else 0 for r in range(40) for c in range(45))
    assert loop_plan(to_board(slanted, 45)).slots <= 8
    assert dense_count(slanted, 45, Budget()) == counted(slanted, 45)


def test_moduli_are_coprime_and_just_enough():
    for bound in (1, 2**31 - 1, 2**31, 10**500):
        moduli = list(moduli_beyond(bound))
        assert prod(moduli[:-1]) <= bound < prod(moduli)
        assert max(moduli) <= 2**31 and all(gcd(a, b) == 1 for a, b in combinations(moduli, 2))


def test_work_grows_with_the_narrow_side():
    assert dense_work(blank(10, 40), 10) < dense_work(blank(16, 16), 16) < dense_work(blank(20, 20), 20)
    assert dense_work(blank(40, 40), 40) is None and dense_work(blank(2000, 2000), 2000) is None


def test_refuses_what_cannot_fit_and_names_the_need():
    with pytest.raises(LimitError, match=r"needs \d+\.?\d*M of memory, and the memory limit of \S+ leaves"):
        dense_count(blank(20, 20), 20, Budget(memory_limit=200 << 20))
    with pytest.raises(LimitError, match="too large"):
        dense_count(blank(40, 40), 40, Budget())


def test_stops_at_the_time_limit(clock):
    clock.tick = 0.03
    with pytest.raises(LimitError, match="time limit"):
        dense_count(blank(17, 40), 17, Budget(time_limit=0.3))


def test_reports_its_need_and_steady_progress(monkeypatch):
    monkeypatch.setattr("lampline.meander.dense.counting.PETTY_BYTES", 0)
    reports = []
    monkeypatch.setattr(progress, "report", lambda *report: reports.append(report))
    dense_count(blank(11, 11), 11, Budget())
    assert "of memory" in reports[0][0]
    shares = [done / total for _, done, total in reports[1:]]
    assert shares == sorted(shares) and shares[-1] == 1 and len(shares) > 20


@pytest.mark.parametrize(
    "gates",
    [
        [],
        [(0, 0, 0, 255)],
        [(0, 4, 0, 255)],
        [(-1, 1, 0, 255)],
        [(0, 1, 1, 255)],
        [(0, 1, 16, 255)],
        [(0, 1, 0, 255), (0, 1, 4, 255)],
    ],
)
def test_the_kernel_refuses_bad_gates(gates):
    with pytest.raises(ValueError):
        sweep = kernel.Sweep(4, [gates], dense_counting.zeroed_pages(kernel.table_bytes(4)), 1, 4)
        sweep.start(7, 0)
        sweep.advance(None)


def test_the_kernel_refuses_other_misuse():
    table = dense_counting.zeroed_pages(kernel.table_bytes(4))
    sweep = kernel.Sweep(4, [[(0, 1, 0, 255)]], table, 1, 4)
    for misuse in (
        lambda: kernel.Sweep(5, [], table, 1, 4),
        lambda: kernel.Sweep(-3, [], table, 1, 4),
        lambda: kernel.Sweep(4, [], table, 1, 5),
        lambda: kernel.filling_bound(4, [], [16], Budget()),
        lambda: sweep.advance(None),
        lambda: sweep.folded([3]),
        lambda: sweep.start(7, 2),
        lambda: sweep.start(2**31 + 1, 0),
        lambda: (sweep.start(7, 1), sweep.advance(None)),
        lambda: sweep.folded([1]),
    ):
        with pytest.raises(ValueError):
            misuse()
