"""The rules of each kind of puzzle as a book tells them, with a worked example and an ornament."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lampline import lightup, meander
from lampline.kinds import KINDS
from lampline.model.grid import Edit
from lampline.model.puzzle import AnyPuzzle
from lampline.model.steps import Step
from lampline.render.drawing import Drawing
from lampline.render.shapes import Emphasis, Fill, Frames, Picture, Shape, Tone


@dataclass(frozen=True, eq=False)
class Rules:
    name: str
    sentences: tuple[str, ...]
    example: AnyPuzzle
    stages: tuple[Step, ...]
    showpiece: Drawing
    """A solved board for the title page."""

    def pictures(self) -> Iterator[Picture]:
        """The example after each stage. All but the last have their news framed."""
        draw, position = KINDS[self.example.kind].draw, self.example
        for done, stage in enumerate(self.stages, 1):
            position = position.edited(stage.sets)
            picture = draw(self.example.marked(position.grid)).picture
            news = tuple((row, column) for row, column, _ in stage.sets if done < len(self.stages))
            yield replace(picture, board=(*_beams_alone(picture), Frames(news, Emphasis.EVIDENCE)))

    def ornament(self) -> Picture:
        picture = self.showpiece.picture
        return replace(picture, board=_beams_alone(picture))


def _beams_alone(picture: Picture) -> tuple[Shape, ...]:
    """In black ink a lit cell would be the darker one, so beams show the light by themselves."""
    return tuple(
        shape for shape in picture.board if not (isinstance(shape, Fill) and shape.tone is Tone.LIGHT)
    )


def _stage(text: str, *sets: Edit) -> Step:
    return Step("example", "easy", text, (), sets)


def _solved_meander(rows: str) -> Drawing:
    tiles = [list(map(int, row)) for row in rows.split()]
    return meander.draw(meander.Puzzle.blank(len(tiles[0]), len(tiles)), solution=tiles, fill=True)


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
    lightup.Puzzle([".3..#", "..#..", "#...0", "..#..", "#...."]),
    (
        _stage(
            "The 3 has only three white neighbours, so each takes a bulb.",
            (0, 0, "*"),
            (0, 2, "*"),
            (1, 1, "*"),
        ),
        _stage("No bulb may touch the 0. Cross out its neighbours.", (1, 4, "+"), (2, 3, "+"), (3, 4, "+")),
        _stage("Crossed cells still need light. The upper one can get it only from its left.", (1, 3, "*")),
        _stage(
            "The cells that are still dark each have one way to be lit. Solved!",
            (2, 2, "*"),
            (3, 0, "*"),
            (4, 4, "*"),
        ),
    ),
    lightup.draw(
        lightup.Puzzle(["1....*1", "*2.#*2.", ".*.....", ".#.*.#.", ".....*.", ".2*#.2*", "1*....1"])
    ),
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
    meander.Puzzle([[0, 6, 0, 0], [4, 0, 0, 0], [0, 0, 0, 2], [0, 3, 0, 0]]),
    (
        _stage(
            "A corner has only two neighbours, so the loop turns there.",
            (0, 0, 5),
            (0, 3, 6),
            (3, 0, 4),
            (3, 3, 3),
        ),
        _stage(
            "The shaded cells leave just one way through the rest of the rim.",
            (0, 2, 5),
            (1, 3, 2),
            (2, 0, 5),
            (3, 2, 4),
        ),
        _stage("One turn here would close a small loop too soon. It takes two.", (1, 1, 8), (2, 1, 7)),
        _stage("Join the last ends, and there is a single loop. Solved!", (1, 2, 3), (2, 2, 6)),
    ),
    _solved_meander(
        "5651651656 4876225873 5788347786 2488657732 4134873413"
        " 5165786516 2577348862 4877658873 5783224786 4341341343"
    ),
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
    meander.Puzzle([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [-1, 0, 0, -1]], doubles=False),
    (
        _stage(
            "A cell with only two white neighbours must join them.",
            (0, 0, 5),
            (0, 3, 6),
            (2, 0, 4),
            (2, 3, 3),
            (3, 1, 4),
            (3, 2, 3),
        ),
        _stage("Where two ends reach the same cell, they meet.", (1, 0, 2), (1, 3, 2), (2, 1, 6), (2, 2, 5)),
        _stage("The two middle cells now have only two ways left each.", (1, 1, 4), (1, 2, 3)),
        _stage("Join the last ends, and there is a single loop. Solved!", (0, 1, 6), (0, 2, 5)),
    ),
    _solved_meander("51656516 46434353 53565646 41322413 51622516 46434353 53565646 41343413"),
)


def rules_for(puzzle: AnyPuzzle) -> Rules:
    if not isinstance(puzzle, meander.Puzzle):
        return LIGHT_UP
    return MEANDER if puzzle.doubles else SIMPLE_LOOP
