"""What `draw` gives back."""

from dataclasses import dataclass
from typing import Literal

from lampline.render import layout
from lampline.render.pdf import Typeface, to_pdf
from lampline.render.plot import Plot
from lampline.render.raster import to_png
from lampline.render.shapes import Picture
from lampline.render.svg import to_svg
from lampline.render.terminal import to_text
from lampline.render.vector import Page
from lampline.runtime.budget import Budget

Form = Literal["svg", "png", "pdf", "text", "coloured text"]


@dataclass(frozen=True, slots=True, repr=False)
class Drawing:
    """A picture that shows itself in a notebook. PNG and PDF need the `print` extra."""

    picture: Picture
    plot: Plot | None = None
    title: str = ""
    """It stands above the board, except in a plot or a terminal."""

    def svg(self) -> str:
        return to_svg(_page(self))

    def png(self) -> bytes:
        return rendered(self, "png", Budget())

    def pdf(self) -> bytes:
        return to_pdf([_page(self)], Typeface())

    def text(self, colour: bool = False) -> str:
        """For a terminal. `colour` adds escape codes, which say nothing that the characters do not."""
        return to_text(self.picture, colour)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Drawing of a {self.picture.width}x{self.picture.height} board>"


def rendered(drawing: Drawing, form: Form, budget: Budget) -> bytes:
    """Text comes as UTF-8."""
    if drawing.title and not drawing.plot and form in ("png", "pdf"):
        Typeface().check(drawing.title, "the title", "change the title, or take the SVG")
    if form == "png":
        return to_png(_page(drawing), budget)
    if form == "pdf":
        return drawing.pdf()
    return (drawing.svg() if form == "svg" else drawing.text(form == "coloured text")).encode()


def warning_of(drawing: Drawing) -> str | None:
    return drawing.plot.warning(drawing.picture) if drawing.plot else None


def _page(drawing: Drawing) -> Page:
    return drawing.plot.page(drawing.picture) if drawing.plot else layout.page(drawing.picture, drawing.title)
