"""The formats of Simple Loop, which hold holes, but no tiles and no doubles."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from lampline.formats import grids, janko, links, penpa, pzprv3
from lampline.formats.codec import Codec, Options, as_marks, one_line
from lampline.formats.entries import Entry
from lampline.formats.legend import Alphabet
from lampline.meander.puzzle import Grid, Puzzle, Rows
from lampline.meander.tiles import DOUBLES, EAST, HOLE, NORTH, SIDES, SOUTH, TILES, UNKNOWN, WEST
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, cell_name, split_rows
from lampline.model.messages import named

DIGITS = "0123456789abcdefghijklmnopqrstuv"
BITS = {digit: f"{value:05b}" for value, digit in enumerate(DIGITS)}
LOOP = penpa.Genre("simple loop", "Simple Loop", "simple.?loop", ("surface",), "linex", (1, "loopline"))
GREEN_LINE = 3

Line = tuple[Cell, Cell]
"""Two neighbours that the loop joins, in reading order."""


def read_link(text: list[str], options: Options) -> Entry:
    """A base-32 digit is five cells, with 1 for a hole."""
    width, height, body = links.pzpr_parts(text[0], ("simpleloop",), "Simple Loop")
    body, area = body.removesuffix("."), width * height
    links.check_codes(body, "0-9a-v")
    bits = "".join([BITS[digit] for digit in body[: area // 5 + 2]])
    if len(bits) >= area + 5 or "1" in bits[area:]:
        raise BadInputError(f"the link holds more cells than a {width}x{height} board")
    rows = split_rows(bits[:area].ljust(area, "0"), width)
    puzzle = Puzzle([[HOLE if bit == "1" else UNKNOWN for bit in row] for row in rows], doubles=False)
    return Entry(puzzle, warnings=links.cut_short(area - len(bits), "open"))


def check_simple_loop(puzzle: Puzzle, form: str) -> None:
    if given := puzzle.cells_with(TILES):
        raise BadInputError(f"{form} cannot hold the tile on {cell_name(given[0])}")
    if puzzle.doubles:
        raise BadInputError(
            f"{form} allows no double tiles, but this puzzle does: add " + named("doubles", False)
        )


def write_link(puzzle: Puzzle, solution: Grid | None) -> str:
    check_simple_loop(puzzle, "a Simple Loop link")
    bits = "".join(["1" if tile == HOLE else "0" for tile in chain(*puzzle.grid)])
    body = "".join([DIGITS[int(five.ljust(5, "0"), 2)] for five in split_rows(bits, 5)])
    return f"https://puzz.link/p?simpleloop/{puzzle.width}/{puzzle.height}/{body}"


def read_janko(text: list[str], options: Options) -> Entry:
    problem, _, title = janko.read(text, "simple.?loop", "Simple Loop")
    tiles = Alphabet({"-": UNKNOWN, "x": HOLE, "X": HOLE}, "a cell is - (open) or x (hole)").translate(
        problem
    )
    return Entry(Puzzle(tiles, doubles=False, id=title))


def write_janko(puzzle: Puzzle, solution: Grid | None) -> str:
    check_simple_loop(puzzle, "Janko text")
    rows = (["x" if tile == HOLE else "-" for tile in row] for row in puzzle.grid)
    return janko.write(puzzle.width, puzzle.height, rows)


def read_file(text: list[str], options: Options) -> Entry:
    """Below the cells come the lines between columns, and then those between rows."""
    width, height, rows = pzprv3.read(text, ("simpleloop",), "Simple Loop")
    table = grids.words(rows)
    grids.check_declared(table[:height], width, height)
    grid = Alphabet({".": UNKNOWN, "*": HOLE}, "a cell is . (open) or * (hole)").translate(table[:height])
    across, down = table[height : 2 * height], table[2 * height :]
    if across and [*map(len, table[height:])] != [width - 1] * height + [width] * (height - 1):
        raise BadInputError(f"the rows below the cells are not the lines of a {width}x{height} board")
    lines = [((r, c), (r, c + 1)) for r, row in enumerate(across) for c, on in enumerate(row) if on == "1"]
    lines += [((r, c), (r + 1, c)) for r, row in enumerate(down) for c, on in enumerate(row) if on == "1"]
    puzzle = Puzzle(grid, doubles=False, marks=_tiles(grid, lines))
    has_crosses = any("-1" in row for row in table[height:])
    return Entry(puzzle, warnings=_left_out(puzzle, len(lines) + has_crosses))


def write_file(puzzle: Puzzle, solution: Grid | None) -> str:
    check_simple_loop(puzzle, "a pzprv3 file")
    lines, rows, columns = _lines(puzzle.position), range(puzzle.height), range(puzzle.width)
    cells = [["*" if tile == HOLE else "." for tile in row] for row in puzzle.grid]
    across = [["01"[((r, c), (r, c + 1)) in lines] for c in columns[:-1]] for r in rows]
    down = [["01"[((r, c), (r + 1, c)) in lines] for c in columns] for r in rows[:-1]]
    return pzprv3.write(puzzle, "simpleloop", cells + across + down if puzzle.width > 1 else cells)


def read_penpa(text: list[str], options: Options) -> Entry:
    link = penpa.Link(text[0], LOOP)
    holes, (width, height, _) = link.shaded(), link.frame
    grid = [[HOLE if (r, c) in holes else UNKNOWN for c in range(width)] for r in range(height)]

    def tiles(names: Iterable[str]) -> Grid:
        ends = ([link.cells[end] for end in name.split(",")[:2] if end in link.cells] for name in names)
        return _tiles(grid, [(min(pair), max(pair)) for pair in ends if len(pair) == 2])

    puzzle = Puzzle(grid, doubles=False, marks=tiles(link.notes("line")), id=link.title)
    warnings = link.warnings + _left_out(puzzle, len(link.notes("line")))
    return Entry(puzzle, tiles(answer) if (answer := link.answer()) else None, warnings)


def _left_out(puzzle: Puzzle, drawn: int) -> tuple[str, ...]:
    """A warning if the player has drawn more lines and crosses than the puzzle's marks hold."""
    if drawn <= len(_lines(puzzle.position)):
        return ()
    return ("marks are whole tiles, so the player's crosses and loose lines are left out",)


def write_penpa(puzzle: Puzzle, solution: Grid | None, author: str = "") -> str:
    check_simple_loop(puzzle, "a Penpa+ link")
    place = penpa.frame_for(puzzle).place

    def names(tiles: Grid) -> list[str]:
        return [f"{place(start)},{place(end)}" for start, end in sorted(_lines(tiles))]

    setter = {"surface": {place(cell): penpa.BLACK for cell in puzzle.cells_with([HOLE])}}
    player = {"line": dict.fromkeys(names(puzzle.position), GREEN_LINE)}
    return penpa.write(puzzle, LOOP, setter, player, [f"{name},1" for name in names(solution or ())], author)


def _lines(tiles: Grid) -> set[Line]:
    """The lines on the board that either of their cells has."""
    sides = {(r, c): SIDES[tile] for r, row in enumerate(tiles) for c, tile in enumerate(row)}
    return {
        ((r, c), end)
        for r, c in sides
        for end, out, back in (((r, c + 1), EAST, WEST), ((r + 1, c), SOUTH, NORTH))
        if end in sides and (sides[r, c] & out or sides[end] & back)
    }


def _tiles(grid: Rows, lines: Iterable[Line]) -> Grid:
    """The grid with a tile on each open cell that has just two lines."""
    sides = Counter[Cell]()
    for start, end in lines:
        out, back = {(0, 1): (EAST, WEST), (1, 0): (SOUTH, NORTH)}.get(
            (end[0] - start[0], end[1] - start[1]), (0, 0)
        )
        sides[start] |= out
        sides[end] |= back
    tile_of = {SIDES[tile]: tile for tile in TILES if tile not in DOUBLES}
    return tuple(
        tuple(given or tile_of.get(sides[r, c], UNKNOWN) for c, given in enumerate(row))
        for r, row in enumerate(grid)
    )


PUZZLINK = Codec[Puzzle, Grid](read_link, write_link, take=one_line)
JANKO = Codec[Puzzle, Grid](read_janko, write_janko, take=janko.take)
PZPRV3 = Codec[Puzzle, Grid](read_file, write_file, as_marks(write_file), pzprv3.take)
PENPA = Codec[Puzzle, Grid](
    read_penpa, write_penpa, as_marks(write_penpa), one_line, write_credited=write_penpa
)
