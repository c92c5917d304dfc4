"""Counting and sampling, for both kinds."""

import shutil
from collections import Counter
from math import comb, factorial, prod
from pathlib import Path
from random import Random

import pytest

from lampline import InputWarning, LimitError, NoSolutionError, lightup, meander
from lampline._kernel.count import lightup_sweep
from lampline.count import frontier
from lampline.genres import genre_of
from lampline.runtime.budget import Budget
from support.brute_force import all_solutions
from support.makers import loose_puzzle, planted_lightup, transposed
from support.strategies import SMALL_PUZZLES, for_small_puzzles

pytestmark = pytest.mark.kernel
STORED = Path(__file__).parent / "data"

UNNUMBERED = planted_lightup(24, 24, Random(100), numbered=0)
UNNUMBERED_COUNT = 2076117722266595662519356496541401613376
"""From release 1.0.0, whose sweep had other states and no shards."""


def swept(kind, puzzle, folder=None, jobs=None):
    """The frontier's count, where `count` might choose the dense path."""
    plan = genre_of(puzzle).frontier.plan(genre_of(puzzle).to_cells(puzzle), puzzle.width, Budget())
    return plan.count(frontier.Means(Budget(), folder, jobs, None)) if plan else 0


def interrupt_at(monkeypatch, last_step):
    def report(task, step, steps):
        if step >= last_step:
            raise KeyboardInterrupt

    monkeypatch.setattr(frontier, "STATES_BETWEEN_REPORTS", 1)
    monkeypatch.setattr(frontier.progress, "report", report)


@for_small_puzzles(300)
def test_counts_agree_with_brute_force(kind, data):
    puzzle = data.draw(SMALL_PUZZLES[kind])
    assert swept(kind, puzzle) == kind.count(puzzle) == len(all_solutions(puzzle))


@pytest.mark.long
def test_a_board_and_its_mirror_image_have_one_count(kind):
    for seed in range(6):
        puzzle = loose_puzzle(kind, 14, seed, clues=0.15)
        assert swept(kind, puzzle) == swept(kind, transposed(puzzle)) > 1000


def test_counting_agrees_with_listing(kind):
    puzzles = (loose_puzzle(kind, 10, seed, clues=0.6 if kind is lightup else 0.35) for seed in range(20))
    few = [(puzzle, count) for puzzle in puzzles if (count := swept(kind, puzzle)) < 5000]
    assert len(few) > 5
    for puzzle, count in few:
        assert len(set(kind.solutions(puzzle))) == count


def test_blank_boards_have_their_known_counts():
    assert lightup.count(lightup.Puzzle.blank(9, 9)) == factorial(9)
    assert swept(meander, meander.Puzzle.blank(10, 10)) == 249555807519163873078  # OEIS A200749
    assert swept(meander, meander.Puzzle.blank(8, 8, doubles=False)) == 4638576  # OEIS A003763


@pytest.mark.parametrize("threads", [1, 3])
def test_layers_in_shards_give_the_same_count_on_any_threads(threads, monkeypatch):
    monkeypatch.setattr(frontier, "thread_count", lambda jobs: jobs)
    assert swept(lightup, UNNUMBERED, jobs=threads) == UNNUMBERED_COUNT
    assert lightup.distribution(lightup.Puzzle.blank(16, 16), jobs=threads) == {16: factorial(16)}


def test_a_count_in_shards_resumes_from_its_checkpoint(tmp_path, monkeypatch):
    puzzle = meander.Puzzle.blank(12, 12)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt_at(patch, 70)
        swept(meander, puzzle, tmp_path)
    [saved] = tmp_path.iterdir()
    assert saved.stat().st_size > 24 << 14  # So many states are cut into shards.
    assert swept(meander, puzzle, tmp_path) == 109477494899001088619906813170744  # OEIS A200749


def test_a_frontier_of_several_words_is_counted():
    """Taken by rows, the order that is worst for it, a strip has all its columns on the frontier."""
    cells, budget = genre_of(strip := lightup.Puzzle.blank(70, 2)).to_cells(strip), Budget()
    sweep = lightup_sweep(cells, 70, range(140), budget)
    sweep.advance(10**9, budget)
    assert prod(int.from_bytes(factor, "little") for factor in sweep.factors()) == 70 * 69


def tally(solutions):
    numbers = (sum(value in ("*", 7, 8) for row in solution for value in row) for solution in solutions)
    return sorted(Counter(numbers).items())


@for_small_puzzles(200)
def test_distributions_agree_with_brute_force(kind, data):
    puzzle = data.draw(SMALL_PUZZLES[kind])
    assert list(kind.distribution(puzzle).items()) == tally(all_solutions(puzzle))


def test_a_blank_meander_without_doubles_is_the_first_term_of_the_distribution():
    found = meander.distribution(meander.Puzzle.blank(10, 10))
    assert (found[0], sum(found.values())) == (467260456608, 249555807519163873078)  # OEIS A003763, A200749


@pytest.mark.long
def test_a_distribution_in_shards_is_that_of_the_mirror_image():
    found = lightup.distribution(UNNUMBERED)
    assert found == lightup.distribution(transposed(UNNUMBERED), jobs=1)
    assert sum(found.values()) == UNNUMBERED_COUNT


def test_the_distributions_of_rooms_multiply():
    """Each room has one solution with one bulb, and one with two."""
    rooms = lightup.Puzzle(["..#" * 10, ".##" * 10, "###" * 10] * 10)
    assert lightup.distribution(rooms) == {100 + n: comb(100, n) for n in range(101)}


def test_a_board_of_many_rooms_has_a_count_of_any_size():
    rooms = lightup.Puzzle(["..#" * 100, "..#" * 100, "###" * 100] * 100)
    assert lightup.count(rooms) == 2**10_000


def test_a_large_meander_that_is_nearly_settled_is_counted():
    puzzle = loose_puzzle(meander, 120, clues=0.8)
    assert meander.count(puzzle) == meander.count(transposed(puzzle)) > 1


@pytest.mark.parametrize(
    ("limits", "cause"), [({"time_limit": 0.2}, "time"), ({"memory_limit": 1}, "memory")]
)
@pytest.mark.parametrize("verb", ["count", "distribution"])
def test_a_hopeless_count_ends_at_its_limit(kind, verb, limits, cause, clock):
    clock.tick = 0.02
    with pytest.raises(LimitError, match=f"{cause} limit"):
        getattr(kind, verb)(loose_puzzle(kind, 60, clues=0.05), **limits)


def test_a_count_resumes_from_its_checkpoint(kind, tmp_path, monkeypatch):
    puzzle = loose_puzzle(kind, 12, clues=0.2)
    for last_step in (5, 40):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            interrupt_at(patch, last_step)
            swept(kind, puzzle, tmp_path)
    steps = []
    monkeypatch.setattr(frontier, "STATES_BETWEEN_REPORTS", 1)
    monkeypatch.setattr(frontier.progress, "report", lambda task, step, total: steps.append(step))
    assert swept(kind, puzzle, tmp_path) == swept(kind, puzzle)
    assert steps[0] == 41


def test_a_damaged_checkpoint_is_not_believed(tmp_path, monkeypatch):
    puzzle = lightup.Puzzle.blank(6, 6)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt_at(patch, 20)
        lightup.count(puzzle, checkpoint=tmp_path)
    [path] = tmp_path.iterdir()
    content = bytearray(path.read_bytes())
    content[-40] ^= 1
    path.write_bytes(content)
    with pytest.warns(InputWarning, match="damaged"):
        assert lightup.count(puzzle, checkpoint=tmp_path) == 720


def test_checkpoints_of_format_version_1_resume(kind, tmp_path, monkeypatch):
    """The stored files are from step 20 of a blank 6x6."""
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    steps = []
    monkeypatch.setattr(frontier, "STATES_BETWEEN_REPORTS", 1)
    monkeypatch.setattr(frontier.progress, "report", lambda task, step, total: steps.append(step))
    assert swept(kind, kind.Puzzle.blank(6, 6), tmp_path) == {lightup: 720, meander: 71648}[kind]
    assert steps[0] == 21


@pytest.mark.parametrize(
    "puzzle",
    [lightup.Puzzle(["..#..", "..#..", "###.#", "....."]), meander.Puzzle.blank(5, 4)],
    ids=lambda p: p.kind,
)
def test_samples_are_uniform(puzzle):
    kind, every = lightup if puzzle.kind == "lightup" else meander, all_solutions(puzzle)
    seen = Counter(kind.sample(puzzle, count=300 * len(every), seed=1))
    assert seen.keys() == set(every)
    assert sum((times - 300) ** 2 / 300 for times in seen.values()) < 2 * len(every)


def test_samples_are_uniform_where_counts_pass_64_bits():
    """By symmetry, half of all solutions have their top row's bulb in the left half."""
    puzzle = lightup.Puzzle(["....", "....", "#..#", ".##."] * 20 + ["...."])
    assert lightup.count(puzzle) > 2**64
    samples = list(lightup.sample(puzzle, count=4000, seed=1))
    for row in (0, len(puzzle.grid) - 1):
        left, right = (
            sum("*" in sample[row][half] for sample in samples) for half in (slice(2), slice(2, 4))
        )
        assert abs(left - right) < 4 * (left + right) ** 0.5


@pytest.mark.parametrize("fast", [False, True])
def test_a_seed_gives_the_same_samples(kind, fast):
    puzzle = loose_puzzle(kind, 10, clues=0.1)
    samples = list(kind.sample(puzzle, count=6, seed=7, fast=fast))
    assert len(set(samples)) == 6
    assert all(kind.check(puzzle, sample) for sample in samples)
    assert list(kind.sample(puzzle, count=3, seed=7, fast=fast)) == samples[:3]
    assert list(kind.sample(puzzle, count=3, seed=8, fast=fast)) != samples[:3]


@pytest.mark.parametrize("fast", [False, True])
def test_sampling_needs_a_solution(fast):
    with pytest.raises(NoSolutionError):
        next(meander.sample(meander.Puzzle.blank(3, 3), fast=fast))
