"""Whatever bytes the kernel is given, it answers or raises. The sanitizer build runs these too."""

from contextlib import suppress
from random import Random

import pytest

from lampline._kernel import count as counting, oracle, search as solving
from lampline.runtime.budget import Budget

pytestmark = pytest.mark.kernel
ALPHABETS = [
    range(256),
    [3] * 12 + [1, 2, 4, 8, 16, 32, 64, 128],
    [255] * 30 + [0, 63, 64, 128, 192, 65, 191],
]


@pytest.mark.parametrize("name", ["lightup", "meander"])
def test_engines_agree_on_any_sets_of_symbols(name):
    rng, budget, answered = Random(0), Budget(), 0
    search, list_few = getattr(solving, f"{name}_search"), getattr(solving, f"{name}_list")
    for _ in range(5000):
        width = rng.randint(-1, 5)
        cells = bytes(
            rng.choices(rng.choice(ALPHABETS), k=max(0, width * rng.randint(0, 4) + (rng.random() < 0.05)))
        )
        with suppress(ValueError):
            listed, is_all = list_few(cells, width, 10**6, 10**9, budget)
            found, rest = search(cells, width, True, rng.randrange(3), budget)
            assert (is_all, rest, len(set(found))) == (True, None, min(2, len(listed)))
            assert set(found) <= set(listed)
            sampled = getattr(counting, f"{name}_sweep")(cells, width, None, budget).sample([1, 2], budget)
            assert len(sampled) == 2 * bool(listed)
            assert set(sampled) <= set(listed)
            answered += bool(listed)
    assert answered > 100


@pytest.mark.parametrize("most", [False, True])
@pytest.mark.parametrize(
    ("begin", "name", "alphabet", "counted"),
    [
        (oracle.lightup_optimizer, "lightup", ALPHABETS[1], [2]),
        (oracle.meander_optimizer, "meander", ALPHABETS[2], [64, 128]),
        (oracle.other_meander_optimizer, "meander", ALPHABETS[2], [64, 128]),
    ],
    ids=["lightup", "meander", "meander's other colour"],
)
def test_an_optimum_is_found_from_a_solution_and_anything_else_is_refused(
    begin, name, alphabet, counted, most
):
    rng, budget, answered = Random(0), Budget(), 0

    def score(solution):
        return sum(map(solution.count, counted)) * (1 if most else -1)

    for _ in range(1500):
        cells = bytes(rng.choices(alphabet, k=16))
        with suppress(ValueError):
            begin(cells, rng.randint(-1, 5), rng.randbytes(16), most, budget).advance(1000, budget)
        if listed := getattr(solving, f"{name}_list")(cells, 4, 10**6, 10**9, budget)[0]:
            search = begin(cells, 4, start := rng.choice(listed), most, budget)
            for _ in range(12):
                search.advance(rng.choice((0, 50, 5000)), budget)
            assert search.solution() in listed
            assert score(start) + search.most_gain() == score(search.solution()) == max(map(score, listed))
            answered += 1
    assert answered > 20


def test_links_that_do_not_fit_are_refused():
    rng = Random(0)
    for _ in range(300):
        with pytest.raises(ValueError, match="links"):
            solving.meander_judge(
                b"\xff" * 16, 4, bytes(rng.choices([0, 1, 2], k=rng.choice([31, 32]))), Budget()
            )


@pytest.mark.parametrize("begin", [counting.lightup_sweep, counting.meander_sweep])
def test_a_sweep_survives_a_forged_order_or_layer(begin):
    rng, cells = Random(0), b"\x03" * 25 if begin is counting.lightup_sweep else b"\xff" * 25
    with pytest.raises(ValueError, match="order"):
        begin(cells, 5, [0, 0, 99], Budget())
    for _ in range(100):
        sweep = begin(cells, 5, None, Budget())
        with suppress(ValueError):
            sweep.resume(rng.randint(-1, 30), rng.randint(0, 2), rng.randbytes(48 * rng.randint(0, 3)))
        sweep.advance(10**6, Budget())
        assert sweep.is_done
