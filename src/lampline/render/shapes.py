"""The shapes in which a puzzle describes its picture. Each lies on cells, so a terminal can draw it too."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, cell_name
from lampline.model.steps import Point

Side = tuple[int, int]
"""The step, down and right, to the neighbour on that side: `(-1, 0)` is north."""

CENTRE: Side = (0, 0)

Arc = tuple[int, int, Side, Side]
"""A row, a column, and the two sides of that cell that a line joins. One may be `CENTRE`."""


class Colour(NamedTuple):
    rgb: tuple[int, int, int]
    """Each from 0 to 255."""

    @property
    def lightness(self) -> float:
        """From 0 for black to 1 for white."""
        red, green, blue = self.rgb
        return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


class Tone(Enum):
    """The colours, by their purpose. Any two that touch also differ in lightness."""

    PAPER = 0xFFFFFF
    INK = 0x1B2233
    BLOCK = 0x232B40
    FAINT = 0x747B8C
    RULE = 0x9EA4B1
    SHADE = 0xE2E4EA
    LIGHT = 0xFFF0BF
    BEAM = 0xFFC83D
    LINE = 0x0F8B8D
    INSIDE = 0xB5E2DC
    DOUBT = 0xD9CCF5
    TRIAL = 0x8A55D6
    FAULT = 0xD7263D
    EVIDENCE = 0x2F6FE0
    CONCLUSION = 0x12803C
    SKY = 0xBBDDFF
    ROSE = 0xFFC9D9
    MINT = 0xBDEBC4
    PEACH = 0xFFD0A8
    LILAC = 0xE3CCFA
    AQUA = 0xAEE8EC

    @property
    def rgb(self) -> tuple[int, int, int]:
        red, green, blue = self.value.to_bytes(3)
        return red, green, blue

    @property
    def lightness(self) -> float:
        return Colour(self.rgb).lightness


Paint = Tone | Colour

TINTS = (Tone.SKY, Tone.ROSE, Tone.PEACH, Tone.LILAC, Tone.AQUA, Tone.MINT)
"""For groups of cells, which their letters tell apart without colour."""


class Symbol(Enum):
    BULB = auto()
    CROSS = auto()


class Emphasis(Enum):
    """The reasons to frame a cell. Each has its own outline, so that none relies on its colour."""

    FAULT = auto()
    EVIDENCE = auto()
    CONCLUSION = auto()


class Fill(NamedTuple):
    cells: tuple[Cell, ...]
    tone: Tone


class Beams(NamedTuple):
    """Bands of light along a row or a column, each from its first cell to its last."""

    spans: tuple[tuple[Cell, Cell], ...]


class Labels(NamedTuple):
    """One character in the middle of each cell."""

    texts: tuple[tuple[Cell, str], ...]
    tone: Tone
    as_paths: bool = False
    """Whether they are drawn without a font, as the digits 0 to 4 can be."""


class Tags(NamedTuple):
    """A short word on a dark badge: on a cell, beside a link, or right on a corner."""

    texts: tuple[tuple[Point, str], ...]
    central: bool = False
    """Whether it takes the middle of its cell, and not a corner."""


class Letters(NamedTuple):
    """The names of the groups to which each cell belongs."""

    texts: tuple[tuple[Cell, str], ...]


class Region(NamedTuple):
    """Many cells in one piece, with one letter."""

    cells: tuple[Cell, ...]
    letter: str


class Arrows(NamedTuple):
    """Each runs along a row or a column, and stops short of whatever is at its ends."""

    spans: tuple[tuple[Point, Point], ...]


class Halo(NamedTuple):
    """A broad, pale band under a stretch of line."""

    arcs: tuple[Arc, ...]


class Symbols(NamedTuple):
    cells: tuple[Cell, ...]
    symbol: Symbol
    tone: Tone
    is_solid: bool = False


class Frames(NamedTuple):
    cells: tuple[Cell, ...]
    emphasis: Emphasis


class Curves(NamedTuple):
    arcs: tuple[Arc, ...]
    tone: Tone


class Stubs(NamedTuple):
    """A line that enters each of these cells from one side, and stops short of the middle."""

    ends: tuple[tuple[int, int, Side], ...]
    tone: Tone


class Inside(NamedTuple):
    """The area that the closed loops among these arcs enclose."""

    arcs: tuple[Arc, ...]


class Bars(NamedTuple):
    """A cross on the border between each pair of neighbouring cells."""

    pairs: tuple[tuple[Cell, Cell], ...]
    tone: Tone


class Rings(NamedTuple):
    """Singles out whatever lies on the border between each pair of neighbouring cells."""

    pairs: tuple[tuple[Cell, Cell], ...]


Shape = (
    Fill
    | Beams
    | Labels
    | Symbols
    | Curves
    | Stubs
    | Inside
    | Bars
    | Frames
    | Rings
    | Tags
    | Letters
    | Region
    | Arrows
    | Halo
)

SAMPLE: Cell = (0, 0)


class LegendEntry(NamedTuple):
    """One entry of a legend: shapes on the cell `SAMPLE`, and what they mean."""

    shapes: tuple[Shape, ...]
    meaning: str


@dataclass(frozen=True, slots=True)
class Overlay:
    """What is laid over a board, with the words that explain it."""

    shapes: tuple[Shape, ...] = ()
    legend: tuple[LegendEntry, ...] = ()
    sentences: tuple[str, ...] = ()
    sequel: tuple["Overlay", ...] = ()
    """An argument that would crowd one board goes on over copies of it."""

    def __add__(self, more: "Overlay") -> "Overlay":
        shapes, legend = self.shapes + more.shapes, tuple(dict.fromkeys(self.legend + more.legend))
        return Overlay(shapes, legend, self.sentences + more.sentences, self.sequel + more.sequel)


@dataclass(frozen=True, slots=True)
class Picture:
    """A ruled board. Of two shapes of one sort, the later covers the earlier."""

    width: int
    height: int
    board: tuple[Shape, ...]
    overlay: Overlay = Overlay()
    further: tuple["Picture", ...] = ()
    """Later positions of the same board, to stand beside this one."""

    def __post_init__(self) -> None:
        framed = (cell for shape in self.overlay.shapes if isinstance(shape, Frames) for cell in shape.cells)
        for row, column in framed:
            if not (0 <= row < self.height and 0 <= column < self.width):
                raise BadInputError(
                    f"{cell_name((row, column))} is off this {self.width}x{self.height} board"
                )

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return self.board + self.overlay.shapes

    @property
    def panels(self) -> list["Picture"]:
        sequel = [replace(self, overlay=overlay) for overlay in self.overlay.sequel]
        return [self, *sequel, *(panel for later in self.further for panel in later.panels)]

    @property
    def arcs(self) -> list[Arc]:
        return [arc for shape in self.shapes if isinstance(shape, Curves) for arc in shape.arcs]

    @property
    def has_rulers(self) -> bool:
        """Whether rows and columns show their numbers, as they do when words may name a cell."""
        return bool(self.overlay.legend or self.overlay.sentences)
