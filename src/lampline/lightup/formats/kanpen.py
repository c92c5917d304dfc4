"""Kanpen links: `bijutsukan.html?problem=HEIGHT/WIDTH/row/row/`, with `_` between cells and 5 for a block."""

import re

from lampline.formats import grids, links
from lampline.formats.table import Found, Options, one_line
from lampline.lightup.formats import puzzlink
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Puzzle
from lampline.model.errors import BadInputError

SPELLINGS = {".": WHITE, "5": BLOCK, "+": BULB, "*": NO_BULB, **{number: number for number in NUMBERS}}

take = one_line


def read(text: list[str], options: Options) -> Found:
    link = links.decoded(links.find(text[0], r"\.html"))
    if not (query := re.search(r"bijutsukan\.html\?&?(problem|pzpr)=([^&#]*)", link)):
        raise BadInputError("the Kanpen link holds no Akari (bijutsukan) board")
    if query[1] == "pzpr":
        return puzzlink.read_body(*links.sized_body(query[2].lstrip("/")))
    height, _, rest = query[2].partition("/")
    width, _, body = rest.partition("/")
    size = grids.declared_size(width, height)
    rows = grids.words(body.replace("_", " ").rstrip("/").split("/", size[1] + 1))
    if len(rows) > size[1] and rows[-1] == ["."]:
        rows = rows[:-1]  # It ends a sentence.
    grids.check_declared(rows, *size)
    cells = grids.translated(rows, SPELLINGS, "a cell is . (white), 5 (block) or a number from 0 to 4")
    return Found(Puzzle(["".join(row) for row in cells]))
