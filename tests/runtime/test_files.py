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


@pytest.mark.posix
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


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that another program has open. Only Windows minds, so elsewhere the refusal is faked."""
    path, replace = tmp_path / "held.pdf", Path.replace
    path.write_text("earlier")

    def refusing(draft, target):
        if target.name == path.name and not reader.closed:
            raise PermissionError
        return replace(draft, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files, "sleep", lambda _: None)
    with path.open() as reader:
        yield reader


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_finished_work_is_kept_beside_a_file_that_is_open_elsewhere(tmp_path, held):
    for name in "held-new.pdf", "held-new2.pdf":
        with (
            pytest.raises(PermissionError, match=f"open in another program.* the new file is {name}"),
            replacing(tmp_path / "held.pdf") as file,
        ):
            file.write(name.encode())
    assert contents(tmp_path) == {
        "held.pdf": "earlier",
        "held-new.pdf": "held-new.pdf",
        "held-new2.pdf": "held-new2.pdf",
    }


def test_a_book_is_kept_when_its_cover_is_open_elsewhere(tmp_path, held):
    with (
        pytest.raises(PermissionError, match=r"held-new\.pdf, and the new book\.pdf is book-new\.pdf"),
        replacing(tmp_path / "book.pdf") as book,
        replacing(tmp_path / "held.pdf") as cover,
    ):
        book.write(b"book")
        cover.write(b"cover")
    assert contents(tmp_path) == {"held.pdf": "earlier", "held-new.pdf": "cover", "book-new.pdf": "book"}


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path, held, monkeypatch):
    monkeypatch.setattr(files, "sleep", lambda seconds: seconds and held.close())
    with replacing(tmp_path / "held.pdf") as file:
        file.write(b"later")
    assert contents(tmp_path) == {"held.pdf": "later"}


@pytest.mark.posix
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    with replacing(path) as file:
        file.write(b"through")
    assert (os.read(reader, 99), path.is_fifo()) == (b"through", True)
    os.close(reader)
