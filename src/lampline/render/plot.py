"""A curve alone on paper, in millimetres, for pen plotters and cutters."""

import re
from dataclasses import dataclass
from math import floor, inf
from typing import Self

from lampline.model.errors import BadInputError
from lampline.render.shapes import Inside, Picture, Tone
from lampline.render.vector import Page, Path, joined

PAPERS = {
    "a6": (105, 148),
    "a5": (148, 210),
    "a4": (210, 297),
    "a3": (297, 420),
    "a2": (420, 594),
    "a1": (594, 841),
    "a0": (841, 1189),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
GRAIN = 0.002
"""A cell's side is a multiple of this. Every move is then written exactly, so the path closes."""

PEN_SHARE = 0.16
"""The width of the line, as a share of a cell, when no pen is named."""


@dataclass(frozen=True, slots=True)
class Plot:
    """Where a board's cells fall on the paper."""

    width: float
    height: float
    left: float
    top: float
    cell: float
    pen: float

    @classmethod
    def fitting(cls, picture: Picture, paper: str, margin: float, pen: float | None) -> Self:
        """The cells that the curve visits are centred, and as large as the margin allows."""
        if not 0 <= margin < inf or not (pen is None or 0 < pen < inf):
            raise BadInputError("the margin must be 0 mm or more, and the pen wider than 0 mm")
        arcs = picture.arcs
        rows, columns = {arc[0] for arc in arcs}, {arc[1] for arc in arcs}
        across, down = max(columns) + 1 - min(columns), max(rows) + 1 - min(rows)
        width, height = _paper_size(paper, sideways=across > down)
        cell = floor(min((width - 2 * margin) / across, (height - 2 * margin) / down) / GRAIN) * GRAIN
        if cell <= 0:
            raise BadInputError(f"a margin of {margin:g} mm leaves no room on {width:g}x{height:g} mm")
        left = (width - across * cell) / 2 - min(columns) * cell
        top = (height - down * cell) / 2 - min(rows) * cell
        return cls(width, height, left, top, cell, pen or max(cell * PEN_SHARE, GRAIN))

    def page(self, picture: Picture) -> Page:
        fill = Tone.INSIDE if any(isinstance(shape, Inside) for shape in picture.shapes) else None
        curve = Path(joined(picture.arcs, self.cell, self.left, self.top), fill, Tone.INK, self.pen)
        return Page(self.width, self.height, "mm", [curve])


def _paper_size(paper: str, sideways: bool) -> tuple[float, float]:
    """A named paper is turned to suit the picture."""
    name = paper.strip().lower()
    if name in PAPERS:
        short, long = PAPERS[name]
        return (long, short) if sideways else (short, long)
    if match := re.fullmatch(r"(\d{1,4}(?:\.\d+)?)x(\d{1,4}(?:\.\d+)?)(?:mm)?", name):
        return float(match[1]), float(match[2])
    raise BadInputError(f"{paper!r} is not a paper: give WxH in millimetres, or one of {', '.join(PAPERS)}")
