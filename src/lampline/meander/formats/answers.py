"""An answer to a meander, in any form that can hold tiles."""

from lampline.formats.records import check_same_size
from lampline.meander.formats import FORMATS
from lampline.meander.puzzle import Grid, Puzzle
from lampline.model.errors import BadInputError


def read(puzzle: Puzzle, text: str | bytes) -> Grid:
    # A flat list takes the board's width. A matrix has its own, which may be wrong.
    try:
        answer = FORMATS.read_one(text, width=puzzle.width)
    except BadInputError as error:
        try:
            answer = FORMATS.read_one(text)
        except BadInputError:
            raise error from None
    check_same_size(puzzle, answer.puzzle.width, answer.puzzle.height)
    grid: Grid = answer.solution or answer.puzzle.position
    return grid
