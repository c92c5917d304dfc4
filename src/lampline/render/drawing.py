"""What `draw` gives back."""

from dataclasses import dataclass, replace
from typing import Annotated

from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.options import Range, checked
from lampline.render import layout, print_style
from lampline.render.formats import PICTURE_FORMATS
from lampline.render.pdf import Typeface
from lampline.render.plot import Plot
from lampline.render.shapes import Picture
from lampline.render.terminal import to_text
from lampline.render.vector import Page
from lampline.runtime.budget import Budget

LEAST_CELL = 1
CellSide = Annotated[float, Range(LEAST_CELL, 100)]
WholeWidth = Annotated[float, Range(5, 2000)]
"""All in millimetres."""


@dataclass(frozen=True, slots=True, repr=False)
class Drawing:
    """A picture that shows itself in a notebook. PNG and PDF need the `print` extra."""

    picture: Picture
    plot: Plot | None = None
    title: str = ""
    """It stands above the board, except in a plot, in the print style or in a terminal."""
    is_for_print: bool = False
    cell: float | None = None
    """The side of a cell in millimetres."""
    across: float | None = None
    """The width of the whole picture in millimetres, in place of `cell`."""

    def svg(self) -> str:
        return rendered(self, "svg", Budget()).decode()

    def png(self) -> bytes:
        return rendered(self, "png", Budget())

    def pdf(self) -> bytes:
        return rendered(self, "pdf", Budget())

    def text(self, colour: bool = False) -> str:
        """The picture for a terminal. `colour` adds escape codes, which say nothing new."""
        return to_text(self.picture, colour)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Drawing of a {self.picture.width}x{self.picture.height} board>"


def styled(drawing: Drawing, *, print: bool, cell: float | None, across: float | None = None) -> Drawing:
    """The drawing with the options `print`, `cell` and `across` of `draw`."""
    cell, across = checked("cell", cell, CellSide | None), checked("across", across, WholeWidth | None)
    if cell and across:
        raise BadInputError(named("cell") + " and " + named("across") + " both set the size; give one")
    if (cell or across) and drawing.plot:
        size = named("cell" if cell else "across")
        raise BadInputError("a plot fills its " + named("paper") + ", so it takes no " + size)
    if across and across < LEAST_CELL * (columns := drawing.picture.width):
        raise BadInputError(f"{columns} columns need at least " + named("across", LEAST_CELL * columns))
    return replace(drawing, is_for_print=print, cell=cell, across=across)


def rendered(drawing: Drawing, ending: str, budget: Budget) -> bytes:
    """The drawing as a file in one of `PICTURE_FORMATS`."""
    format = PICTURE_FORMATS[ending]
    if drawing.title and format.uses_own_font:
        drawing = replace(drawing, title=Typeface().printable(drawing.title))
    return format.write(_page(drawing), budget)


def warning_of(drawing: Drawing) -> str | None:
    return drawing.plot.warning(drawing.picture) if drawing.plot else None


def _page(drawing: Drawing) -> Page:
    if drawing.plot:
        # The line is as wide as its pen, however fine that is.
        press = print_style.PRESS._replace(line=0) if drawing.is_for_print else None
        return drawing.plot.page(drawing.picture)._replace(press=press)
    if not drawing.is_for_print:
        return layout.page(drawing.picture, drawing.title, drawing.cell, drawing.across)
    picture, cell = print_style.single(drawing.picture), drawing.cell or print_style.USUAL_CELL
    if any(panel.has_rulers for panel in picture.panels):
        return print_style.for_press(layout.page(picture, cell=cell, across=drawing.across))
    return print_style.for_press(print_style.bare_page(picture, cell, drawing.across))
