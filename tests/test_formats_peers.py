"""Our formats against the programs that they come from. `.ci/run` installs those."""

import json
import os
import shutil
import subprocess
from random import Random

import pytest

from lampline import lightup, meander
from support.makers import planted_lightup
from support.reading import formats_of

TATHAM = shutil.which("sgt-lightup", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
PZPR = """
const {Puzzle} = require("pzpr");
const symbol = cell =>
    cell.qnum >= 0 ? cell.qnum : cell.qnum == -2 ? "#" : cell.qans ? "*" : cell.qsub ? "+" : ".";
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(text => {
    const puzzle = new Puzzle().open(text);
    const cells = Array.from(puzzle.board.cell, symbol).join("");
    const complete = puzzle.check(true).complete;
    return {cells, width: puzzle.board.cols, link: puzzle.getURL(), file: puzzle.getFileData(), complete};
})));
"""

needs_tatham = pytest.mark.skipif(not TATHAM, reason="sgt-lightup (Debian's sgt-puzzles) is not installed")


@pytest.fixture(scope="module")
def puzzles():
    rng = Random(3)
    return [
        planted_lightup(rng.randint(2, 25), rng.randint(2, 12), rng, rng.uniform(0.02, 0.4))
        for _ in range(25)
    ]


@pytest.fixture(scope="module")
def pzpr():
    if (
        not shutil.which("node")
        or subprocess.run(["node", "-e", "require('pzpr')"], capture_output=True).returncode
    ):
        pytest.skip("npm's pzpr is not on NODE_PATH")
    return lambda texts: json.loads(output_of("node", "-e", PZPR, stdin=json.dumps(texts)))


def output_of(*command, stdin="", folder=None):
    return subprocess.run(command, input=stdin, cwd=folder, capture_output=True, text=True, check=True).stdout


def solved(puzzle):
    return puzzle.marked(lightup.solve(puzzle, uniqueness=False).solution)


def test_pzpr_loads_our_links_and_writes_the_same_bodies(pzpr, puzzles):
    links = [lightup.dumps(puzzle, format="puzzlink") for puzzle in puzzles]
    for puzzle, link, theirs in zip(puzzles, links, pzpr(links), strict=True):
        assert (theirs["cells"], theirs["width"]) == ("".join(puzzle.grid), puzzle.width)
        assert theirs["link"].partition("?")[2].split("/")[1:] == link.partition("?")[2].split("/")[1:]
        assert lightup.parse(theirs["link"]) == puzzle
        assert not theirs["complete"]


def test_pzpr_loads_our_files_and_accepts_our_solutions(pzpr, puzzles):
    answers = [solved(puzzle) for puzzle in puzzles]
    answers = [answer.edited((*cell, "+") for cell in answer.cells_with(".")[::3]) for answer in answers]
    files = [lightup.dumps(answer, format="pzprv3") for answer in answers]
    for answer, theirs in zip(answers, pzpr(files), strict=True):
        assert theirs["cells"] == "".join(answer.grid)
        assert theirs["complete"]
        assert lightup.parse(theirs["file"]) == answer


def test_pzpr_accepts_our_loops(pzpr):
    """npm's release has no Simple Loop. Masyu's files differ only in their cells, so it judges the lines."""
    boards = [meander.parse(f"simpleloop/{board}") for board in ("5/5/sg020", "4/3/0o0", "6/4/00000")]
    answers = [board.marked(meander.solve(board).solution) for board in boards]
    files = [meander.dumps(answer, format="pzprv3") for answer in answers]
    loaded = pzpr([file.replace("simpleloop", "mashu").replace("*", ".") for file in files])
    for answer, theirs in zip(answers, loaded, strict=True):
        assert theirs["complete"]
        assert meander.parse(theirs["file"].replace("mashu", "simpleloop")).marks == tuple(
            tuple(max(tile, 0) for tile in row) for row in answer.position
        )


@needs_tatham
def test_tathams_game_accepts_our_ids(puzzles):
    for puzzle in puzzles[:8]:
        game_id = lightup.dumps(puzzle, format="tatham")
        assert (
            output_of(TATHAM, "--generate", "1", game_id).strip().partition(":")[2]
            == game_id.partition(":")[2]
        )


@needs_tatham
def test_we_read_tathams_ids_and_save_files(tmp_path):
    ids = [output_of(TATHAM, "--generate", "1", f"9x6b20s2d1#{seed}").strip() for seed in range(4)]
    for number, game_id in enumerate(ids):
        (folder := tmp_path / str(number)).mkdir()
        output_of(TATHAM, "--save", "game", "--with-solutions", stdin=game_id + "\n", folder=folder)
        [saved] = [lightup.parse(path.read_bytes()) for path in folder.iterdir()]
        assert saved.bare() == lightup.parse(game_id)
        assert saved.cells_with("*") == solved(saved.bare()).cells_with("*")


def test_puzzlekit_solves_our_janko_text(puzzles):
    puzzlekit = pytest.importorskip("puzzlekit", reason="puzzlekit is not installed")
    for puzzle in puzzles[:4]:
        rows = puzzlekit.solve(lightup.dumps(puzzle, format="janko"), "akari").sol_grid.matrix
        entry = formats_of(lightup).read_one(lightup.dumps(puzzle, format="janko"))
        assert lightup.check(
            puzzle, formats_of(lightup).read_answer(entry.puzzle, "\n".join(map(" ".join, rows)))
        )


def test_puzzlekit_decodes_our_penpa_links(puzzles):
    """It takes only the editor's links, which are those with marks."""
    puzzlekit = pytest.importorskip("puzzlekit", reason="puzzlekit is not installed")
    for puzzle in puzzles[:4]:
        theirs = puzzlekit.decode(lightup.dumps(solved(puzzle), format="penpa"))
        assert (theirs.cols, theirs.rows) == (puzzle.width, puzzle.height)
        assert sorted(theirs.cells) == puzzle.cells_with("#01234")
