"""The rules of each kind of puzzle as a book tells them, with a worked example and an ornament."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product

from lampline import lightup, meander
from lampline.kinds import KINDS
from lampline.model.puzzle import AnyPuzzle
from lampline.render.shapes import Emphasis, Fill, Frames, Picture, Shape, Tone


@dataclass(frozen=True, eq=False)
class Rules:
    name: str
    sentences: tuple[str, ...]
    read: Callable[[str], AnyPuzzle]
    """Makes a board of its rows."""
    start: str
    stages: dict[str, str]
    """The example's position after each stage, and the reason for it."""
    showpiece: str
    """A solved board for the title page."""

    @property
    def example(self) -> AnyPuzzle:
        return self.read(self.start)

    def pictures(self) -> Iterator[Picture]:
        """The example after each stage. All but the last have their news framed."""
        example = self.example
        grids = [self.read(rows).grid for rows in (self.start, *self.stages)]
        for before, after in pairwise(grids):
            cells = product(range(example.height), range(example.width))
            news = tuple((r, c) for r, c in cells if before[r][c] != after[r][c] and after != grids[-1])
            yield _printable(
                KINDS[example.kind].draw(example.marked(after)).picture, Frames(news, Emphasis.EVIDENCE)
            )

    def ornament(self) -> Picture:
        solved = self.read(self.showpiece)
        if isinstance(solved, meander.Puzzle):
            blank = meander.Puzzle.blank(solved.width, solved.height)
            return meander.draw(blank, solution=solved.grid, fill=True).picture
        return _printable(KINDS[solved.kind].draw(solved).picture)


def _printable(picture: Picture, *more: Shape) -> Picture:
    """In black ink a lit cell would be the darker one, so beams show the light by themselves."""
    kept = (shape for shape in picture.board if not (isinstance(shape, Fill) and shape.tone is Tone.LIGHT))
    return replace(picture, board=(*kept, *more))


def _tiles(rows: str) -> list[list[int]]:
    return [[-1 if tile == "#" else int(tile) for tile in row] for row in rows.split()]


LIGHT_UP = Rules(
    "Light Up",
    (
        "Put bulbs on white cells until every white cell is lit. A bulb lights its own cell, and shines "
        "along its row and its column as far as the first black cell.",
        "No bulb may shine on another bulb.",
        "A number says how many bulbs touch that cell\u2019s four sides. A black cell without a number may "
        "touch any number of them.",
        "Every puzzle has exactly one solution.",
    ),
    lambda rows: lightup.Puzzle(rows.split()),
    ".3..# ..#.. #...0 ..#.. #....",
    {
        "*3*.# .*#.. #...0 ..#.. #....": "The 3 has only three white neighbours, so each takes a bulb.",
        "*3*.# .*#.+ #..+0 ..#.+ #....": "No bulb may touch the 0. Cross out its neighbours.",
        "*3*.# .*#*+ #..+0 ..#.+ #....": "Crossed cells still need light. The upper one can get it only from "
        "its left.",
        "*3*.# .*#*+ #.*+0 *.#.+ #...*": "The cells that are still dark each have one way to be lit. Solved!",
    },
    "1....*1 *2.#*2. .*..... .#.*.#. .....*. .2*#.2* 1*....1",
)

MEANDER = Rules(
    "Meander",
    (
        "Draw one closed loop that passes through every white cell and never crosses itself. It moves "
        "between cells that share a side, and keeps out of any black cell.",
        "In each cell the loop goes straight or turns. It may also visit a cell twice, turning both "
        "times, so that its two curves lie back to back.",
        "A shaded cell is given in full. Add nothing inside it.",
        "Every puzzle has exactly one solution.",
    ),
    lambda rows: meander.Puzzle(_tiles(rows)),
    "0600 4000 0002 0300",
    {
        "5606 4000 0002 4303": "A corner has only two neighbours, so the loop turns there.",
        "5656 4002 5002 4343": "The shaded cells leave just one way through the rest of the rim.",
        "5656 4802 5702 4343": "One turn here would close a small loop too soon. It takes two.",
        "5656 4832 5762 4343": "Join the last ends, and there is a single loop. Solved!",
    },
    "5651651656 4876225873 5788347786 2488657732 4134873413"
    " 5165786516 2577348862 4877658873 5783224786 4341341343",
)

SIMPLE_LOOP = Rules(
    "Simple Loop",
    (
        "Draw one closed loop that passes through every white cell exactly once. It moves between cells "
        "that share a side, and keeps out of any black cell.",
        "In each cell the loop goes straight or turns. It never branches or crosses itself.",
        "A shaded cell is given in full. Add nothing inside it.",
        "Every puzzle has exactly one solution.",
    ),
    lambda rows: meander.Puzzle(_tiles(rows), doubles=False),
    "0000 0000 0000 #00#",
    {
        "5006 0000 4003 #43#": "A cell with only two white neighbours must join them.",
        "5006 2002 4653 #43#": "Where two ends reach the same cell, they meet.",
        "5006 2432 4653 #43#": "The two middle cells now have only two ways left each.",
        "5656 2432 4653 #43#": "Join the last ends, and there is a single loop. Solved!",
    },
    "51656516 46434353 53565646 41322413 51622516 46434353 53565646 41343413",
)


def rules_for(puzzle: AnyPuzzle) -> Rules:
    if not isinstance(puzzle, meander.Puzzle):
        return LIGHT_UP
    return MEANDER if puzzle.doubles else SIMPLE_LOOP
