import os
import subprocess
import sys
from pathlib import Path

import pytest

from lampline.runtime import files
from lampline.runtime.files import replacing


def test_a_failure_leaves_the_earlier_file_and_no_draft(tmp_path):
    path = tmp_path / "kept"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"later")
        raise KeyboardInterrupt
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("kept", "earlier")]


@pytest.mark.parametrize("folder", ["missing", "a-file"])
def test_an_error_names_the_file_asked_for(tmp_path, folder):
    (tmp_path / "a-file").touch()
    path = tmp_path / folder / "file"
    with pytest.raises(OSError) as caught, replacing(path):
        pass
    assert caught.value.filename == str(path)


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "kept"
    path.write_text("earlier")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*kept"), replacing(path):
        pass
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("kept", "earlier")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("size", [1, 100_000])
@pytest.mark.parametrize("full", ["book", "cover"])
def test_a_full_disk_names_the_file_that_is_on_it(tmp_path, full, size):
    (tmp_path / full).symlink_to("/dev/full")
    with (
        pytest.raises(OSError, match="No space") as caught,
        replacing(tmp_path / "book") as book,
        replacing(tmp_path / "cover") as cover,
    ):
        for file in book, cover:
            file.write(bytes(size))
            file.flush()
    assert caught.value.filename == str(tmp_path / full)
    assert [found.name for found in tmp_path.iterdir()] == [full]


def test_the_draft_of_a_killed_writer_is_cleared_and_no_other(tmp_path, monkeypatch):
    killed = "from lampline.runtime.files import *\nwith replacing(Path('lost')): os._exit(9)"
    subprocess.run([sys.executable, "-c", killed], cwd=tmp_path)
    (tmp_path / ".notes.draft").touch()
    with replacing(tmp_path / "slow"):
        assert len(list(tmp_path.glob(".lost.*"))) == 1
        later = files.time() + 2 * files.ABANDONED_AFTER_SECONDS
        monkeypatch.setattr(files, "time", lambda: later)
        with replacing(tmp_path / "quick"):
            pass
    assert {path.name for path in tmp_path.iterdir()} == {".notes.draft", "slow", "quick"}


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    with replacing(path) as file:
        file.write(b"through")
    assert (os.read(reader, 99), path.is_fifo()) == (b"through", True)
    os.close(reader)
