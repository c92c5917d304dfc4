import json

import pytest
from PIL import Image

from support.command import lampline
from support.pictures import plotted_points

BOARD = ".3..#/..#../#...0/..#../#...."


@pytest.fixture
def flag(tmp_path):
    """Six by four cells on a pole, which no loop can follow."""
    image = Image.new("1", (6, 6), 1)
    image.paste(0, (0, 0, 6, 4))
    image.paste(0, (0, 4, 1, 6))
    image.save(path := tmp_path / "flag.png")
    return path


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_the_ending_picks_the_format(tmp_path, name, start):
    run = lampline("lightup", "draw", BOARD, "--solve", "-o", tmp_path / name)
    assert (run.status, run.out) == (0, "")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["*.#."], "░●░░░░███ · "),
        (["*.#.", "--bare"], " ·  · ███ · "),
        ([".#.", "--solve"], "░●░███░●░"),
        (["../..", "--report"], "solutions differ"),
        ([BOARD, "--step", 2], "conclusion"),
        ([BOARD, "--hint"], "conclusion"),
        ([".1./.*./...", "--hint"], "!●!"),
    ],
)
def test_each_subject_reaches_the_terminal(arguments, shown):
    assert shown in lampline("lightup", "draw", *arguments).out


@pytest.mark.parametrize("solution", [["*.", ".*"], [".*", "*."]])
def test_a_record_keeps_its_own_solution(solution):
    record = json.dumps({"grid": ["..", ".."], "solution": solution})
    assert lampline("lightup", "draw", "--solve", "--json", stdin=record).records[0]["solution"] == solution


def test_many_puzzles_need_numbered_files(tmp_path):
    assert "{n}" in lampline("lightup", "draw", "-o", tmp_path / "p.svg", stdin=".#\n\n#.\n").err
    lampline("lightup", "draw", "-o", tmp_path / "p{n}.svg", stdin=".#\n\n#.\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["p1.svg", "p2.svg"]


def test_a_puzzle_without_a_solution_leaves_the_earlier_file(tmp_path):
    (path := tmp_path / "a.svg").write_text("earlier")
    assert lampline("lightup", "draw", "4./..", "--solve", "-o", path).status == 1
    assert path.read_text() == "earlier"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["-o", "a.gif"], ".svg, .png or .pdf"),
        (["--plot"], "add --output"),
        (["--print"], "add --output"),
        (["--cell", 0, "-o", "a.svg"], "from 1 to 100"),
        (["--paper", "a3"], "an option of --plot"),
        (["--solve", "--report"], "give one"),
        (["--step", 99], "the explanation has"),
        (["--image", "a.png"], "takes no PUZZLE"),
        (["--photo", "a.png", "--text", "a"], "give one"),
        (["--every-cell"], "an option of --photo"),
    ],
)
def test_misuse_is_explained(arguments, complaint):
    run = lampline("meander", "draw", "0 6 0 0", *arguments)
    assert run.status == 2
    assert complaint in run.err


def test_a_shape_in_trouble_is_named_shown_and_trimmed(flag, tmp_path):
    plot = ("meander", "draw", "--image", flag, "--plot", "-o", tmp_path / "plot.svg")
    refused = lampline(*plot)
    assert refused.status == 1
    assert "r5c1 and r6c1. --trim removes 2 cells" in refused.err
    assert lampline("meander", "draw", "--image", flag, "--report").out.count("!·!") == 3
    assert "trimmed 2 cells" in lampline(*plot, "--trim").err
    assert len(plotted_points((tmp_path / "plot.svg").read_text())) > 24


def test_a_shape_feeds_the_other_verbs(flag):
    record = lampline("meander", "draw", "--image", flag, "--trim", "--no-doubles", "--json").out
    assert lampline("meander", "count", stdin=record).out == "37\n"


@pytest.mark.parametrize("ending", ["svg", "png", "pdf"])
@pytest.mark.parametrize("limit", [("--time-limit", 0.2), ("--memory-limit", "80M")])
def test_limits_hold_while_a_large_board_is_drawn(tmp_path, ending, limit, clock):
    clock.tick = 0.02
    run = lampline(
        "lightup", "draw", "-o", tmp_path / f"a.{ending}", *limit, stdin=("*#" * 500 + "\n") * 1000
    )
    assert (run.status, list(tmp_path.iterdir())) == (3, [])
    assert f"limit of {limit[1]}" in run.err


def test_a_photograph_is_a_record_whose_solution_is_the_line(flag, tmp_path):
    run = lampline("meander", "draw", "--photo", flag, "--size", 21, "-o", tmp_path / "a.svg", "--json")
    assert lampline("meander", "check", stdin=run.out).status == 0
    arcs = sum((tile > 0) + (tile > 6) for row in run.records[0]["solution"] for tile in row)
    assert len(plotted_points((tmp_path / "a.svg").read_text())) == arcs + 1


def test_pieces_are_offered_and_filled(tmp_path):
    plot = ("meander", "draw", "0 0 -1 0 0 / 0 0 -1 0 0", "--plot", "-o", tmp_path / "a.svg")
    assert "--each-piece" in lampline(*plot).err
    run = lampline(*plot, "--each-piece", "--pen", 60)
    assert (run.status, (tmp_path / "a.svg").read_text().count("Z")) == (0, 2)
    assert "warning: a pen of 60 mm merges lines that lie 53.40 mm apart" in run.err


def test_words_take_several_lines_and_cells_that_suit_the_pen(tmp_path):
    run = lampline(
        "meander", "draw", "--text", r"L\nT", "--plot", "--pen", 1, "-o", tmp_path / "a.svg", "--json"
    )
    (record,) = run.records
    assert (len(record["grid"]), (tmp_path / "a.svg").read_text().count("Z")) == (45, 2)
    assert "warning" not in record


def test_files_are_named_by_id_inside_their_folder(tmp_path):
    ids = ["2027-01-04", "../up", "a\\b:\x1b", "..", "NUL", "{n}", None, "é" * 200]
    stdin = "".join(json.dumps({"id": name, "grid": [".#."]}) + "\n" for name in ids)
    (folder := tmp_path / "week").mkdir()
    assert lampline("lightup", "draw", "--print", "-o", folder / "{id}.svg", stdin=stdin).status == 0
    names = {"2027-01-04", "_._up", "a_b__", "__", "_NUL", "{n}", "7", "é" * 75}
    assert {path.stem for path in folder.iterdir()} == names
    assert list(tmp_path.iterdir()) == [folder]


def test_a_repeated_id_does_not_replace_the_first_file(tmp_path):
    stdin = '{"id": "Mon", "grid": [".#."]}\n{"id": "mon", "grid": [".#.#."]}\n'
    run = lampline("lightup", "draw", "--print", "--cell", 10, "-o", tmp_path / "{id}.svg", stdin=stdin)
    assert (run.status, [path.name for path in tmp_path.iterdir()]) == (2, ["Mon.svg"])
    assert "line 2: puzzle 1 already has the name" in run.err
    assert 'width="30.75mm"' in (tmp_path / "Mon.svg").read_text()


@pytest.mark.parametrize(("paper", "width"), [("a3", 420), ("a4", 297)])
def test_words_on_a_paper_are_a_plot(tmp_path, paper, width):
    lampline("meander", "draw", "--text", "Hi", "--size", 30, "--paper", paper, "-o", tmp_path / "a.svg")
    assert f'width="{width}mm"' in (tmp_path / "a.svg").read_text()


def test_an_svgs_linked_image_is_sought_beside_it(flag, tmp_path, monkeypatch):
    link = '<image href="flag.png" width="6" height="6"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 6">{link}</svg>'
    (other := tmp_path / "other").mkdir()
    for folder in (tmp_path, other):
        (folder / "a.svg").write_text(svg)
    monkeypatch.chdir(other)
    assert lampline("meander", "draw", "--image", "../a.svg", "--size", 6).status == 0
    monkeypatch.chdir(tmp_path)
    assert "links to the image 'flag.png'" in lampline("meander", "draw", "--image", "other/a.svg").err


def test_an_idle_width_and_a_missing_id_are_each_named_once(tmp_path):
    command, stdin = ("lightup", "draw", "--print", "-o", tmp_path / "{id}.svg"), '{"grid": [".#."]}\n' * 2
    assert lampline(*command, "--width", 54, stdin=stdin).err.count("give --across 54") == 1
    assert lampline(*command, "--across", 54, stdin=stdin).err.count("has no id") == 1
    assert 'width="54mm"' in (tmp_path / "2.svg").read_text()


def test_a_terminal_is_told_what_was_written_and_what_replaced(tmp_path, monkeypatch):
    def told(count):
        return lampline("lightup", "draw", "-o", "{n}.svg", stdin='{"grid": [".#."]}\n' * count).err

    monkeypatch.chdir(tmp_path)
    assert told(2) == ""
    monkeypatch.setattr("lampline.cli.commands.terminal_columns", lambda: 80)
    assert told(3) == "lampline: wrote 3.svg\nlampline: replaced 1.svg and 2.svg\n"
    assert "wrote 8 files, from 4.svg to 11.svg" in told(11)
