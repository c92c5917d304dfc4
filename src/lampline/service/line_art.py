"""Line art whose board comes from an image, from words or from a photograph."""

from base64 import b64decode
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lampline import meander
from lampline.formats.entries import Entry
from lampline.kinds import Limits
from lampline.meander.drawing import photo_drawing
from lampline.meander.shape.image import from_image, from_text
from lampline.meander.shape.photo import portrait
from lampline.meander.tiles import UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyPuzzle, Record
from lampline.render.drawing import Drawing
from lampline.render.plot import LETTER_PEN_SHARE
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


class Source(NamedTuple):
    """One of `image`, `text` and `photo`, with its options."""

    image: Path | None = None
    text: str | None = None
    font: Path | None = None
    photo: Path | None = None
    every_cell: bool = False
    invert: bool = False

    def prepared(
        self, draw: Draw, size: tuple[int, int] | None, doubles: bool, budget: Budget
    ) -> tuple[Draw, Entry]:
        if (file := self.photo or self.image) is None:
            size = size or paper_of(draw.look or {}).cells(LETTER_PEN_SHARE, sideways=True)
            text = (self.text or "").replace("\\n", "\n")
            return draw, Entry(
                from_text(text, budget, font=self.font, size=size, doubles=doubles), "matrix", 1
            )
        if self.photo and (draw.trim or draw.each_piece or not doubles):
            raise BadInputError(
                "--photo needs double tiles, and takes no --no-doubles, --trim or --each-piece"
            )
        try:
            if self.photo:
                photo = DrawPhoto(**vars(draw), every_cell=self.every_cell)
                return photo, photo.entry(file.read_bytes(), size, self.invert, budget)
            shape = from_image(file.read_bytes(), budget, size=size, invert=self.invert, doubles=doubles)
            return draw, Entry(shape, "matrix", 1)
        except BadInputError as error:
            raise BadInputError(f"{file}: {error}") from None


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
            svg, fields, *_ = next(draw.answers(entry, limits))
        return {
            "svg": svg.decode(),
            "width": entry.puzzle.width,
            "height": entry.puzzle.height,
            "warning": fields.get("warning"),
        }
