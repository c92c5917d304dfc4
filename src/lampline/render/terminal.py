"""Draws a picture in characters. Colour is only ever an addition: every shape has characters of its own."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, product
from operator import or_

from lampline.model.grid import Cell
from lampline.model.steps import Point
from lampline.render.shapes import (
    CENTRE,
    Arc,
    Arrows,
    Bars,
    Curves,
    Emphasis,
    Fill,
    Frames,
    Halo,
    Inside,
    Labels,
    Letters,
    Picture,
    Region,
    Rings,
    Shape,
    Side,
    Stubs,
    Symbol,
    Symbols,
    Tags,
    Tone,
)

TEXT_WIDTH = 78

Spot = tuple[int, int]
"""A line and a column of characters."""

BLANK, EMPTY_CELL = " ", "·"
TEXTURES = {Tone.BLOCK: "█", Tone.LIGHT: "░", Tone.INSIDE: "░"}
"""What stands for a background where there is no colour."""

BRACKETS = {Emphasis.FAULT: "!!", Emphasis.EVIDENCE: "()", Emphasis.CONCLUSION: "[]"}
CROSS = "\u00d7"
SYMBOLS = {Symbol.BULB: "●", Symbol.CROSS: CROSS}
TRIAL_SYMBOLS = {Symbol.BULB: "○", Symbol.CROSS: "-"}
TRIAL_BAR = "x"
"""Between two cells, a dash would look like a link."""

RINGED = {CROSS: "⊗", TRIAL_BAR: "⊗", "│": "║", "┃": "║", "┊": "║"}
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""A tag's digits must not pass for part of a clue."""

ARROWS = {(-1, 0): "↑", (0, 1): "→", (1, 0): "↓", (0, -1): "←"}
ORDER = {Arrows: 1, Frames: 2, Rings: 2, Tags: 3, Letters: 3, Region: 3}

SIDE_BITS: dict[Side, int] = {CENTRE: 0, (-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}
THIN, HEAVY, DOTTED = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", " ╵╶└╷┊┌├╴┘┈┴┐┤┬┼"
"""Each is indexed by the bits of the sides that a line reaches."""

LINES = {Tone.INK: HEAVY, Tone.TRIAL: DOTTED}
MIRRORS = {frozenset({9, 6}): "\u2571", frozenset({3, 12}): "\u2572"}


class Screen:
    """The characters of a picture. `pitch` is the columns and lines of a cell, by default the fewest."""

    def __init__(
        self, width: int, height: int, shapes: Sequence[Shape], pitch: tuple[int, int] | None = None
    ) -> None:
        self.across, self.down = pitch or _pitch(shapes)
        self.columns, self.lines = (
            self.across * (width - 1) + max(self.across - 1, 3),
            self.down * (height - 1) + 1,
        )
        self._letters: dict[Spot, tuple[str, Tone]] = {}
        self._backgrounds: dict[Spot, Tone] = {}
        self._framed: set[Spot] = set()
        self._arcs: dict[Spot, set[int]] = defaultdict(set)
        for cell in product(range(height), range(width)):
            self._letters[self.centre(cell)] = EMPTY_CELL, Tone.RULE
        for shape in sorted(shapes, key=lambda shape: ORDER.get(type(shape), 0)):
            self._draw(shape)

    def centre(self, point: Point) -> Spot:
        """The line and column of a point. One on the rim is drawn just inside it."""
        y, x = round(point[0] * self.down), round(point[1] * self.across) + 1
        return min(max(y, 0), self.lines - 1), min(max(x, 0), self.columns - 1)

    def rows(self, colour: bool) -> list[str]:
        return [self._coloured(y) if colour else self._plain(y) for y in range(self.lines)]

    def _plain(self, y: int) -> str:
        spots = ((y, x) for x in range(self.columns))
        return "".join(
            self._letters[spot][0] if spot in self._letters else self._texture(spot) for spot in spots
        )

    def _texture(self, spot: Spot) -> str:
        return TEXTURES.get(self._backgrounds.get(spot, Tone.PAPER), BLANK)

    def _coloured(self, y: int) -> str:
        """One line with its escape codes, on white so that it looks the same on any terminal."""
        spots = [(y, x) for x in range(self.columns)]
        looks = [
            (*self._letters.get(s, (BLANK, Tone.INK)), self._backgrounds.get(s, Tone.PAPER)) for s in spots
        ]
        runs = groupby(looks, key=lambda look: look[1:])
        return "".join(_escape(*tones) + "".join(look[0] for look in run) for tones, run in runs) + "\x1b[0m"

    def _draw(self, shape: Shape) -> None:  # noqa: C901  # One case for each shape.
        match shape:
            case Fill(cells, tone):
                self._fill(cells, tone)
            case Labels(texts, tone):
                self._letters.update((self.centre(cell), (text, tone)) for cell, text in texts)
            case Symbols(cells, symbol, tone):
                self._letters.update(dict.fromkeys(map(self.centre, cells), (_symbol(symbol, tone), tone)))
            case Frames(cells, emphasis):
                self._frames(cells, emphasis)
            case Bars(pairs, tone):
                bar = TRIAL_BAR if tone is Tone.TRIAL else CROSS
                self._letters.update(dict.fromkeys(self._between(pairs), (bar, tone)))
            case Rings(pairs):
                self._rings(pairs)
            case Curves(arcs, tone):
                self._curves(arcs, tone)
            case Stubs(ends, tone):
                self._stubs(ends, tone)
            case Inside(arcs):
                self._inside(arcs)
            case Tags(texts):
                self._words([(point, text.translate(RAISED)) for point, text in texts])
            case Letters(texts):
                self._words(texts)
            case Region(cells, letter):
                self._words([(cell, letter) for cell in cells])
            case Arrows(spans):
                self._arrows(spans)

    def _words(self, texts: Sequence[tuple[Point, str]]) -> None:
        """Write each word after what is on its cell or link. At a corner it takes the point itself."""
        for (row, column), text in texts:
            y, x = self.centre((row, column))
            after = 0 if row % 1 and column % 1 else 1 + ((y, x) in self._framed)
            start = min(x + after, self.columns - len(text))
            self._letters.update(((y, start + at), (letter, Tone.INK)) for at, letter in enumerate(text))

    def _arrows(self, spans: Sequence[tuple[Point, Point]]) -> None:
        """Put an arrowhead in each gap between cells that an arrow passes."""
        for (top, left), (row, column) in spans:
            length = abs(row - top) + abs(column - left)
            down, right = (row - top) / length, (column - left) / length
            for at in range(int(length)):
                spot = self.centre((top + down * (at + 0.5), left + right * (at + 0.5)))
                self._letters[spot] = ARROWS[int(down), int(right)], Tone.TRIAL

    def _fill(self, cells: Sequence[Cell], tone: Tone) -> None:
        for y, x in map(self.centre, cells):
            if tone in TEXTURES:
                self._letters.pop((y, x), None)
            joins_last = self._backgrounds.get((y, x - 2)) is tone
            for column in (x - 1, x, x + 1) if self.across > 2 else (x - joins_last, x):
                self._backgrounds[y, column] = tone

    def _frames(self, cells: Sequence[Cell], emphasis: Emphasis) -> None:
        for y, x in map(self.centre, cells):
            self._framed.add((y, x))
            for column, bracket in zip((x - 1, x + 1), BRACKETS[emphasis], strict=True):
                self._letters[y, column] = bracket, Tone[emphasis.name]

    def _between(self, pairs: Sequence[tuple[Cell, Cell]]) -> list[Spot]:
        centres = (map(self.centre, pair) for pair in pairs)
        return [((y + low) // 2, (x + right) // 2) for (y, x), (low, right) in centres]

    def _rings(self, pairs: Sequence[tuple[Cell, Cell]]) -> None:
        for spot in self._between(pairs):
            letter, _ = self._letters.get(spot, (BLANK, None))
            self._letters[spot] = RINGED.get(letter, "═"), Tone.CONCLUSION

    def _curves(self, arcs: Sequence[Arc], tone: Tone) -> None:
        lines = LINES.get(tone, THIN)
        for row, column, start, end in arcs:
            y, x = self.centre((row, column))
            self._arcs[y, x].add(SIDE_BITS[start] | SIDE_BITS[end])
            self._letters[y, x] = _junction(self._arcs[y, x], lines), tone
            self._stubs([(row, column, side) for side in {start, end} - {CENTRE}], tone)

    def _stubs(self, ends: Sequence[tuple[int, int, Side]], tone: Tone) -> None:
        for row, column, (down, right) in ends:
            y, x = self.centre((row, column))
            letter = LINES.get(tone, THIN)[5 if down else 10]
            for step in range(1, (self.down if down else self.across) // 2 + 1):
                self._letters[y + down * step, x + right * step] = letter, tone

    def _inside(self, arcs: Sequence[Arc]) -> None:
        """Shade the inside of loops, which lies between every other pair of lines that cross a gap."""
        crossings = defaultdict(list)
        for row, column in sorted((row, column) for row, column, *sides in arcs if (1, 0) in sides):
            y, x = self.centre((row, column))
            crossings[y + 1].append(x)
        for y, columns in crossings.items():
            for start, end in zip(columns[::2], columns[1::2], strict=False):
                self._backgrounds.update(((y, x), Tone.INSIDE) for x in range(start + 1, end))
        for y, x in product(range(2, self.lines - 1, 2), range(self.columns)):
            above, here, below = (self._backgrounds.get((y + step, x)) for step in (-1, 0, 1))
            if above is below is Tone.INSIDE and here is not Tone.BLOCK:
                self._backgrounds[y, x] = Tone.INSIDE


def _symbol(symbol: Symbol, tone: Tone) -> str:
    return (TRIAL_SYMBOLS if tone is Tone.TRIAL else SYMBOLS)[symbol]


def _junction(arcs: set[int], lines: str) -> str:
    return MIRRORS.get(frozenset(arcs)) or lines[reduce(or_, arcs)]


def _pitch(shapes: Sequence[Shape]) -> tuple[int, int]:
    """The fewest columns and lines that a cell needs for these shapes. Curves get square cells."""
    kinds = set(map(type, shapes))
    if kinds & {Tags, Letters, Region, Arrows}:
        tags = [text for shape in shapes if isinstance(shape, Tags) for _, text in shape.texts]
        return min(4 + 2 * max(map(len, ["1", *tags])), 10), 2
    if Curves not in kinds:
        return 3, 1
    return (4, 2) if kinds & {Frames, Bars, Rings, Stubs, Inside} else (2, 1)


def _escape(letters: Tone, background: Tone) -> str:
    return "\x1b[38;2;{};{};{};48;2;{};{};{}m".format(*letters.rgb, *background.rgb)


def to_text(picture: Picture, colour: bool) -> str:
    return "\n\n".join(_panel(panel, colour) for panel in picture.panels)


def _panel(picture: Picture, colour: bool) -> str:
    screen = Screen(picture.width, picture.height, picture.shapes)
    rim = "─" * screen.columns
    lines = [f"┌{rim}┐", *(f"│{row}│" for row in screen.rows(colour)), f"└{rim}┘"]
    if picture.has_rulers:
        lines = [*_with_rulers(lines, picture, screen), *_words(picture, colour)]
    return "\n".join(lines)


def _with_rulers(lines: list[str], picture: Picture, screen: Screen) -> Iterator[str]:
    indent, ruler = len(str(picture.height)), ""
    every = 1 if len(str(picture.width)) < screen.across else 5
    for column in range(every, picture.width + 1, every):
        ruler += str(column).rjust(indent + 3 + screen.centre((0, column - 1))[1] - len(ruler))
    yield ruler
    numbers = {screen.centre((row, 0))[0] + 1: row + 1 for row in range(picture.height)}
    for index, line in enumerate(lines):
        yield f"{numbers.get(index, ''):>{indent}} {line}"


def _words(picture: Picture, colour: bool) -> Iterator[str]:
    for key in picture.overlay.legend:
        if not isinstance(key.shapes[0], Halo):  # No character shows one.
            yield f"  {Screen(1, 1, key.shapes, (3, 1)).rows(colour)[0]} {key.meaning}"
    for sentence in picture.overlay.sentences:
        yield from textwrap.wrap(sentence, TEXT_WIDTH)
