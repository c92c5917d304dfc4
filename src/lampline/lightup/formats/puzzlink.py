"""puzz.link and its mirrors: `akari/WIDTH/HEIGHT/BODY`.

In the body `.` is a block, `g` to `z` are 1 to 20 whites, and `0`-`4`, `5`-`9` and `a`-`e` are a number
followed by no white, one and two.
"""

import re

from lampline.formats import links
from lampline.formats.table import Found, Options, one_line
from lampline.lightup.puzzle import BLOCK, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import split_rows

TYPES = ("akari", "lightup", "bijutsukan")
CELLS = {
    ".": BLOCK,
    **{code: NUMBERS[index % 5] + WHITE * (index // 5) for index, code in enumerate("0123456789abcde")},
    **{code: WHITE * length for length, code in enumerate("ghijklmnopqrstuvwxyz", 1)},
}
_AS_CELLS = str.maketrans(CELLS)
_CODES = {cells: code for code, cells in CELLS.items()}

take = one_line


def read(text: list[str], options: Options) -> Found:
    return read_body(*links.pzpr_parts(text[0], TYPES, "Akari"))


def read_body(width: int, height: int, body: str) -> Found:
    if stranger := re.search("[^.0-9a-eg-z]", body):
        raise BadInputError(
            f"character {stranger.end()} of the link's body is {stranger[0]!r}, which is no cell"
        )
    area = width * height
    cells = body[: area + 2].translate(_AS_CELLS)
    if body.endswith(".") and len(cells) > area:
        # The board is complete without it, so this dot ends a sentence.
        body, cells = body[:-1], cells[:-1]
    surplus = len(cells) - area
    if surplus > 0 and (surplus > 2 or surplus >= len(CELLS[body[-1]])):
        raise BadInputError(f"the link holds more cells than a {width}x{height} board")
    warnings = links.cut_short(-surplus, "white") if body else ()
    if surplus > 0 and body[-1] >= "g":
        warnings = ("the link's last run of whites passes the end of the board, so it may be damaged",)
    return Found(Puzzle(split_rows(cells[:area].ljust(area, WHITE), width)), warnings=warnings)


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    runs = re.findall(r"[0-4]\.{0,2}|\.{1,20}|#", "".join(puzzle.bare().grid))
    if runs[-1][0] in NUMBERS:
        runs[-1] = runs[-1].ljust(3, WHITE)
    body = "".join([_CODES[run] for run in runs])
    # Chat programs take a final dot for punctuation.
    return f"https://puzz.link/p?akari/{puzzle.width}/{puzzle.height}/{body}" + "/" * body.endswith(".")
