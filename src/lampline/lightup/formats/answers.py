"""An answer to a Light Up puzzle, in any form that can hold bulbs."""

from lampline.formats.lines import Lines, tidy
from lampline.formats.records import check_same_size
from lampline.lightup.formats import FORMATS, masks
from lampline.lightup.formats.typed import are_masks
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, WHITE, Grid, Puzzle
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_name, check_rectangle


def read(puzzle: Puzzle, text: str | bytes) -> Grid:
    return with_bulbs_of(_answer_grid(puzzle, text), puzzle)


def with_bulbs_of(answer: Grid, puzzle: Puzzle) -> Grid:
    """The board with the answer's bulbs. The answer may leave out the blocks, but not show others."""
    check_rectangle(answer)
    check_same_size(puzzle, len(answer[0]), len(answer))
    return tuple(
        "".join(_answered(given, shown, (r, c)) for c, (given, shown) in enumerate(zip(*rows, strict=True)))
        for r, rows in enumerate(zip(puzzle.bare().grid, answer, strict=True))
    )


def _answer_grid(puzzle: Puzzle, text: str | bytes) -> Grid:
    lines = [tidy(line) for line in Lines(text) if line.strip()]
    if tuple(lines) == puzzle.grid:
        return puzzle.grid
    if lines and (are_masks(lines, puzzle.width) or FORMATS.opened_by(lines[0]) is FORMATS["masks"]):
        return tuple(
            row.replace("0", WHITE).replace("1", BULB) for row in masks.read_bits(lines, puzzle.width)
        )
    answer = FORMATS.read_one(text)
    return answer.solution if answer.solution and not answer.puzzle.has_marks else answer.puzzle.grid  # type: ignore[no-any-return]


def _answered(given: str, shown: str, cell: tuple[int, int]) -> str:
    if shown == BULB:
        return BULB
    if shown in (given, WHITE, NO_BULB) or (shown == BLOCK and given != WHITE):
        return given
    raise BadInputError(f"{cell_name(cell)} holds {shown!r}, but the puzzle has {given!r} there")
