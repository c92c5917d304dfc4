"""Akari in Penpa+: blocks are dark cells, and bulbs and dots are the player's symbols."""

from collections.abc import Iterator

from lampline.formats import penpa
from lampline.formats.codec import Codec, Options, as_marks, one_line
from lampline.formats.entries import Entry
from lampline.formats.lines import quoted
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import Edit, cell_name

AKARI = penpa.Genre(
    "akari", "Light Up", "akari|light.?up|bijutsukan", ("surface", "number"), "akari", (5, "akari")
)
SYMBOLS = {BULB: [3, "sun_moon", 2], NO_BULB: [8, "ox_B", 1]}
GREEN, WHITE_DIGITS = 2, 7


def read(text: list[str], options: Options) -> Entry:
    link = penpa.Link(text[0], AKARI)
    board = Puzzle.blank(link.frame.width, link.frame.height).edited(_clues(link))
    marked = board.edited(mark for mark in _marks(link) if board.grid[mark[0]][mark[1]] == WHITE)
    indices = [item.removesuffix(",3H") for item in link.answer()]
    bulbs = [(*link.cells[index], BULB) for index in indices if index in link.cells]
    solution = board.edited(bulbs).grid if bulbs else None
    return Entry(Puzzle(marked.grid, id=link.title), solution, link.warnings)


def _clues(link: penpa.Link) -> Iterator[Edit]:
    blocks = link.shaded()
    yield from ((*cell, BLOCK) for cell in blocks)
    for cell, number in link.clues("number").items():
        if type(number) is not list or not number:
            raise penpa.damaged()
        if (shown := str(number[0]).strip()) and (shown not in (*NUMBERS, "?") or cell not in blocks):
            rule = "a number is 0 to 4" if cell in blocks else "it is not a block"
            raise BadInputError(f"{cell_name(cell)} holds {quoted(shown)}, but {rule}")
        if shown not in ("", "?"):
            yield *cell, shown


def _marks(link: penpa.Link) -> list[Edit]:
    """The player's bulbs and dots. Their other notes mean nothing to us."""
    marks = {index: NO_BULB for index, shade in link.notes("surface").items() if shade == GREEN}
    symbols = link.notes("symbol").items()
    for mark, ours in SYMBOLS.items():
        marks |= {index: mark for index, symbol in symbols if type(symbol) is list and symbol[:2] == ours[:2]}
    return [(*link.cells[index], mark) for index, mark in marks.items() if index in link.cells]


def write(puzzle: Puzzle, solution: Grid | None, author: str = "") -> str:
    cells = dict(zip(penpa.frame_for(puzzle).cells(), "".join(puzzle.grid), strict=True))
    shades = {index: penpa.BLACK for index, cell in cells.items() if cell in BLOCK + NUMBERS}
    numbers = {index: [cell, WHITE_DIGITS, "1"] for index, cell in cells.items() if cell in NUMBERS}
    marks = {index: SYMBOLS[cell] for index, cell in cells.items() if cell in SYMBOLS}
    bulbs = [
        f"{index},3H" for index, cell in zip(cells, "".join(solution or ()), strict=False) if cell == BULB
    ]
    return penpa.write(
        puzzle, AKARI, {"surface": shades, "number": numbers}, {"symbol": marks}, bulbs, author
    )


PENPA = Codec[Puzzle, Grid](read, write, as_marks(write), one_line, write_credited=write)
