"""What Ctrl-C and SIGTERM leave behind, and input that comes a line at a time."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from time import sleep

import pytest

from lampline import lightup, meander
from lampline.runtime import progress
from lampline.runtime.executors import MOST_BUNDLED, MOST_WAITING, open_executor, ordered_map
from lampline.solve.goals import result_at
from support.command import interrupt, json_lines, last_words, let_work, started
from support.makers import loose_puzzle

TINY, HOPELESS = lightup.Puzzle(["."]), lightup.Puzzle.blank(30, 30).edited([(15, 15, "#")])
SIGNALS = [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.posix)]


def feed(process, *puzzles):
    process.stdin.write(json_lines(puzzles))
    process.stdin.flush()


class CtrlC:
    """Interrupts as soon as something is known of an optimum."""

    def preview(self, _):
        raise KeyboardInterrupt

    def pulse(self):
        pass


@pytest.mark.parametrize("goal", ["fewest", "most"])
@pytest.mark.parametrize("kind", [lightup, meander])
def test_a_caller_is_interrupted_and_can_have_the_best_solution(kind, goal):
    puzzle = loose_puzzle(kind, 12, clues=0.1)
    with progress.listening(CtrlC()), pytest.raises(KeyboardInterrupt) as caught:
        kind.solve(puzzle, goal=goal)
    assert caught.type is KeyboardInterrupt
    assert kind.check(puzzle, result_at(caught.value).solution).ok


@pytest.mark.parametrize("number", SIGNALS)
def test_an_interrupt_prints_the_best_solution_and_stops_the_batch(number):
    with started("lightup", "solve", "--fewest", "--json") as process:
        feed(process, TINY, HOPELESS, TINY)
        process.stdout.readline()
        let_work(process)
        interrupt(process, number)
        (record,) = map(json.loads, process.stdout)
        assert (process.wait(), process.stderr.read()) == (128 + number, "")
    assert record["limit"] == "the search was interrupted"
    assert lightup.check(HOPELESS, record["solution"]).ok


@pytest.mark.posix
def test_a_pool_hands_over_what_its_oldest_task_had_found(monkeypatch):
    monkeypatch.setattr("lampline.runtime.executors.LAST_WORDS_SECONDS", 60)
    earlier, outcomes = signal.signal(signal.SIGINT, signal.default_int_handler), []
    with pytest.raises(KeyboardInterrupt), open_executor(2) as executor:
        outcomes.extend(ordered_map(last_words, [0], executor))
    signal.signal(signal.SIGINT, earlier)
    assert outcomes == [["best so far"]]


@pytest.mark.posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_terminated_book_leaves_no_draft(tmp_path, name):
    number = signal.Signals[name]
    earlier = signal.signal(number, signal.SIG_DFL)
    with started("book", "-", "-o", tmp_path / "book.pdf", "--cover", tmp_path / "cover.pdf") as process:
        signal.signal(number, earlier)
        while len(list(tmp_path.iterdir())) < 2 and process.poll() is None:
            sleep(0.01)
        interrupt(process, number)
        assert (process.wait(), process.stderr.read()) == (128 + number, "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", SIGNALS)
def test_a_pool_answers_each_line_at_once_and_ends_quietly_while_it_waits(number):
    with started("lightup", "solve", "--json", "--jobs", 2) as process:
        for _ in range(4):
            feed(process, TINY)
            assert json.loads(process.stdout.readline())["solution"] == ["*"]
        interrupt(process, number)
        assert (process.wait(), process.stderr.read()) == (128 + number, "")


def test_answers_come_before_a_failure_of_the_input():
    def items():
        yield from range(50)
        raise OSError("unplugged")

    outcomes = []
    with ThreadPoolExecutor(2) as executor, pytest.raises(OSError, match="unplugged"):
        outcomes.extend(ordered_map(str, items(), executor))
    assert outcomes == list(map(str, range(50)))


def test_an_endless_input_is_read_only_so_far_ahead():
    numbers = count()
    with ThreadPoolExecutor(2) as executor:
        assert list(islice(ordered_map(abs, numbers, executor), 5000)) == list(range(5000))
        assert list(ordered_map(abs, [], executor)) == []
    assert next(numbers) < 5000 + (MOST_WAITING + 2) * MOST_BUNDLED
