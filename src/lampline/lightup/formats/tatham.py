"""Game IDs of Simon Tatham's Light Up: `WxH:` and the cells."""

import re

from lampline.formats import grids, links
from lampline.formats.codec import Codec, Found, Options, one_line
from lampline.formats.lines import quoted
from lampline.lightup.formats import task
from lampline.lightup.puzzle import Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import plural, split_rows

DEFAULT_HEIGHT = 7
"""What the game takes where an ID gives only a width."""

_CODES = {cells: code for code, cells in task.CELLS.items()}


def read(text: list[str], options: Options) -> Found:
    game_id = links.decoded(links.find(text[0], r"^\W*+\d\w*+[:#%]|\.html")).removesuffix(".")
    if page := re.search(r"(\w++)\.html\??#?", game_id[:1000]):
        if page[1] != "lightup":
            raise BadInputError(f"the link is for Tatham's game {quoted(page[1])}, not Light Up")
        game_id = game_id[page.end() :]
    if not (parts := re.fullmatch(r"(\d\w*+)([:#])(.*)", game_id)):
        raise BadInputError(f"{quoted(game_id)} is not a game ID such as 5x3:f2Bf2")
    if parts[2] == "#":
        raise BadInputError(
            "this ID is a random seed, which holds no board: in the game, copy the ID under Game > Specific"
        )
    return Found(board(parts[1], parts[3]))


def board(parameters: str, description: str) -> Puzzle:
    if not (size := re.match(r"([0-9]+)(?:[xX]([0-9]+))?", parameters)):
        raise BadInputError(f"{quoted(parameters)} is not a size such as 7x7")
    width, height = grids.declared_size(size[1], size[2] or str(DEFAULT_HEIGHT))
    cells = task.decoded(description)
    if len(cells) != width * height and (size[2] or len(cells) != width * width):
        raise BadInputError(f"the ID describes {plural(len(cells), 'cell')}, not {width}x{height}")
    return Puzzle(split_rows(cells, width))


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    if min(puzzle.width, puzzle.height) < 2:
        raise BadInputError(f"Tatham's game needs at least 2x2 cells, not {puzzle.width}x{puzzle.height}")
    runs = re.findall(r"\.{1,26}|.", "".join(puzzle.bare().grid))
    return f"{puzzle.width}x{puzzle.height}:" + "".join([_CODES[run] for run in runs])


GAME_ID = Codec[Puzzle, Grid](read, write, take=one_line)
