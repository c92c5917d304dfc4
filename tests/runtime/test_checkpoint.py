import os

import pytest

from lampline.model.errors import BadInputError, InputWarning
from lampline.runtime import checkpoint
from lampline.runtime.checkpoint import Checkpoint, Saved


@pytest.fixture
def store(tmp_path):
    return Checkpoint(tmp_path / "new" / "folder", "engine", b"board")


def test_gives_back_what_was_saved_last(store):
    assert store.load() is None
    store.save({"row": 1}, b"old")
    store.save({"row": 2}, b"new\ndata")
    assert store.load() == Saved({"row": 2}, b"new\ndata")
    store.remove()
    assert store.load() is None


def test_reads_large_data_into_a_buffer(store):
    data = os.urandom(checkpoint.CHUNK_BYTES + 5)
    store.save({}, memoryview(data))
    buffer = bytearray(len(data))
    assert store.load(into=memoryview(buffer)) and buffer == data
    with pytest.warns(InputWarning):
        assert store.load(into=memoryview(bytearray(5))) is None


@pytest.mark.parametrize(("engine", "key"), [("engine", b"other"), ("other", b"board")])
def test_other_work_has_its_own_file_and_disbelieves_a_renamed_one(store, engine, key):
    store.save({"row": 1})
    other = Checkpoint(store.path.parent, engine, key)
    assert other.load() is None
    store.path.rename(other.path)
    with pytest.warns(InputWarning, match="damaged"):
        assert other.load() is None


def test_every_changed_byte_and_every_cut_is_noticed(store):
    store.save({"row": 1}, b"data")
    whole = store.path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :]):
            store.path.write_bytes(damaged)
            with pytest.warns(InputWarning, match="damaged"):
                assert store.load() is None


def test_a_newer_version_is_refused(store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "VERSION", checkpoint.VERSION + 1)
        store.save({})
    with pytest.raises(BadInputError, match="format version"):
        store.load()
    assert store.path.exists()


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInputError, match="need a folder"):
        Checkpoint(tmp_path / "file", "engine", b"")


def test_a_larger_save_waits_longer(clock, store):
    clock.now += 10
    assert store.is_due(1000) and not store.is_due(10**10)
