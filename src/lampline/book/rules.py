"""What a book shows of each kind of puzzle: its rules, a worked example and an ornament."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product

from lampline import lightup, meander
from lampline.book.language import Language
from lampline.kinds import KINDS
from lampline.meander.tiles import TILES
from lampline.model.puzzle import AnyGrid, AnyPuzzle
from lampline.render.shapes import Emphasis, Fill, Frames, Labels, Picture, Shape, Tone


@dataclass(frozen=True, eq=False)
class Rules:
    name: str
    key: str
    """Of its name, and of its rules and example, in a `Language`."""
    read: Callable[[str], AnyPuzzle]
    """Makes a board of its rows."""
    start: str
    stages: tuple[str, ...]
    """The example's position after each stage."""
    showpiece: str
    """A solved board for the title page."""

    @property
    def example(self) -> AnyPuzzle:
        return self.read(self.start)

    def sentences(self, say: Language, puzzles: Iterable[AnyPuzzle]) -> list[str]:
        """Given tiles are explained only if the reader will meet some."""
        boards = (puzzle for puzzle in (self.example, *puzzles) if rules_for(puzzle) is self)
        has_tiles = any(isinstance(puzzle, meander.Puzzle) and puzzle.cells_with(TILES) for puzzle in boards)
        return [*say.phrases[f"{self.key}.rules"], *[say("given_tiles")] * has_tiles, say("one_solution")]

    def pictures(self) -> Iterator[Picture]:
        """The example after each stage. All but the last have their news framed."""
        example = self.example
        grids = [self.read(rows).grid for rows in (self.start, *self.stages)]
        for before, after in pairwise(grids):
            cells = product(range(example.height), range(example.width))
            news = tuple((r, c) for r, c in cells if before[r][c] != after[r][c] and after != grids[-1])
            yield printable(picture_of(example.marked(after)), Frames(news, Emphasis.EVIDENCE))

    def ornament(self) -> Picture:
        solved = self.read(self.showpiece)
        if isinstance(solved, meander.Puzzle):
            blank = meander.Puzzle.blank(solved.width, solved.height)
            return meander.draw(blank, solution=solved.grid, fill=True).picture
        return printable(picture_of(solved))


def picture_of(puzzle: AnyPuzzle, solution: AnyGrid | None = None) -> Picture:
    """With every number bright, since a dimmed one is hard to read in small print."""
    picture = KINDS[puzzle.kind].draw(puzzle, solution=solution).picture
    shapes = (
        shape._replace(tone=Tone.PAPER) if isinstance(shape, Labels) else shape for shape in picture.board
    )
    return replace(picture, board=tuple(shapes))


def printable(picture: Picture, *more: Shape) -> Picture:
    """In black ink a lit cell would be the darker one, so beams show the light by themselves."""
    kept = (shape for shape in picture.board if not (isinstance(shape, Fill) and shape.tone is Tone.LIGHT))
    return replace(picture, board=(*kept, *more))


def _tiles(rows: str) -> list[list[int]]:
    return [[-1 if tile == "#" else int(tile) for tile in row] for row in rows.split()]


LIGHT_UP = Rules(
    "lightup.name",
    "lightup",
    lambda rows: lightup.Puzzle(rows.split()),
    ".3..# ..#.. #...0 ..#.. #....",
    (
        "*3*.# .*#.. #...0 ..#.. #....",
        "*3*.# .*#.+ #..+0 ..#.+ #....",
        "*3*.# .*#*+ #..+0 ..#.+ #....",
        "*3*.# .*#*+ #.*+0 *.#.+ #...*",
    ),
    "1....*1 *2.#*2. .*..... .#.*.#. .....*. .2*#.2* 1*....1",
)

MEANDER = Rules(
    "meander.name",
    "meander",
    lambda rows: meander.Puzzle(_tiles(rows)),
    "0600 4000 0002 0300",
    ("5606 4000 0002 4303", "5656 4002 5002 4343", "5656 4802 5702 4343", "5656 4832 5762 4343"),
    "5651651656 4876225873 5788347786 2488657732 4134873413"
    " 5165786516 2577348862 4877658873 5783224786 4341341343",
)

SIMPLE_LOOP = Rules(
    "simpleloop.name",
    "simpleloop",
    lambda rows: meander.Puzzle(_tiles(rows), doubles=False),
    "0000 0000 0000 #00#",
    ("5006 0000 4003 #43#", "5006 2002 4653 #43#", "5006 2432 4653 #43#", "5656 2432 4653 #43#"),
    "51656516 46434353 53565646 41322413 51622516 46434353 53565646 41343413",
)

MEANDER_WITHOUT_DOUBLES = replace(SIMPLE_LOOP, name="meander.name_without_doubles")
"""It has given tiles, and else a Simple Loop's rules."""


def rules_for(puzzle: AnyPuzzle) -> Rules:
    if not isinstance(puzzle, meander.Puzzle):
        return LIGHT_UP
    if puzzle.doubles:
        return MEANDER
    return MEANDER_WITHOUT_DOUBLES if puzzle.cells_with(TILES) else SIMPLE_LOOP
