"""The formats of pzpr: puzz.link's `akari/WIDTH/HEIGHT/BODY`, Kanpen's links, and pzprv3 files.

In a body `.` is a block, `g` to `z` are 1 to 20 whites, and `0`-`4`, `5`-`9` and `a`-`e` are a number
followed by no white, one and two. A file holds the type, the height, the width and the rows.
"""

import re

from lampline.formats import grids, links, pzprv3
from lampline.formats.codec import Codec, Options, as_marks, one_line
from lampline.formats.entries import Entry
from lampline.formats.legend import Alphabet
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import split_rows

TYPES = ("akari", "lightup", "bijutsukan")
CELLS = {
    ".": BLOCK,
    **{code: NUMBERS[index % 5] + WHITE * (index // 5) for index, code in enumerate("0123456789abcde")},
    **{code: WHITE * length for length, code in enumerate("ghijklmnopqrstuvwxyz", 1)},
}
_KANPEN = {".": WHITE, "5": BLOCK, "+": BULB, "*": NO_BULB, **{number: number for number in NUMBERS}}
_AS_CELLS = str.maketrans(CELLS)
_CODES = {cells: code for code, cells in CELLS.items()}

SPELLINGS = {".": WHITE, "-": BLOCK, "#": BULB, "+": NO_BULB, **{number: number for number in NUMBERS}}
RULE = "a cell is . (white), - (block), a number from 0 to 4, # (bulb) or + (no bulb)"

_AS_PZPR = str.maketrans({cell: spelling for spelling, cell in SPELLINGS.items()})


def read(text: list[str], options: Options) -> Entry:
    return _read_body(*links.pzpr_parts(text[0], TYPES, "Light Up"))


def _read_body(width: int, height: int, body: str) -> Entry:
    links.check_codes(body, ".0-9a-eg-z")
    area = width * height
    cells = body[: area + 2].translate(_AS_CELLS)
    if body.endswith(".") and len(cells) > area:
        # The board is complete without it, so this dot ends a sentence.
        body, cells = body[:-1], cells[:-1]
    surplus = len(cells) - area
    if surplus > 0 and (surplus > 2 or surplus >= len(CELLS[body[-1]])):
        raise BadInputError(f"the link holds more cells than a {width}x{height} board")
    warnings = links.cut_short(-surplus, "white")
    if surplus > 0 and body[-1] >= "g":
        warnings = ("the link's last run of whites passes the end of the board, so it may be damaged",)
    return Entry(Puzzle(split_rows(cells[:area].ljust(area, WHITE), width)), warnings=warnings)


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    runs = re.findall(r"[0-4]\.{0,2}|\.{1,20}|#", "".join(puzzle.bare().grid))
    if runs[-1][0] in NUMBERS:
        runs[-1] = runs[-1].ljust(3, WHITE)
    body = "".join([_CODES[run] for run in runs])
    # Chat programs take a final dot for punctuation.
    return f"https://puzz.link/p?akari/{puzzle.width}/{puzzle.height}/{body}" + "/" * body.endswith(".")


def read_kanpen(text: list[str], options: Options) -> Entry:
    """`bijutsukan.html?problem=HEIGHT/WIDTH/row/row/`, with `_` between cells."""
    link = links.decoded(links.find(text[0], r"\.html"))
    if not (query := re.search(r"bijutsukan\.html\?&?(problem|pzpr)=([^&#]*)", link)):
        raise BadInputError("the Kanpen link holds no Light Up (bijutsukan) board")
    if query[1] == "pzpr":
        return _read_body(*links.sized_body(query[2].lstrip("/")))
    height, _, rest = query[2].partition("/")
    width, _, body = rest.partition("/")
    size = grids.declared_size(width, height)
    rows = grids.words(body.replace("_", " ").rstrip("/").split("/", size[1] + 1))
    if len(rows) > size[1] and rows[-1] == ["."]:
        rows = rows[:-1]  # It ends a sentence.
    grids.check_declared(rows, *size)
    cells = Alphabet(_KANPEN, "a cell is . (white), 5 (block) or a number from 0 to 4").translate(rows)
    return Entry(Puzzle(["".join(row) for row in cells]))


PUZZLINK = Codec[Puzzle, Grid](read, write, take=one_line)
KANPEN = Codec[Puzzle, Grid](read_kanpen, take=one_line)


def read_file(text: list[str], options: Options) -> Entry:
    width, height, rows = pzprv3.read(text, TYPES, "Light Up")
    # A second grid only says which numbers the player has greyed out.
    table = grids.words(rows[:height] if len(rows) == 2 * height else rows)
    grids.check_declared(table, width, height)
    return Entry(Puzzle(["".join(row) for row in Alphabet(SPELLINGS, RULE).translate(table)]))


def write_file(puzzle: Puzzle, solution: Grid | None) -> str:
    return pzprv3.write(puzzle, "lightup", (row.translate(_AS_PZPR) for row in puzzle.grid))


PZPRV3 = Codec[Puzzle, Grid](read_file, write_file, as_marks(write_file), pzprv3.take)
