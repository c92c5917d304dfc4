"""Judges an answer straight from the rules. It shares no code with any solver."""

from collections.abc import Iterator

from lampline.meander.puzzle import Grid, Puzzle, Rows, cells_with, checked_grid
from lampline.meander.tiles import ARCS, DOUBLES, HOLE, OPPOSITE, SIDE_NAMES, SIDES, STEPS, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, cell_name, cell_names
from lampline.model.puzzle import check_kind
from lampline.model.results import Fault, Verdict

Arc = tuple[int, int, int]
"""Row, column, and the pair of sides that the arc joins."""

_ARC_AT = {(tile, side): arc for tile, arcs in ARCS.items() for arc in arcs for side in STEPS if arc & side}


def check(puzzle: Puzzle, answer: Rows | None = None) -> Verdict:
    """Every rule that `answer` breaks. Without an answer, the puzzle's marks are judged."""
    check_kind(puzzle, Puzzle.kind)
    tiles = puzzle.position if answer is None else checked_grid(answer)
    if (len(tiles[0]), len(tiles)) != (puzzle.width, puzzle.height):
        sizes = f"{len(tiles[0])}x{len(tiles)}, but the board is {puzzle.width}x{puzzle.height}"
        raise BadInputError(f"the answer is {sizes}")
    return Verdict((*_tile_faults(puzzle, tiles), *_loose_ends(puzzle, tiles), *_early_loops(puzzle, tiles)))


def _unfilled(puzzle: Puzzle, tiles: Grid) -> list[Cell]:
    return [(r, c) for r, c in cells_with(tiles, (UNKNOWN, HOLE)) if puzzle.grid[r][c] != HOLE]


def _tile_faults(puzzle: Puzzle, tiles: Grid) -> Iterator[Fault]:
    if unfilled := _unfilled(puzzle, tiles):
        yield Fault("unfilled", tuple(unfilled), f"There is no tile on {cell_names(unfilled)}.")
    for r, c in puzzle.cells_with(ARCS.keys() - {UNKNOWN}):
        given, tile = puzzle.grid[r][c], tiles[r][c]
        if tile > UNKNOWN and tile != given:
            wanted = "a hole" if given == HOLE else f"tile {given}"
            text = f"The puzzle has {wanted} on {cell_name((r, c))}, but the answer has tile {tile}."
            yield Fault("clue-changed", ((r, c),), text)
    if not puzzle.doubles and (doubles := cells_with(tiles, DOUBLES)):
        text = f"This puzzle allows no double tile, but there is one on {cell_names(doubles)}."
        yield Fault("double", tuple(doubles), text)


def _loose_ends(puzzle: Puzzle, tiles: Grid) -> Iterator[Fault]:
    """An end that faces an unfilled cell is left out, since that cell is the fault."""
    height, width = puzzle.height, puzzle.width
    for r, c in cells_with(tiles, range(1, 9)):
        for side, (down, right) in STEPS.items():
            if not SIDES[tiles[r][c]] & side:
                continue
            y, x = r + down, c + right
            if not (0 <= y < height and 0 <= x < width):
                yield _loose_end([(r, c)], side, "off the board")
            elif tiles[y][x] > UNKNOWN and not SIDES[tiles[y][x]] & OPPOSITE[side]:
                yield _loose_end([(r, c), (y, x)], side, f"and nothing on {cell_name((y, x))} meets it")
            elif tiles[y][x] <= UNKNOWN and puzzle.grid[y][x] == HOLE:
                yield _loose_end([(r, c), (y, x)], side, "into a hole")


def _loose_end(cells: list[Cell], side: int, where: str) -> Fault:
    return Fault(
        "loose-end",
        tuple(cells),
        f"The path leaves {cell_name(cells[0])} to the {SIDE_NAMES[side]}, {where}.",
    )


def _early_loops(puzzle: Puzzle, tiles: Grid) -> Iterator[Fault]:
    """Each closed loop that leaves something out. Of a board full of loops, the longest is spared."""
    arcs = [(r, c, arc) for r, row in enumerate(tiles) for c, tile in enumerate(row) for arc in ARCS[tile]]
    unvisited = set(arcs)
    loops = [loop for arc in arcs if arc in unvisited and (loop := _follow(tiles, arc, unvisited))]
    if loops and sum(map(len, loops)) == len(arcs) and not _unfilled(puzzle, tiles):
        loops.remove(max(loops, key=len))
    for loop in loops:
        cells = sorted({(r, c) for r, c, _ in loop})
        text = f"The loop through {cell_names(cells)} is cut off from the rest of the board."
        yield Fault("several-loops", tuple(cells), text)


def _follow(tiles: Grid, start: Arc, unvisited: set[Arc]) -> list[Arc] | None:
    """Visits the path from an arc onward, and gives its arcs if it comes back."""
    path, arc, side = [], start, start[2] & -start[2]
    while arc in unvisited:
        unvisited.remove(arc)
        path.append(arc)
        r, c, sides = arc
        down, right = STEPS[sides ^ side]
        r, c, side = r + down, c + right, OPPOSITE[sides ^ side]
        if not (0 <= r < len(tiles) and 0 <= c < len(tiles[0])):
            return None
        arc = r, c, _ARC_AT.get((tiles[r][c], side), 0)
    return path if arc == start else None
