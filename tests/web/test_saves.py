import pytest

from lampline import BadInputError
from lampline.web.saves import Saves


@pytest.fixture
def saves(tmp_path):
    saves = Saves(tmp_path / "saves")
    saves.write("board", {"stamp": "one:1"}, None)
    return saves


def stamps(saves):
    return sorted(save["stamp"] for save in saves.all().values() if save)


def test_a_new_folder_is_closed_to_other_users(saves):
    assert saves.folder.stat().st_mode & 0o077 == 0


def test_a_tab_replaces_what_it_knew_of(saves):
    assert saves.write("board", {"stamp": "two:1"}, "one:1") == "board"
    assert stamps(saves) == ["two:1"]


def test_a_tab_replaces_its_own_write_whose_reply_it_missed(saves):
    assert saves.write("board", {"stamp": "one:2"}, None) == "board"
    assert stamps(saves) == ["one:2"]


def test_a_late_write_does_not_undo_a_newer_one(saves):
    saves.write("board", {"stamp": "one:10"}, "one:1")
    saves.write("board", {"stamp": "one:9"}, "one:1")
    assert stamps(saves) == ["one:10"]


def test_rival_changes_are_both_kept(saves):
    saves.write("board", {"stamp": "two:1"}, "one:1")
    assert saves.write("board", {"stamp": "one:2"}, "one:1") != "board"
    assert stamps(saves) == ["one:2", "two:1"]


def test_an_idle_tabs_clock_is_no_rival(saves):
    saves.write("board", {"stamp": "two:1"}, "one:1")
    saves.write("board", {"stamp": "one:1", "seconds": 20}, "one:1")
    assert stamps(saves) == ["two:1"]


@pytest.mark.parametrize(
    "content", [b"", b'{"stamp": "one:1", "mov', b"\xff\xfe\xfd", b"[]", b'{"version": 2}']
)
def test_a_file_that_cannot_be_read_is_never_overwritten(saves, content):
    path = saves.folder / "board.json"
    path.write_bytes(content)
    name = saves.write("board", {"stamp": "one:2"}, "one:1")
    assert path.read_bytes() == content
    assert saves.all()[name] == {"stamp": "one:2"}


@pytest.mark.parametrize("name", ["", "..", "../board", "a/b", "a\\b", "c:board", ".hidden", "a\0"])
def test_a_name_stays_inside_the_folder(saves, name):
    with pytest.raises(BadInputError):
        saves.write(name, {"stamp": "one:2"}, None)
    with pytest.raises(BadInputError):
        saves.delete(name)


def test_a_clock_that_runs_on_brings_back_no_deleted_board_but_a_move_does(tmp_path):
    saves = Saves(tmp_path)
    saves.write("board", {"stamp": "one:1", "seconds": 20}, "one:1")
    assert saves.all() == {}
    saves.write("board", {"stamp": "two:1"}, "one:1")
    assert list(saves.all()) == ["board"]
