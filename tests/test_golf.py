import io
import json
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from random import Random

from lampline import lightup, meander
from support.makers import small_puzzles

GOLF = Path(__file__).parent.parent / "examples" / "golf"


def play(name, given):
    with redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
        exec((GOLF / name).read_text(), {"input": lambda: json.dumps(given), "exit": sys.exit})
    return out.getvalue().strip()


def test_the_entries_are_short():
    assert (GOLF / "lightup.py").stat().st_size <= 200
    assert (GOLF / "meander.py").stat().st_size <= 250


def test_the_lightup_entry_is_right():
    rng = Random(0)
    for masks in [[0] * 5, [31] * 5, *([rng.randrange(32) for _ in range(5)] for _ in range(1000))]:
        bulbs = [
            f"{mask:05b}".replace("0", ".").replace("1", "*")
            for mask in json.loads(play("lightup.py", masks))
        ]
        assert lightup.check(lightup.parse(str(masks)), bulbs), masks


def test_the_meander_entry_is_right():
    boards = [puzzle.grid for puzzle in small_puzzles(meander, 200) if not puzzle.cells_with([-1])]
    solvable = [grid for grid in boards if len(grid) * len(grid[0]) <= 16 and meander.complete(grid)]
    assert len(solvable) > 20
    for grid in solvable:
        assert meander.check(meander.Puzzle(grid), json.loads(play("meander.py", grid))), grid
    assert play("meander.py", [[0] * 3] * 3) == ""


def test_the_meander_entry_takes_its_widest_board():
    grid = [[5, *[1] * 49, 0, 0], [4, *[1] * 49, 0, 0]]
    assert meander.check(meander.Puzzle(grid), json.loads(play("meander.py", grid)))
