"""How each shape looks on paper. Lengths are in cells."""

from collections.abc import Iterable, Iterator, Sequence

from lampline.model.grid import Cell
from lampline.render.shapes import (
    Bars,
    Beams,
    Curves,
    Emphasis,
    Fill,
    Frames,
    Inside,
    Labels,
    Rings,
    Shape,
    Stubs,
    Symbol,
    Symbols,
    Tags,
    Tone,
)
from lampline.render.vector import (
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
TRIAL_DOTS = (0.01, 0.24)
EVIDENCE_DASH = (0.09, 0.111)
"""Sixteen of these go once round a frame."""


def board_items(width: int, height: int, shapes: Sequence[Shape], rim: float = RIM_WIDTH) -> list[Item]:
    rules = [line(0, row, width, 0) for row in range(1, height)]
    rules += [line(column, 0, 0, height) for column in range(1, width)]
    layered = sorted(shapes, key=_layer)
    faults = [shape for shape in shapes if isinstance(shape, Frames) and shape.emphasis is Emphasis.FAULT]
    return [
        *(item for shape in layered if _layer(shape) < 0 for item in _items(shape)),
        Path(rules, stroke=Tone.RULE, width=RULE_WIDTH, rounded=False),
        Path([rectangle(0, 0, width, height)], stroke=Tone.INK, width=rim, rounded=False),
        *(item for shape in layered if _layer(shape) > 0 for item in _items(shape)),
        *_badges([(cell, "!") for frames in faults for cell in frames.cells]),
    ]


def _layer(shape: Shape) -> int:
    """Higher layers cover lower ones. The rules are layer 0."""
    if isinstance(shape, Fill):
        return -1 if shape.tone is Tone.BLOCK else -3
    return {Inside: -2, Beams: -2, Frames: 1, Rings: 1}.get(type(shape), 2)


def _items(shape: Shape) -> Iterable[Item]:  # noqa: C901  # One case for each shape.
    match shape:
        case Fill(cells, tone):
            return [Path([rectangle(c, r, length, 1) for r, c, length in _runs(cells)], fill=tone)]
        case Beams(spans):
            beams = [line(c + 0.5, r + 0.5, right - c, low - r) for (r, c), (low, right) in spans]
            return [Path(beams, stroke=Tone.BEAM, width=BEAM_WIDTH)]
        case Labels(texts, tone):
            return [centred(c + 0.5, r + 0.5, text, LABEL_SIZE, tone) for (r, c), text in texts]
        case Tags(numbers):
            return _badges([(cell, str(number)) for cell, number in numbers], 0.18, Tone.INK)
        case Symbols(cells, Symbol.BULB, tone):
            return _bulbs(cells, tone)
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
            dash = TRIAL_DOTS if tone is Tone.TRIAL else None
            return [Path(joined(arcs), stroke=tone, width=CURVE_WIDTH, dash=dash)]
        case Stubs(ends, tone):
            stubs = [line(c + (1 + x) / 2, r + (1 + y) / 2, -x * STUB, -y * STUB) for r, c, (y, x) in ends]
            return [Path(stubs, stroke=tone, width=CURVE_WIDTH)]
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


def _on_each(cells: Iterable[Cell], *figure: Subpath) -> list[Subpath]:
    return [Subpath(c + x, r + y, segments, closed) for r, c in cells for x, y, segments, closed in figure]


def _bulbs(cells: Sequence[Cell], tone: Tone) -> Iterator[Path]:
    yield Path(_on_each(cells, rounded_rectangle(0.375, 0.6, 0.25, 0.25, 0.07)), fill=tone)
    yield Path(_on_each(cells, circle(0.5, 0.425, 0.25)), fill=Tone.PAPER, stroke=tone, width=0.065)


def _between(pairs: Iterable[tuple[Cell, Cell]]) -> list[tuple[float, float]]:
    return [((c + d + 1) / 2, (r + s + 1) / 2) for (r, c), (s, d) in pairs]


def _crosses(centres: Iterable[tuple[float, float]], tone: Tone) -> Iterator[Path]:
    arms = [line(x - 0.1, y - slope / 2, 0.2, slope) for x, y in centres for slope in (0.2, -0.2)]
    yield Path(arms, stroke=tone, width=0.06)


def _frames(cells: Sequence[Cell], emphasis: Emphasis) -> Iterator[Path]:
    """A white edge keeps a frame visible on a dark cell."""
    outlines = _on_each(cells, rounded_rectangle(0.07, 0.07, 0.86, 0.86, 0.13))
    dash = EVIDENCE_DASH if emphasis is Emphasis.EVIDENCE else None
    yield Path(outlines, stroke=Tone.PAPER, width=0.1)
    yield Path(outlines, stroke=Tone[emphasis.name], width=0.055, dash=dash)


def _badges(texts: Sequence[tuple[Cell, str]], x: float = 0.84, tone: Tone = Tone.FAULT) -> Iterator[Item]:
    yield Path(_on_each((cell for cell, _ in texts), circle(x, 0.17, 0.18)), tone, Tone.PAPER, 0.02)
    yield from (centred(c + x, r + 0.17, text, 0.28, Tone.PAPER) for (r, c), text in texts)
