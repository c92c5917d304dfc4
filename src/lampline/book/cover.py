"""The cover in one piece: back, spine and front, with bleed all round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from zlib import crc32

from lampline.book.language import plain
from lampline.book.palette import Palette, palette
from lampline.book.plan import BookPlan, Proven
from lampline.book.printer import (
    BARCODE,
    BARCODE_INSET,
    BLEED,
    INCH,
    LEAST_SPINE_PAGES,
    LEAST_TYPE,
    PAGE_THICKNESS,
    SPINE_PLAY,
)
from lampline.book.rules import picture_of, rules_for
from lampline.book.typesetting import Setter, Style
from lampline.genres import genre_of
from lampline.render.pdf import Typeface, to_pdf
from lampline.render.print_style import board, with_bright_digits, without_font
from lampline.render.shapes import Paint, Picture, Tone
from lampline.render.vector import (
    Group,
    Item,
    Page,
    Path,
    centred,
    circle,
    rectangle,
    repainted,
    rounded_rectangle,
)

LARGEST_SPINE_TYPE = 20
BADGE_RADIUS = 54


def cover(plan: BookPlan, face: Typeface) -> bytes:
    (width, height), spine = plan.design.page_size, plan.pages * PAGE_THICKNESS[plan.design.paper]
    size, art = (2 * (width + BLEED) + spine, height + 2 * BLEED), _Cover(Setter(plan, face), width, height)
    items: list[Item] = [
        Path([rectangle(0, 0, *size)], fill=art.colours.ground),
        Group(BLEED, BLEED, 1, list(art.back())),
        Group(BLEED + width, BLEED, 1, list(art.spine(spine)) if plan.pages >= LEAST_SPINE_PAGES else []),
        Group(BLEED + width + spine, BLEED, 1, list(art.front())),
    ]
    return to_pdf([Page(*size, "pt", items)], face)


@dataclass(frozen=True)
class _Cover:
    """`width` and `height` are those of one side, trimmed."""

    setter: Setter
    width: float
    height: float

    @property
    def scale(self) -> float:
        return min(self.width / (6 * INCH), self.height / (9 * INCH))

    @cached_property
    def colours(self) -> Palette:
        return palette(self.setter.plan.design.colour, Tone[rules_for(self._showpiece.puzzle).accent.upper()])

    @cached_property
    def _showpiece(self) -> Proven:
        return _stranger(list(self.setter.plan.puzzles.values()))

    @property
    def _names(self) -> str:
        return ", ".join(self.setter.say(rules.name) for rules in self.setter.plan.kinds)

    def front(self) -> Iterator[Item]:
        design, (_, ink, accent, _) = self.setter.plan.design, self.colours
        is_named = self._names.casefold() in plain(f"{design.shown_title} {design.subtitle}").casefold()
        subtitle = self.setter.subtitle
        if design.large_print:
            yield from self._words([self.setter.say("large_print")], 0.055, 0.05, 22, accent, heavy=True)
            subtitle = subtitle if is_named else f"{self._names}\n{subtitle}"
        elif not is_named:
            yield from self._words([self._names], 0.055, 0.05, 22, accent, heavy=True)
        yield from self._words([design.series_title], 0.11, 0.18, 62, ink, heavy=True)
        yield from self._words([subtitle], 0.29, 0.075, 17, accent)
        side = min(self.width * 0.76, self.height * 0.48)
        yield from self._framed(_solved(self._showpiece), self.width / 2, self.height * 0.62, side, 5)
        if design.volume:
            yield from self._badge(str(design.volume), (self.width + side) / 2, self.height * 0.62 + side / 2)
        yield from self._words([design.author], 0.875, 0.07, 19, ink)

    def back(self) -> Iterator[Item]:
        plan, say, (_, ink, accent, _) = self.setter.plan, self.setter.say, self.colours
        samples = _samples(list(plan.puzzles.values()))
        kind, *others = plan.kinds
        paragraphs = say.each("back_cover", aim="" if others else say(f"{kind.section}.rules"))
        yield from self._words([plan.design.shown_title], 0.05, 0.09, 26, ink, heavy=True)
        yield from self._words([self._names], 0.14, 0.04, 15, accent, heavy=True)
        yield from self._words(list(filter(None, paragraphs)), 0.19, 0.32, 14, ink)
        step = self.width * 0.84 / max(len(samples), 2)
        side, middle = min(step * 0.86, self.height * 0.17), self.height * 0.615
        for index, one in enumerate(samples):
            x = self.width / 2 + (index - (len(samples) - 1) / 2) * step
            yield from self._framed(picture_of(one.puzzle), x, middle, side, 2)
            style = replace(self.setter.style(12 * self.scale, "bold", "middle"), tone=accent)
            yield style.at(x, middle + side / 2 + style.size * 1.7, style.clipped(say.grade(one.grade), step))
        left, top = self.width - BARCODE_INSET - BARCODE[0], self.height - BARCODE_INSET - BARCODE[1]
        yield Path([rectangle(left, top, *BARCODE)], fill=Tone.PAPER)

    def spine(self, width: float) -> Iterator[Item]:
        """The title from the top, and the author at the foot. What would be too small is left out."""
        design, face, margin = self.setter.plan.design, self.setter.face, self.height * 0.08
        title = plain(design.shown_title)
        for author in (plain(design.author), ""):
            above, below = face.reach(title + author, "bold")
            size = min(
                LARGEST_SPINE_TYPE,
                (width - 2 * SPINE_PLAY) / (above + below or 1),
                (self.height - 3 * margin) / (face.width(title + author, 1, "bold") or 1),
            )
            if size >= max(design.least_type, LEAST_TYPE):
                style, x = (
                    Style(face, size, "bold", tone=self.colours.ink),
                    (width - size * (above - below)) / 2,
                )
                foot = replace(style, anchor="end", tone=self.colours.accent)
                yield style.at(x, margin, title)._replace(turned=True)
                yield foot.at(x, self.height - margin, author)._replace(turned=True)
                return

    def _badge(self, number: str, right: float, bottom: float) -> Iterator[Item]:
        """The volume's number, large enough for a thumbnail, on a disc over that corner of the board."""
        radius, ground = BADGE_RADIUS * self.scale, self.colours.ground
        x, y = min(right, self.width * 0.93 - radius), bottom - radius * 0.8
        yield Path([circle(x, y, radius)], self.colours.accent, ground, 5 * self.scale)
        size = radius * min(1.6, 1.45 / self.setter.face.width(number, 1, "black"))
        yield centred(x, y, number, size, ground, "black")

    def _words(
        self, paragraphs: list[str], top: float, room: float, size: float, tone: Paint, heavy: bool = False
    ) -> Iterator[Item]:
        """Centred in a band, whose `top` and `room` are shares of the height."""
        width, room, text = self.width * 0.8, room * self.height, "\n\n".join(paragraphs)
        style = self.setter.largest(text, size * self.scale, width, room, "black" if heavy else "regular")
        spare = room - len(style.wrapped(text, width)) * style.leading
        yield from replace(style, tone=tone).block(self.width / 2, top * self.height + spare / 2, text, width)

    def _framed(self, picture: Picture, x: float, y: float, side: float, rim: float) -> Iterator[Item]:
        """On white, within a square whose centre is at `x`, `y`."""
        cell, rim = side / max(picture.width, picture.height), rim * self.scale
        width, height = cell * picture.width, cell * picture.height
        left, top = x - width / 2, y - height / 2
        frame = rounded_rectangle(left - rim, top - rim, width + 2 * rim, height + 2 * rim, rim)
        yield from (
            Path([frame], fill=self.colours.accent),
            Path([rectangle(left, top, width, height)], fill=Tone.PAPER),
        )
        drawn = board(without_font(with_bright_digits(picture)), left, top, cell)
        yield from repainted([drawn], self.colours.boards)


def _stranger(puzzles: list[Proven]) -> Proven:
    """Of the first puzzle's kind, and new for each book. Its solution gives none of the book's away."""
    first, known = puzzles[0].puzzle, {one.puzzle.grid for one in puzzles}
    seed, count = crc32(str(first).encode()), len(puzzles) + 1
    made = genre_of(first).generate(grade="easy", seed=seed, count=count, **rules_for(first).order)
    return next(one for one in made if one.puzzle.grid not in known)


def _samples(puzzles: list[Proven]) -> list[Proven]:
    """The easiest, one between and the hardest."""
    ranked = sorted(puzzles, key=lambda one: one.score)
    return [ranked[index] for index in sorted({0, len(ranked) // 2, len(ranked) - 1})]


def _solved(one: Proven) -> Picture:
    return picture_of(one.puzzle, one.solution, **rules_for(one.puzzle).look)
