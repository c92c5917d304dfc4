"""A Light Up board in shapes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from lampline.explain.primer import Primer
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, WHITE, Grid, Puzzle
from lampline.lightup.rules import check
from lampline.model.grid import Cell, Edit
from lampline.model.puzzle import check_kind
from lampline.model.report import Report
from lampline.model.results import Fault
from lampline.model.steps import Link, Step
from lampline.render import overlay
from lampline.render.shapes import Beams, Fill, Labels, Overlay, Picture, Shape, Symbol, Symbols, Tone

_LANE = re.compile(r"[.+*]+")


PRIMER = Primer(
    "lightup.name",
    "lightup",
    Puzzle([".3..#", "..#..", "#...0", "..#..", "#.#.."]),
    (
        ("*3*.#", ".*#..", "#...0", "..#..", "#.#.."),
        ("*3*.#", ".*#.+", "#..+0", "..#.+", "#.#.."),
        ("*3*.#", ".*#*+", "#..+0", "..#.+", "#.#.."),
        ("*3*.#", ".*#*+", "#.*+0", "*.#.+", "#.#.*"),
    ),
    Puzzle(["1....*1", "*2.#*2.", ".*.....", ".#.*.#.", ".....*.", ".2*#.2*", "1*....1"]),
    accent="beam",
)


def picture(
    puzzle: Puzzle,
    solution: Sequence[str] | None,
    report: Report[Grid] | None,
    step: Step | None,
    earlier: Iterable[Step],
    blamed: Iterable[Cell],
) -> Picture:
    """The arguments are those of `draw`."""
    check_kind(puzzle, Puzzle.kind)
    overlay.check_one_of(solution, report, step)
    if solution is not None:
        notes, position = overlay.of_faults(check(puzzle, solution).faults), _answer(puzzle, solution)
    elif report is not None:
        notes, position = overlay.of_report(report, _edits), _forced(puzzle.bare(), report)
    else:
        position = _tidied(puzzle.edited(chain.from_iterable(done.sets for done in earlier)), puzzle)
        notes = _step(position, step) if step else overlay.of_faults(_faults_so_far(position))
    return Picture(puzzle.width, puzzle.height, _position(position), notes + overlay.of_blame(blamed))


def _step(position: Puzzle, step: Step) -> Overlay:
    key = Overlay(legend=(overlay.NO_BULB_KEY,) if position.cells_with(NO_BULB) else ())
    return key + overlay.of_step(step, _marks)


def _position(position: Puzzle) -> tuple[Shape, ...]:
    lit = _lit(position)
    edits = [(r, c, position.grid[r][c]) for r, c in position.cells_with(BLOCK + NUMBERS + BULB + NO_BULB)]
    finished = _finished(position, lit) if position.has_marks else set()
    return (
        Fill(tuple(sorted(lit)), Tone.LIGHT),
        Beams(tuple(_lit_lanes(position))),
        *_edits([(r, c, BLOCK if (r, c) in finished else symbol) for r, c, symbol in edits]),
        Labels(tuple(((r, c), position.grid[r][c]) for r, c in sorted(finished)), Tone.RULE),
    )


def _finished(position: Puzzle, lit: set[Cell]) -> set[Cell]:
    """Numbers that have their bulbs. A 0 has its say until the cells beside it are lit or marked."""
    bulbs, free = set(position.cells_with(BULB)), set(position.cells_with(WHITE)) - lit
    return {
        (r, c)
        for r, c in position.cells_with(NUMBERS)
        if (number := int(position.grid[r][c])) == len(_around(r, c) & bulbs)
        and (number or not _around(r, c) & free)
    }


def _around(row: int, column: int) -> set[Cell]:
    return {(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)}


def _answer(puzzle: Puzzle, solution: Sequence[str]) -> Puzzle:
    """Only the answer's bulbs are read. One on a block is left to its fault to show."""
    bare = puzzle.bare()
    bulbs = [(r, c, BULB) for r, c in Puzzle(solution).cells_with(BULB) if bare.grid[r][c] == WHITE]
    return bare.edited(bulbs)


def _edits(edits: Sequence[Edit], tone: Tone = Tone.INK) -> Iterator[Shape]:
    def cells(symbols: str) -> tuple[Cell, ...]:
        return tuple((row, column) for row, column, value in edits if str(value) in symbols)

    yield Fill(cells(BLOCK + NUMBERS), Tone.BLOCK)
    yield Labels(tuple(((r, c), str(value)) for r, c, value in edits if str(value) in NUMBERS), Tone.PAPER)
    yield Symbols(cells(BULB), Symbol.BULB, tone)
    yield Symbols(cells(NO_BULB), Symbol.CROSS, Tone.FAINT if tone is Tone.INK else tone)


def _marks(sets: Sequence[Edit], _links: Sequence[Link], tone: Tone) -> Iterator[Shape]:
    return _edits(sets, tone)


def _forced(bare: Puzzle, report: Report[Grid]) -> Puzzle:
    return _tidied(bare.marked(report.forced), bare) if report.forced else bare


def _tidied(position: Puzzle, puzzle: Puzzle) -> Puzzle:
    """Light already says that a cell is empty, so a lit cell keeps no cross but the player's own."""
    crosses = set(position.cells_with(NO_BULB)).difference(puzzle.cells_with(NO_BULB))
    return position.edited((*cell, WHITE) for cell in crosses & _lit(position)) if crosses else position


def _lit(position: Puzzle) -> set[Cell]:
    spans = _lit_lanes(position)
    return {
        (r, c)
        for (top, left), (low, right) in spans
        for r in range(top, low + 1)
        for c in range(left, right + 1)
    }


def _lit_lanes(position: Puzzle) -> Iterator[tuple[Cell, Cell]]:
    """The first and last cell of each lane that holds a bulb."""
    for row, cells in enumerate(position.grid):
        yield from (((row, first), (row, last)) for first, last in _lit_stretches(cells))
    for column, cells in enumerate(map("".join, zip(*position.grid, strict=True))):
        yield from (((first, column), (last, column)) for first, last in _lit_stretches(cells))


def _lit_stretches(cells: str) -> list[tuple[int, int]]:
    return [(lane.start(), lane.end() - 1) for lane in _LANE.finditer(cells) if BULB in lane[0]]


def _faults_so_far(position: Puzzle) -> list[Fault]:
    """The faults that no further bulb can mend."""
    if not position.has_marks:
        return []
    bulbs, free = set(position.cells_with(BULB)), set(position.cells_with(WHITE)) - _lit(position)

    def may_be_met(row: int, column: int) -> bool:
        around = _around(row, column)
        return 0 <= int(position.grid[row][column]) - len(around & bulbs) <= len(around & free)

    def is_lasting(fault: Fault) -> bool:
        if fault.rule == "number":
            return not all(may_be_met(r, c) for r, c in fault.cells if position.grid[r][c] in NUMBERS)
        return fault.rule != "dark"

    return list(filter(is_lasting, check(position).faults))
