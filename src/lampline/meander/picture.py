"""A meander board in shapes. Given tiles are dark on a shaded cell, and found ones are coloured."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from lampline.meander.marks import Turn, checked_links, checked_turns
from lampline.meander.puzzle import Grid, Puzzle, Rows, cells_with
from lampline.meander.rules import check
from lampline.meander.tiles import ARCS, HOLE, OPPOSITE, SIDES, SINGLE_OF_SIDES, STEPS, TILES, UNKNOWN
from lampline.model.grid import Cell, Edit
from lampline.model.puzzle import check_kind
from lampline.model.report import Report
from lampline.model.results import Fault
from lampline.model.steps import Link, Step
from lampline.render import overlay
from lampline.render.shapes import (
    Arc,
    Bars,
    Curves,
    Fill,
    Inside,
    Overlay,
    Picture,
    Shape,
    Side,
    Stubs,
    Tone,
)

_ENDS = {tile: [[STEPS[side] for side in STEPS if side & arc] for arc in arcs] for tile, arcs in ARCS.items()}


def picture(
    puzzle: Puzzle,
    solution: Rows | None,
    report: Report[Grid] | None,
    step: Step | None,
    earlier: Iterable[Step],
    blamed: Iterable[Cell],
    fill: bool,
    links: Iterable[Link] = (),
    turns: Iterable[Turn] = (),
) -> Picture:
    """The arguments are those of `draw`."""
    check_kind(puzzle, Puzzle.kind)
    overlay.check_one_of(solution, report, step)
    steps = tuple(earlier)
    if solution is not None:
        notes, position = overlay.of_faults(check(puzzle, solution).faults), puzzle.marked(solution).position
    elif report is not None:
        position = puzzle.marked(report.forced).position if report.forced else puzzle.grid
        notes = overlay.of_report(report, lambda fix: [Curves(_arcs(fix), Tone.CONCLUSION)])
    else:
        position = Puzzle(puzzle.position).edited(edit for done in steps for edit in done.sets).grid
        notes = _overlay(puzzle.marked(position) if steps else puzzle, step)
    notes += overlay.of_blame(blamed)
    settled = [*checked_links(puzzle, links), *(link for done in steps for link in done.links)]
    loose = _loose(position, settled, checked_turns(puzzle, turns), puzzle.doubles)
    return Picture(puzzle.width, puzzle.height, (*loose, *_board(puzzle, position, fill)), notes)


def unchecked_picture(puzzle: Puzzle, tiles: Grid, fill: bool) -> Picture:
    """For line art, which may have several loops or leave cells out."""
    return Picture(puzzle.width, puzzle.height, tuple(_board(puzzle, tiles, fill)))


def _board(puzzle: Puzzle, position: Grid, fill: bool) -> Iterator[Shape]:
    tiles = [(r, c, tile) for r, row in enumerate(position) for c, tile in enumerate(row) if tile > UNKNOWN]
    given = [(r, c, tile) for r, c, tile in tiles if puzzle.grid[r][c] == tile]
    found = _arcs((r, c, tile) for r, c, tile in tiles if puzzle.grid[r][c] != tile)
    yield Fill(tuple(puzzle.cells_with([HOLE])), Tone.BLOCK)
    yield Fill(tuple((r, c) for r, c, _ in given), Tone.SHADE)
    if fill:
        yield Inside(_arcs(given) + found)
    yield Curves(found, Tone.LINE)
    yield Curves(_arcs(given), Tone.INK)


def _loose(position: Grid, links: Sequence[Link], turns: Sequence[Turn], doubles: bool) -> Iterator[Shape]:
    """The links and turns that no tile shows."""
    if not links and not turns:
        return
    tiled = set(cells_with(position, TILES))
    singles = {turn[:2]: turn for turn in (*turns, *_singles(position, links, doubles))}
    arcs = _arcs(single for cell, single in singles.items() if cell not in tiled)
    held = {(row, column, side) for row, column, *sides in arcs for side in sides}
    yield Curves(arcs, Tone.LINE)
    yield Stubs(tuple(end for end in _ends(links) if end[:2] not in tiled and end not in held), Tone.LINE)
    yield Bars(tuple((a, b) for a, b, joined in links if not (joined or {a, b} & tiled)), Tone.FAINT)


def _singles(position: Grid, links: Sequence[Link], doubles: bool) -> Iterator[Turn]:
    """Two links make an arc only in a cell that cannot become a double."""
    tiles = {(r, c): tile for r, row in enumerate(position) for c, tile in enumerate(row)}
    known = {pair: joined for a, b, joined in links for pair in ((a, b), (b, a))}

    def is_joined(cell: Cell, side: int) -> bool | None:
        other = cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
        tile = tiles.get(other, HOLE)
        return known.get((cell, other)) if tile == UNKNOWN else bool(SIDES[tile] & OPPOSITE[side])

    for cell in dict.fromkeys(cell for cell, _ in known):
        states = {side: is_joined(cell, side) for side in STEPS}
        single = SINGLE_OF_SIDES.get(sum(side for side in STEPS if states[side]))
        if single and (False in states.values() or not doubles):
            yield *cell, single


def _ends(links: Iterable[Link]) -> list[tuple[int, int, Side]]:
    """Both cells of each joined link, with the side on which it leaves them."""
    halves = (pair for a, b, joined in links if joined for pair in ((a, b), (b, a)))
    return [(r, c, (s - r, d - c)) for (r, c), (s, d) in halves]


def _arcs(tiles: Iterable[Edit]) -> tuple[Arc, ...]:
    return tuple((row, column, start, end) for row, column, tile in tiles for start, end in _ENDS[int(tile)])


def _marks(position: Grid, tiles: Sequence[Edit], links: Sequence[Link], tone: Tone) -> Iterator[Shape]:
    tiled = {*cells_with(position, TILES), *((row, column) for row, column, _ in tiles)}
    yield Stubs(tuple(end for end in _ends(links) if end[:2] not in tiled), tone)
    yield Curves(_arcs(tiles), tone)
    yield Bars(tuple((a, b) for a, b, joined in links if not joined), tone)


def _overlay(puzzle: Puzzle, step: Step | None) -> Overlay:
    if step:
        rule = ("This board has no doubles.",) if step.level != "easy" and not puzzle.doubles else ()
        return Overlay(sentences=rule) + overlay.of_step(
            step, partial(_marks, puzzle.position), central_tags=True
        )
    return overlay.of_faults(_faults_so_far(puzzle))


def _faults_so_far(puzzle: Puzzle) -> list[Fault]:
    """The faults that no further tile can mend."""
    return [fault for fault in check(puzzle).faults if fault.rule != "unfilled"] if puzzle.has_marks else []
