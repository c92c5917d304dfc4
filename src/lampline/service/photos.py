"""A photograph as one closed line."""

from base64 import b64decode
from dataclasses import dataclass

from lampline import meander
from lampline.formats.entries import Entry
from lampline.kinds import Limits
from lampline.meander.drawing import photo_drawing
from lampline.meander.shape.photo import portrait
from lampline.meander.tiles import UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyPuzzle, Record
from lampline.render.drawing import Drawing
from lampline.runtime.budget import Budget
from lampline.service.answers import Answer
from lampline.service.drawing import Draw, Look, Shown, paper_of

MOST_PAGE_SIDE = 500


@dataclass(frozen=True)
class DrawPhoto(Draw):
    every_cell: bool = False

    def entry(self, photo: bytes, size: tuple[int, int] | None, invert: bool, budget: Budget) -> Entry:
        """The board whose holes are the cells that the line leaves out, with the line as its solution."""
        paper, seed = paper_of(self.look or {}), self.seed or 0
        tiles = portrait(
            photo, budget, size=size, paper=paper, every_cell=self.every_cell, seed=seed, invert=invert
        )
        return Entry(
            meander.Puzzle([[min(tile, UNKNOWN) for tile in row] for row in tiles]), "matrix", 1, tiles
        )

    def _shown(self, entry: Entry, limits: Limits) -> Answer[Shown]:
        return Answer({"solution": entry.solution}, {"solution": entry.solution})

    def _drawing(self, puzzle: AnyPuzzle, shown: Shown) -> Drawing:
        look = self.look or {}
        return photo_drawing(shown["solution"], look.get("fill", False), paper_of(look))


@dataclass(frozen=True)
class Photo:
    """What the page asks."""

    data: str
    """In Base64."""
    size: int = 300
    every_cell: bool = False
    seed: int = 0
    look: Look | None = None

    def plotted(self, limits: Limits) -> Record:
        if not 1 <= self.size <= MOST_PAGE_SIDE:
            raise BadInputError(f"the page draws a photograph with up to {MOST_PAGE_SIDE} cells a side")
        try:
            photo = b64decode(self.data)
        except ValueError:
            raise BadInputError("the data is not Base64") from None
        draw = DrawPhoto(seed=self.seed, look=self.look, form="svg", every_cell=self.every_cell)
        with Budget(**limits).shared() as budget:
            entry = draw.entry(photo, (self.size, self.size), False, budget)
            svg, fields, _, _ = next(draw.answers(entry, limits))
        return {
            "svg": svg.decode(),
            "width": entry.puzzle.width,
            "height": entry.puzzle.height,
            "warning": fields.get("warning"),
        }
