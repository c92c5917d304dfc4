"""How each shape looks on paper. Lengths are in cells."""

from collections.abc import Iterable, Iterator, Sequence

from lampline.model.grid import Cell
from lampline.model.steps import Point
from lampline.render.digits import DIGIT_PEN, DIGITS
from lampline.render.shapes import (
    Arrows,
    Bars,
    Beams,
    Curves,
    Emphasis,
    Fill,
    Frames,
    Halo,
    Inside,
    Labels,
    Letters,
    Region,
    Rings,
    Shape,
    Stubs,
    Symbol,
    Symbols,
    Tags,
    Tone,
)
from lampline.render.vector import (
    STRAIGHT,
    Item,
    Path,
    Subpath,
    centred,
    circle,
    joined,
    line,
    rectangle,
    rounded_rectangle,
)

LABEL_SIZE = 0.72
RULE_WIDTH = 0.025
RIM_WIDTH = 0.075
CURVE_WIDTH = 0.19
STUB = 0.26
BEAM_WIDTH = 0.2
BADGE, BADGE_SHIFT = 0.2, 0.32
ARROWHEAD = 0.17
EVIDENCE_DASH = (0.09, 0.111)
"""Sixteen of these go once round a frame."""

LAYERS = {Inside: -2, Beams: -2, Halo: -2, Region: 1, Frames: 1, Rings: 1, Arrows: 1, Tags: 4, Letters: 4}


def board_items(
    width: int, height: int, shapes: Sequence[Shape], rim: float = RIM_WIDTH, rule: float = RULE_WIDTH
) -> list[Item]:
    rules = [line(0, row, width, 0) for row in range(1, height)]
    rules += [line(column, 0, 0, height) for column in range(1, width)]
    layered = sorted(shapes, key=_layer)
    faults = [shape for shape in shapes if isinstance(shape, Frames) and shape.emphasis is Emphasis.FAULT]
    return [
        *(item for shape in layered if _layer(shape) < 0 for item in _items(shape)),
        Path(rules, stroke=Tone.RULE, width=rule, rounded=False),
        Path([rectangle(0, 0, width, height)], stroke=Tone.INK, width=rim, rounded=False),
        *(item for shape in layered if _layer(shape) > 0 for item in _items(shape)),
        *_badges([(c + 0.84, r + 0.84, "!") for frames in faults for r, c in frames.cells], Tone.FAULT),
    ]


def _layer(shape: Shape) -> int:
    """The layer of a shape. Higher layers cover lower ones, and the ruled lines are layer 0."""
    if isinstance(shape, Fill):
        return -1 if shape.tone is Tone.BLOCK else -3
    # A supposed arc must not hide a link that is real.
    return 3 if isinstance(shape, Stubs) and shape.tone is Tone.LINE else LAYERS.get(type(shape), 2)


def _items(shape: Shape) -> Iterable[Item]:  # noqa: C901  # One case for each shape.
    match shape:
        case Fill(cells, tone):
            return [Path([rectangle(c, r, length, 1) for r, c, length in _runs(cells)], fill=tone)]
        case Beams(spans):
            beams = [line(c + 0.5, r + 0.5, right - c, low - r) for (r, c), (low, right) in spans]
            return [Path(beams, stroke=Tone.BEAM, width=BEAM_WIDTH)]
        case Labels(texts, tone, as_paths=True):
            strokes = [stroke for cell, text in texts for stroke in _on_each([cell], *DIGITS[text])]
            return [Path(strokes, stroke=tone, width=DIGIT_PEN)]
        case Labels(texts, tone):
            return [centred(c + 0.5, r + 0.5, text, LABEL_SIZE, tone) for (r, c), text in texts]
        case Tags(texts, central):
            return _badges([(*_badge_place(point, central), text) for point, text in texts], Tone.INK)
        case Letters(texts):
            return _badges([(*_badge_place(cell), text) for cell, text in texts], Tone.PAPER, Tone.INK)
        case Region(cells, letter):
            return [
                Path(_border(set(cells)), stroke=Tone.EVIDENCE, width=0.07),
                *_items(Letters(((cells[0], letter),))),
            ]
        case Arrows(spans):
            return _arrows(spans)
        case Halo(arcs):
            return [Path(joined(arcs), stroke=Tone.PEACH, width=0.55)]
        case Symbols(cells, Symbol.BULB, tone, is_solid):
            return _bulbs(cells, tone, is_solid)
        case Symbols(cells, _, tone):
            return _crosses(_between((cell, cell) for cell in cells), tone)
        case Bars(pairs, tone):
            return _crosses(_between(pairs), tone)
        case Rings(pairs):
            return [
                Path([circle(x, y, 0.25) for x, y in _between(pairs)], Tone.PAPER, Tone.CONCLUSION, 0.055)
            ]
        case Frames(cells, emphasis):
            return _frames(cells, emphasis)
        case Curves(arcs, tone):
            return _lines(joined(arcs), tone)
        case Stubs(ends, tone):
            stubs = [line(c + (1 + x) / 2, r + (1 + y) / 2, -x * STUB, -y * STUB) for r, c, (y, x) in ends]
            return _lines(stubs, tone)
        case Inside(arcs):
            return [Path([subpath for subpath in joined(arcs) if subpath.closed], fill=Tone.INSIDE)]


def _runs(cells: Iterable[Cell]) -> list[list[int]]:
    """The row, first column and length of each stretch of cells."""
    runs: list[list[int]] = []
    for row, column in sorted(set(cells)):
        if runs and runs[-1][0] == row and runs[-1][1] + runs[-1][2] == column:
            runs[-1][2] += 1
        else:
            runs.append([row, column, 1])
    return runs


def _lines(subpaths: Sequence[Subpath], tone: Tone, width: float = CURVE_WIDTH) -> Iterator[Path]:
    """Stroke lines. One that is only supposed is hollow, so that it differs even without colour."""
    yield Path(subpaths, stroke=tone, width=width)
    if tone is Tone.TRIAL:
        yield Path(subpaths, stroke=Tone.PAPER, width=width / 2.5)


def _border(cells: set[Cell]) -> list[Subpath]:
    level = [
        line(c, r + down, 1, 0) for r, c in cells for down in (0, 1) if (r + 2 * down - 1, c) not in cells
    ]
    upright = [
        line(c + right, r, 0, 1) for r, c in cells for right in (0, 1) if (r, c + 2 * right - 1) not in cells
    ]
    return sorted(level + upright)


def _arrows(spans: Sequence[tuple[Point, Point]]) -> Iterator[Path]:
    shafts, heads = [], []
    for (top, left), (row, column) in spans:
        length = abs(row - top) + abs(column - left)
        down, right = (row - top) / length, (column - left) / length
        before, after = 0.3, 0.27
        x, y, shaft = column + 0.5 - after * right, row + 0.5 - after * down, length - before - after
        shafts.append(line(x - shaft * right, y - shaft * down, (shaft - 0.1) * right, (shaft - 0.1) * down))
        sides = ((0.6 * down - right, -0.6 * right - down), (-1.2 * down, 1.2 * right))
        heads.append(Subpath(x, y, [(a * ARROWHEAD, b * ARROWHEAD, STRAIGHT) for a, b in sides], closed=True))
    yield Path(shafts, stroke=Tone.TRIAL, width=0.045)
    yield from (Path([head], fill=Tone.TRIAL) for head in heads)


def _on_each(cells: Iterable[Cell], *figure: Subpath) -> list[Subpath]:
    return [Subpath(c + x, r + y, segments, closed) for r, c in cells for x, y, segments, closed in figure]


def _bulbs(cells: Sequence[Cell], tone: Tone, is_solid: bool) -> Iterator[Path]:
    socket: tuple[Tone, Tone | None, float] = (
        (Tone.PAPER, tone, 0.04) if tone is Tone.TRIAL else (tone, None, 0)
    )
    yield Path(_on_each(cells, rounded_rectangle(0.375, 0.6, 0.25, 0.25, 0.07)), *socket)
    yield Path(_on_each(cells, circle(0.5, 0.425, 0.25)), tone if is_solid else Tone.PAPER, tone, width=0.065)


def _between(pairs: Iterable[tuple[Cell, Cell]]) -> list[tuple[float, float]]:
    return [((c + d + 1) / 2, (r + s + 1) / 2) for (r, c), (s, d) in pairs]


def _crosses(centres: Iterable[tuple[float, float]], tone: Tone) -> Iterator[Path]:
    size, width = (0.24, 0.11) if tone is Tone.TRIAL else (0.2, 0.06)
    arms = [line(x - size / 2, y - slope / 2, size, slope) for x, y in centres for slope in (size, -size)]
    return _lines(arms, tone, width)


def _frames(cells: Sequence[Cell], emphasis: Emphasis) -> Iterator[Path]:
    """Frame each cell, with a white edge that keeps the frame visible on a dark one."""
    outlines = _on_each(cells, rounded_rectangle(0.07, 0.07, 0.86, 0.86, 0.13))
    dash = EVIDENCE_DASH if emphasis is Emphasis.EVIDENCE else None
    yield Path(outlines, stroke=Tone.PAPER, width=0.1)
    yield Path(outlines, stroke=Tone[emphasis.name], width=0.055, dash=dash)


def _badge_place(point: Point, central: bool = False) -> tuple[float, float]:
    """Where a point's badge goes. A link's moves along the border, to leave its line or cross in view."""
    row, column = point
    shift = 0 if central and not (row % 1 or column % 1) else BADGE_SHIFT
    return column + 0.5 - (0 if column % 1 else shift), row + 0.5 - (0 if row % 1 else shift)


def _badges(badges: Sequence[tuple[float, float, str]], tone: Tone, ink: Tone = Tone.PAPER) -> Iterator[Item]:
    for x, y, text in badges:
        half = max(BADGE, 0.08 + 0.075 * len(text))
        yield Path([rounded_rectangle(x - half, y - BADGE, 2 * half, 2 * BADGE, BADGE)], tone, ink, 0.02)
        yield centred(x, y, text, 0.31, ink)
