"""An answer to a meander, in any form that can hold tiles."""

from lampline.core.reading.records import check_same_size
from lampline.meander.formats import FORMATS
from lampline.meander.puzzle import Grid, Puzzle


def read(puzzle: Puzzle, text: str | bytes) -> Grid:
    answer = FORMATS.read_one(text, width=puzzle.width)
    check_same_size(puzzle, answer.puzzle.width, answer.puzzle.height)
    grid: Grid = answer.solution or answer.puzzle.position
    return grid
