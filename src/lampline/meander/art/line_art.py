"""Line art, for Python, the command and the page: a shape, then a line through it, then a drawing."""

from pathlib import Path
from typing import NamedTuple

from lampline.meander.art.filling import filled
from lampline.meander.art.trimming import Trimming, obstacle, trimming
from lampline.meander.picture import unchecked_picture
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import UNKNOWN
from lampline.model.errors import BadInputError, NoSolutionError
from lampline.model.messages import joined, named
from lampline.model.options import MEANDERS, Request, option
from lampline.model.puzzle import check_kind
from lampline.render.drawing import Drawing
from lampline.render.plot import HEAVY_PEN_SHARE, PEN_SHARE, Paper, Plot
from lampline.render.shapes import CENTRE, Picture
from lampline.runtime.budget import Budget


class Outline(NamedTuple):
    """The board to fill."""

    puzzle: Puzzle
    trimming: Trimming | None = None
    line: Grid | None = None
    """A photograph comes with its line, and its holes are the cells that the line leaves out."""


class LineArt(Request):
    image: Path | bytes | None = option(
        None, "The board's shape, from an image or an SVG.", metavar="FILE", genres=MEANDERS, read=Path
    )
    text: str | None = option(
        None,
        "The shape is these letters, each filled. \\n starts a new line.",
        metavar="WORDS",
        genres=MEANDERS,
    )
    font: Path | None = option(
        None, "For --text: a TrueType or OpenType font.", metavar="FILE", genres=MEANDERS, read=Path
    )
    photo: Path | bytes | None = option(
        None, "Plot one line whose density follows a picture.", metavar="FILE", genres=MEANDERS, read=Path
    )
    every_cell: bool = option(False, "For --photo: leave no cell out.", genres=MEANDERS)
    invert: bool = option(False, "For --image and --photo: ink the light part.", genres=MEANDERS)
    trim: bool = option(False, "Remove the cells that keep a shape from having a solution.", genres=MEANDERS)
    each_piece: bool = option(False, "Fill each piece of a shape with a line of its own.", genres=MEANDERS)
    fill: bool = option(False, "Colour the inside of the loop.", genres=MEANDERS)
    plot: bool = option(False, "Only a solution's curve, as one closed path in millimetres.", genres=MEANDERS)
    paper: str | None = option(
        None, "For --plot: a0 to a6, letter, legal, tabloid or WxH. [a4]", metavar="SIZE", genres=MEANDERS
    )
    margin: float = option(
        Paper.margin, "For --plot: the least space around it.", metavar="MM", genres=MEANDERS
    )
    pen: float | None = option(None, "For --plot: the width of the line.", metavar="MM", genres=MEANDERS)
    seed: int | None = option(None, "Draw a random solution, which this number picks.")
    size: tuple[int, int] | None = None
    doubles: bool = True

    def __post_init__(self) -> None:
        """A bad paper or a clash of options is refused before any long work."""
        self._paper()
        if len(self.sources) > 1:
            raise BadInputError(joined(" and ", *map(named, self.sources)) + " each give a board; give one")

    @property
    def sources(self) -> list[str]:
        """The options that are given in place of a puzzle."""
        return [name for name in ("image", "text", "photo") if getattr(self, name) is not None]

    @property
    def is_in_pieces(self) -> bool:
        return self.each_piece or self.text is not None

    def shape(self, puzzle: Puzzle | None, budget: Budget) -> Outline:
        if (puzzle is None) != bool(self.sources):
            raise BadInputError(
                "expected a meander.Puzzle, a photo, an image or a text, and just one of them"
            )
        outline = self._from_source(budget) if puzzle is None else Outline(puzzle)
        check_kind(outline.puzzle, Puzzle.kind)
        if not self.trim and self.text is None:
            return outline
        trimmed = trimming(outline.puzzle, budget, self.is_in_pieces)
        return Outline(trimmed.puzzle if trimmed.cells else outline.puzzle, trimmed)

    def line(self, shape: Puzzle, budget: Budget) -> Grid:
        """For art any solution will do, and one that looks random is best."""
        try:
            seed = self.seed or 0
            return filled(shape, budget, seed=seed, each_piece=self.is_in_pieces, keep_openings=self.fill)
        except NoSolutionError as error:
            found = obstacle(shape, budget, self.is_in_pieces)
            raise NoSolutionError(found[1] if found else str(error)) from None

    def of_line(self, shape: Puzzle, tiles: Grid) -> Drawing:
        """The tiles are not checked, since they may make a loop in each piece."""
        if self.photo is not None:  # A cell that the line leaves out is white, unlike a hole.
            shown = unchecked_picture(Puzzle.blank(shape.width, shape.height), tiles, self.fill)
            return Drawing(shown, Plot.fitting(shown, self._paper(), HEAVY_PEN_SHARE))
        shown = unchecked_picture(shape, tiles, self.fill)
        return Drawing(shown, Plot.fitting(shown, self._paper(), PEN_SHARE) if self.plot else None)

    def of_position(self, puzzle: Puzzle, shown: Picture) -> Drawing:
        if not self.plot:
            return Drawing(shown)
        tiled = {arc[:2] for arc in shown.arcs if CENTRE not in arc[2:]}
        if shown.has_rulers or not tiled.issuperset(puzzle.cells_with([UNKNOWN])):
            raise BadInputError("a plot is the one closed path of a solution, and this is no solution")
        return Drawing(shown, Plot.fitting(shown, self._paper()))

    def _paper(self) -> Paper:
        return Paper(Paper.name if self.paper is None else self.paper, self.margin, self.pen)

    def _from_source(self, budget: Budget) -> Outline:
        from lampline.meander.art.image import from_text

        if self.text is not None:
            size = self.size or self._paper().cells(HEAVY_PEN_SHARE, sideways=True)
            text = self.text.replace("\\n", "\n")
            return Outline(from_text(text, budget, font=self.font, size=size, doubles=self.doubles))
        if self.photo is not None and (self.trim or self.each_piece or not self.doubles):
            others = joined(", ", named("doubles", False), named("trim")) + " or " + named("each_piece")
            raise BadInputError(named("photo") + " needs double tiles, and takes no " + others)
        if not isinstance(file := self.photo or self.image or b"", Path):
            return self._from_picture(file, budget)
        try:
            return self._from_picture(file.read_bytes(), budget, file.absolute().parent)
        except BadInputError as error:
            raise BadInputError(f"{file}: " + str(error)) from None

    def _from_picture(self, data: bytes, budget: Budget, folder: Path | None = None) -> Outline:
        from lampline.meander.art.image import from_image
        from lampline.meander.art.photo import portrait

        if self.photo is None:
            return Outline(
                from_image(
                    data, budget, size=self.size, invert=self.invert, doubles=self.doubles, folder=folder
                )
            )
        paper, seed = self._paper(), self.seed or 0
        tiles = portrait(
            data,
            budget,
            size=self.size,
            paper=paper,
            every_cell=self.every_cell,
            seed=seed,
            invert=self.invert,
            folder=folder,
        )
        return Outline(Puzzle([[min(tile, UNKNOWN) for tile in row] for row in tiles]), line=tiles)
