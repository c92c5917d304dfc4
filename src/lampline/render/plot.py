"""A curve alone on paper, in millimetres, for pen plotters and cutters."""

import re
from dataclasses import dataclass
from math import floor, inf, sqrt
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

HEAVY_PEN_SHARE = 0.25
"""For photographs and letters, which should be dark. Two arcs in a cell still lie 2/3 of a pen apart."""

DOUBLE_GAP = sqrt(2) - 1
"""Between two arcs in one cell, as a share of it. Any other two lines lie a whole cell apart."""


@dataclass(frozen=True)
class Paper:
    """What is plotted on, and with."""

    name: str = "a4"
    margin: float = 15
    pen: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.margin < inf or not (self.pen is None or 0 < self.pen < inf):
            raise BadInputError("the margin must be 0 mm or more, and the pen wider than 0 mm")
        width, height = self.size(sideways=False)
        if min(width, height) <= 2 * self.margin:
            raise BadInputError(f"a margin of {self.margin:g} mm leaves no room on {width:g}x{height:g} mm")

    def size(self, sideways: bool) -> tuple[float, float]:
        """The width and height in millimetres. A named paper is turned to suit the picture."""
        name = self.name.strip().lower()
        if name in PAPERS:
            short, long = PAPERS[name]
            return (long, short) if sideways else (short, long)
        if match := re.fullmatch(r"(\d{1,4}(?:\.\d+)?)x(\d{1,4}(?:\.\d+)?)(?:mm)?", name):
            return float(match[1]), float(match[2])
        raise BadInputError(
            f"{self.name!r} is not a paper: give WxH in millimetres, or one of {', '.join(PAPERS)}"
        )

    def cells(self, pen_share: float, sideways: bool) -> tuple[int, int] | None:
        """How many cells fit across and down if the pen is that share of one. None without a pen."""
        if self.pen is None:
            return None
        (width, height), cell = self.room(sideways), self.pen / pen_share
        return int(width / cell), int(height / cell)

    def room(self, sideways: bool) -> tuple[float, float]:
        width, height = self.size(sideways)
        return width - 2 * self.margin, height - 2 * self.margin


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
    def fitting(cls, picture: Picture, paper: Paper, pen_share: float = PEN_SHARE) -> Self:
        """Centre the cells that the curve visits, as large as the margin allows."""
        arcs = picture.arcs
        rows, columns = {arc[0] for arc in arcs}, {arc[1] for arc in arcs}
        across, down = max(columns) + 1 - min(columns), max(rows) + 1 - min(rows)
        (width, height), room = paper.size(across > down), paper.room(across > down)
        cell = floor(min(room[0] / across, room[1] / down) / GRAIN) * GRAIN
        if cell <= 0:
            raise BadInputError(f"a margin of {paper.margin:g} mm leaves no room for {across}x{down} cells")
        left = (width - across * cell) / 2 - min(columns) * cell
        top = (height - down * cell) / 2 - min(rows) * cell
        return cls(width, height, left, top, cell, paper.pen or max(cell * pen_share, GRAIN))

    def page(self, picture: Picture) -> Page:
        fill = Tone.INSIDE if any(isinstance(shape, Inside) for shape in picture.shapes) else None
        curve = Path(joined(picture.arcs, self.cell, self.left, self.top), fill, Tone.INK, self.pen)
        return Page(self.width, self.height, "mm", [curve])

    def warning(self, picture: Picture) -> str | None:
        if self.pen < self.cell * DOUBLE_GAP:
            return None
        arcs = picture.arcs
        gap = self.cell * (DOUBLE_GAP if len({arc[:2] for arc in arcs}) < len(arcs) else 1)
        remedy = "take a finer pen, fewer cells or larger paper"
        return (
            f"a pen of {self.pen:g} mm merges lines that lie {gap:.2f} mm apart: {remedy}"
            if self.pen >= gap
            else None
        )
