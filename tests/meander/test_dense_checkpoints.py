import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from time import sleep

import pytest

from lampline.meander.dense import counting as dense_counting
from lampline.meander.dense.counting import dense_count
from lampline.model.errors import BadInputError, InputWarning, LimitError
from lampline.runtime import checkpoint, progress
from lampline.runtime.budget import Budget
from support.tile_sets import published

KNOWN = {width: count for width, _, count in published("A200749", widest=17)}
VERSION_1 = Path(__file__).parent / "data" / "checkpoint_v1"
"""A blank 9x9 board, stopped in its second modulus. Every later release must resume from it."""

KEEPS_SAVING = """
import sys, pathlib
from lampline.runtime import budget
from lampline.runtime import checkpoint
from lampline.meander.dense.counting import dense_count
checkpoint.Checkpoint.is_due = lambda *_: True
print(flush=True)
dense_count(b"\\xff" * 169, 13, budget.Budget(), checkpoint=pathlib.Path(sys.argv[1]))
"""


class Passes:
    """Hears how far a count is, and stops it after so many passes."""

    def __init__(self, stop_after=None, error=KeyboardInterrupt):
        self.done, self._stop_after, self._error = [], stop_after, error

    def report(self, task, done, total):
        self.done += [done] if total else []
        if len(self.done) == self._stop_after:
            raise self._error

    def pulse(self):
        pass


def count(size, folder, passes=None):
    with progress.listening(passes):
        return dense_count(b"\xff" * size**2, size, Budget(), checkpoint=folder)


def stop(size, folder, after, error=KeyboardInterrupt):
    with pytest.raises(error):
        count(size, folder, Passes(after, error))


@pytest.mark.parametrize("error", [KeyboardInterrupt, LimitError])
def test_no_pass_is_done_twice(tmp_path, error):
    count(9, None, whole := Passes())
    for _ in range(len(whole.done) // 5 - 1):
        stop(9, tmp_path, 5, error)
    assert count(9, tmp_path, rest := Passes()) == KNOWN[9]
    assert rest.done == whole.done[-len(rest.done) :] and len(rest.done) < 10


def test_a_finished_count_keeps_only_its_residues(tmp_path):
    count(9, tmp_path)
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 1000
    assert count(9, tmp_path, again := Passes()) == KNOWN[9] and not again.done


def test_boards_share_a_folder(tmp_path):
    stop(9, tmp_path, 25)
    assert count(8, tmp_path) == KNOWN[8] and count(9, tmp_path) == KNOWN[9]


@pytest.mark.parametrize("pattern", ["dense-table-*", "dense-[0-9a-f]*"])
def test_damage_is_warned_of_and_not_believed(tmp_path, pattern):
    stop(9, tmp_path, 25)
    [file] = tmp_path.glob(pattern)
    data = bytearray(file.read_bytes())
    data[len(data) * 3 // 4] ^= 1
    file.write_bytes(data)
    with pytest.warns(InputWarning, match="damaged"):
        assert count(9, tmp_path) == KNOWN[9]


def test_a_newer_checkpoint_is_left_alone(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "VERSION", checkpoint.VERSION + 1)
        stop(9, tmp_path, 25)
    files = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(BadInputError, match="format version"):
        count(9, tmp_path)
    assert files == {file: file.read_bytes() for file in tmp_path.iterdir()}


def test_resumes_from_version_1(tmp_path):
    assert count(9, shutil.copytree(VERSION_1, tmp_path / "saved"), passes := Passes()) == KNOWN[9]
    assert passes.done[0] > 1.3


def test_another_kind_of_table_still_keeps_the_residues(tmp_path, monkeypatch):
    monkeypatch.setattr(dense_counting, "TABLE_LAYOUT", 0)
    assert count(9, shutil.copytree(VERSION_1, tmp_path / "saved"), passes := Passes()) == KNOWN[9]
    assert 1 < passes.done[0] < 1.1


@pytest.mark.filterwarnings("error")
def test_survives_kills_while_it_saves(tmp_path):
    rng = Random(0)
    for _ in range(4):
        with subprocess.Popen([sys.executable, "-c", KEEPS_SAVING, tmp_path], stdout=subprocess.PIPE) as run:
            run.stdout.readline()
            sleep(rng.uniform(0.02, 0.15))
            run.kill()
    assert count(13, tmp_path) == KNOWN[13]
