"""Judges an answer straight from the rules. It shares no code with any solver."""

import re
from collections.abc import Iterator, Sequence

from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Puzzle, checked_grid
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, cell_name, cell_names, plural
from lampline.model.puzzle import check_kind
from lampline.model.results import Fault, Verdict

_LANE = re.compile(f"[{WHITE}{BULB}{NO_BULB}]+")


def check(puzzle: Puzzle, answer: Sequence[str] | None = None) -> Verdict:
    """Every rule that `answer` breaks. Without an answer, the puzzle's marks are judged."""
    check_kind(puzzle, Puzzle.kind)
    placed = (puzzle if answer is None else _read_answer(puzzle, answer)).cells_with(BULB)
    on_blocks = [(r, c) for r, c in placed if puzzle.grid[r][c] in BLOCK + NUMBERS]
    bulbs = set(placed).difference(on_blocks)
    faults = [
        Fault("on-block", (cell,), f"The bulb on {cell_name(cell)} is on a block.") for cell in on_blocks
    ]
    return Verdict((*faults, *_light_faults(puzzle, bulbs), *_number_faults(puzzle, bulbs)))


def _read_answer(puzzle: Puzzle, answer: Sequence[str]) -> Puzzle:
    """An answer may leave the blocks out, but one that shows other blocks is for another puzzle."""
    shown = Puzzle(checked_grid(answer))
    if (shown.width, shown.height) != (puzzle.width, puzzle.height):
        sizes = f"{shown.width}x{shown.height}, but the board is {puzzle.width}x{puzzle.height}"
        raise BadInputError(f"the answer is {sizes}")
    for r, c in shown.cells_with(BLOCK + NUMBERS):
        given = puzzle.grid[r][c]
        if shown.grid[r][c] not in (given, BLOCK if given in NUMBERS else given):
            difference = f"{shown.grid[r][c]!r} on {cell_name((r, c))}, where the puzzle has {given!r}"
            raise BadInputError(f"the answer is for another board: it has {difference}")
    return shown


def _lanes(puzzle: Puzzle) -> Iterator[list[Cell]]:
    for r, row in enumerate(puzzle.grid):
        for run in _LANE.finditer(row):
            yield [(r, c) for c in range(*run.span())]
    for c, column in enumerate(zip(*puzzle.grid, strict=True)):
        for run in _LANE.finditer("".join(column)):
            yield [(r, c) for r in range(*run.span())]


def _light_faults(puzzle: Puzzle, bulbs: set[Cell]) -> Iterator[Fault]:
    lit: set[Cell] = set()
    for lane in _lanes(puzzle):
        if shining := sorted(bulbs.intersection(lane)):
            lit.update(lane)
        if len(shining) > 1:
            yield Fault("bulbs-meet", tuple(shining), f"The bulbs on {cell_names(shining)} light each other.")
    if dark := [cell for cell in puzzle.cells_with(WHITE + NO_BULB + BULB) if cell not in lit]:
        yield Fault("dark", tuple(dark), f"No bulb lights {cell_names(dark)}.")


def _number_faults(puzzle: Puzzle, bulbs: set[Cell]) -> Iterator[Fault]:
    for r, c in puzzle.cells_with(NUMBERS):
        touching = len(bulbs.intersection([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]))
        if touching != int(puzzle.grid[r][c]):
            number = f"The {puzzle.grid[r][c]} on {cell_name((r, c))}"
            text = f"{number} touches {plural(touching, 'bulb')}. Corners do not count."
            yield Fault("number", ((r, c),), text)
