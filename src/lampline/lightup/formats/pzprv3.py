"""pzprv3 files: the type, the height, the width, then rows in which `-` is a block and `#` a bulb."""

import re
from itertools import takewhile
from urllib.parse import unquote

from lampline.formats import grids, links
from lampline.formats.codec import Codec, Found, Options
from lampline.formats.lines import Lines, quoted
from lampline.formats.pieces import is_blank
from lampline.lightup.formats.puzzlink import TYPES
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import MAX_CELLS

SPELLINGS = {".": WHITE, "-": BLOCK, "#": BULB, "+": NO_BULB, **{number: number for number in NUMBERS}}
RULE = "a cell is . (white), - (block), a number from 0 to 4, # (bulb) or + (no bulb)"

_AS_PZPR = str.maketrans({cell: f"{spelling} " for spelling, cell in SPELLINGS.items()})
_TRAILER = re.compile(r"\s*+(?:info:|history:|__HISTORY__|TrialData)")


def take(first: str, lines: Lines) -> list[str]:
    if "/" in unquote(first):
        return [first]
    text = lines.gather(first, before=_ends_section)
    if first.lstrip().startswith("v:"):
        return text + lines.gather(next(lines, ""), before=_ends_section)
    for line in lines:
        if _TRAILER.match(line):
            lines.gather(line, before=_ends_section)
        elif not is_blank(line):
            lines.put_back(line)
            break
    return text


def _ends_section(line: str) -> bool:
    return is_blank(line) or line.lstrip().startswith("pzprv3")


def read(text: list[str], options: Options) -> Found:
    lines = [line.strip() for line in (_unfolded(text[0]) if len(text) == 1 else text)]
    if lines[0].startswith("v:"):
        raise BadInputError("the file is marked as using variant rules, which it does not state")
    if len(lines) < 4 or not re.fullmatch(r"pzprv3(?:\.\d+)?", lines[0]):
        raise BadInputError(
            "a pzprv3 file starts with four lines: pzprv3, the type, the height and the width"
        )
    if lines[1] not in TYPES:
        raise BadInputError(f"the file is for the puzzle type {quoted(lines[1])}, not Akari")
    width, height = grids.declared_size(lines[3], lines[2])
    rows = list(takewhile(lambda line: line and not _TRAILER.match(line) and line[:4] != "http", lines[4:]))
    # A second grid only says which numbers the player has greyed out.
    table = grids.words(rows[:height] if len(rows) == 2 * height else rows)
    grids.check_declared(table, width, height)
    return Found(Puzzle(["".join(row) for row in grids.translated(table, SPELLINGS, RULE)]))


def _unfolded(line: str) -> list[str]:
    """The lines of a file that came on one line, or inside a link."""
    if "%20" not in line and "%2F" not in line:
        return line[max(line.find("pzprv3"), 0) :].split("/", 2 * MAX_CELLS)
    link = links.find(line, "pzprv3")
    if re.search("[?&]variant=", link):
        return ["v:"]
    path = link[link.find("pzprv3") :].partition("&")[0]
    path = re.sub(r"(?<=%20/)\.$", "", path)  # This dot ends a sentence.
    return [unquote(part) for part in (path if "/" in path else unquote(path)).split("/")]


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    return write_answer(puzzle, puzzle.grid)


def write_answer(puzzle: Puzzle, solution: Grid) -> str:
    rows = [row.translate(_AS_PZPR) for row in solution]
    return "\n".join(["pzprv3", "lightup", str(puzzle.height), str(puzzle.width), *rows])


PZPRV3 = Codec(read, write, write_answer, take)
