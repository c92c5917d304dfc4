"""What `draw` gives back."""

from dataclasses import dataclass

from lampline.render import layout
from lampline.render.formats import PICTURE_FORMATS
from lampline.render.pdf import Typeface
from lampline.render.plot import Plot
from lampline.render.shapes import Picture
from lampline.render.terminal import to_text
from lampline.render.vector import Page
from lampline.runtime.budget import Budget


@dataclass(frozen=True, slots=True, repr=False)
class Drawing:
    """A picture that shows itself in a notebook. PNG and PDF need the `print` extra."""

    picture: Picture
    plot: Plot | None = None
    title: str = ""
    """It stands above the board, except in a plot or a terminal."""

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


def rendered(drawing: Drawing, ending: str, budget: Budget) -> bytes:
    """The drawing as a file in one of `PICTURE_FORMATS`."""
    format = PICTURE_FORMATS[ending]
    if drawing.title and not drawing.plot and format.uses_own_font:
        Typeface().check(drawing.title, "the title", "change the title, or take the SVG")
    return format.write(_page(drawing), budget)


def warning_of(drawing: Drawing) -> str | None:
    return drawing.plot.warning(drawing.picture) if drawing.plot else None


def _page(drawing: Drawing) -> Page:
    return drawing.plot.page(drawing.picture) if drawing.plot else layout.page(drawing.picture, drawing.title)
