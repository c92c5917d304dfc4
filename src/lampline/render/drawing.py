"""What `draw` gives back."""

from dataclasses import dataclass

from lampline.render import layout
from lampline.render.ink import Sheet
from lampline.render.plot import Plot
from lampline.render.shapes import Picture


@dataclass(frozen=True, slots=True, repr=False)
class Drawing:
    """A picture that shows itself in a notebook. PNG and PDF need the `print` extra."""

    picture: Picture
    plot: Plot | None = None

    def svg(self) -> str:
        from lampline.render.svg import to_svg

        return to_svg(self._sheet())

    def png(self) -> bytes:
        from lampline.render.png import to_png

        return to_png(self._sheet())

    def pdf(self) -> bytes:
        from lampline.render.fonts import Typeface

        face = Typeface()  # First, as it explains a missing extra.
        from lampline.render.pdf import to_pdf

        return to_pdf([self._sheet()], face)

    def text(self, colour: bool = False) -> str:
        """For a terminal. `colour` adds escape codes, which say nothing that the characters do not."""
        from lampline.render.terminal import to_text

        return to_text(self.picture, colour)

    def _sheet(self) -> Sheet:
        return self.plot.sheet(self.picture) if self.plot else layout.sheet(self.picture)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Drawing of a {self.picture.width}x{self.picture.height} board>"
