"""The cover in one piece: back, spine and front, with bleed all round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lampline import meander
from lampline.book.design import INCH, PAGE_THICKNESS
from lampline.book.plan import Plan, Proven
from lampline.book.rules import picture_of, rules_for
from lampline.book.typesetting import Setter, Style, board
from lampline.render.pdf import Typeface, to_pdf
from lampline.render.shapes import Picture, Tone
from lampline.render.vector import DIGIT_HEIGHT, Group, Item, Page, Path, rectangle, rounded_rectangle

BLEED = 0.125 * INCH
BARCODE, BARCODE_INSET = (2 * INCH, 1.2 * INCH), 0.25 * INCH
"""The printer puts it at the foot of the back, this far from the spine and from the trimmed edge."""

LEAST_SPINE_PAGES = 80
SPINE_PLAY = INCH / 16
"""A fold may miss by this much, so the spine's text keeps as far from both."""

HANDSOME_CELLS = 120


def cover(plan: Plan, face: Typeface) -> bytes:
    (width, height), spine = plan.design.trim, plan.pages * PAGE_THICKNESS[plan.design.paper]
    size, art = (2 * (width + BLEED) + spine, height + 2 * BLEED), _Cover(Setter(plan, face), width, height)
    items: list[Item] = [
        Path([rectangle(0, 0, *size)], fill=Tone.INK),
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

    def front(self) -> Iterator[Item]:
        plan, design = self.setter.plan, self.setter.plan.design
        yield from self._words(design.title, 0.06, 0.2, 62, Tone.PAPER, heavy=True)
        yield from self._words(self.setter.subtitle, 0.26, 0.07, 17, Tone.BEAM)
        side = min(self.width * 0.76, self.height * 0.5)
        shown = _solved(_handsomest(list(plan.puzzles.values())))
        yield from _framed(shown, self.width / 2, self.height * 0.605, side, 5 * self.scale)
        yield from self._words(design.author, 0.875, 0.07, 19, Tone.PAPER)

    def back(self) -> Iterator[Item]:
        plan, say = self.setter.plan, self.setter.say
        samples = _samples(list(plan.puzzles.values()))
        kinds = dict.fromkeys(rules_for(one.puzzle).key for one in plan.puzzles.values())
        about = (
            say(f"{next(iter(kinds))}.rules")
            if len(kinds) == 1
            else ", ".join(say(f"{key}.name") for key in kinds)
        )
        yield from self._words(plan.design.title, 0.07, 0.09, 26, Tone.PAPER, heavy=True)
        yield from self._words(about, 0.17, 0.16, 14, Tone.PAPER)
        step = self.width * 0.84 / max(len(samples), 2)
        side, middle = min(step * 0.86, self.height * 0.19), self.height * 0.455
        for index, one in enumerate(samples):
            x = self.width / 2 + (index - (len(samples) - 1) / 2) * step
            yield from _framed(picture_of(one.puzzle), x, middle, side, 2 * self.scale)
            style = replace(self.setter.style(12 * self.scale, "bold", "middle"), tone=Tone.BEAM)
            yield style.at(x, middle + side / 2 + style.size * 1.7, style.clipped(say.grade(one.grade), step))
        left, top = self.width - BARCODE_INSET - BARCODE[0], self.height - BARCODE_INSET - BARCODE[1]
        yield from self._words(say("promise"), 0.61, min(top / self.height - 0.63, 0.16), 14, Tone.PAPER)
        yield Path([rectangle(left, top, *BARCODE)], fill=Tone.PAPER)

    def spine(self, width: float) -> Iterator[Item]:
        """The title from the top, and the author at the foot."""
        design, margin = self.setter.plan.design, self.height * 0.08
        style = Style(self.setter.face, 1, "bold", tone=Tone.PAPER)
        # Accents and descenders reach about a type size in all.
        size = min(
            width - 2 * SPINE_PLAY,
            20,
            (self.height - 3 * margin) / (style.width(design.title + design.author) or 1),
        )
        style, x = replace(style, size=size), width / 2 - size * DIGIT_HEIGHT * 0.45
        yield style.at(x, margin, design.title)._replace(turned=True)
        yield (
            replace(style, anchor="end", tone=Tone.BEAM)
            .at(x, self.height - margin, design.author)
            ._replace(turned=True)
        )

    def _words(
        self, text: str, top: float, room: float, size: float, tone: Tone, heavy: bool = False
    ) -> list[Item]:
        """Centred in a band, whose `top` and `room` are shares of the height."""
        width, room = self.width * 0.8, room * self.height
        style = self.setter.largest(text, size * self.scale, width, room, "black" if heavy else "regular")
        spare = room - len(style.wrapped(text, width)) * style.leading
        return [*replace(style, tone=tone).block(self.width / 2, top * self.height + spare / 2, text, width)]


def _handsomest(puzzles: list[Proven]) -> Proven:
    """Near to square, and large enough to be a pattern."""
    return min(
        puzzles,
        key=lambda one: (
            abs(one.puzzle.width**2 - HANDSOME_CELLS) + abs(one.puzzle.height**2 - HANDSOME_CELLS)
        ),
    )


def _samples(puzzles: list[Proven]) -> list[Proven]:
    """The easiest, one between and the hardest."""
    ranked = sorted(puzzles, key=lambda one: one.score)
    return [ranked[index] for index in sorted({0, len(ranked) // 2, len(ranked) - 1})]


def _solved(one: Proven) -> Picture:
    if isinstance(one.puzzle, meander.Puzzle):
        return meander.draw(
            one.puzzle, solution=[[*map(int, row)] for row in one.solution], fill=True
        ).picture
    return picture_of(one.puzzle, one.solution)


def _framed(picture: Picture, x: float, y: float, side: float, rim: float) -> Iterator[Item]:
    """On white, within a square whose centre is at `x`, `y`."""
    cell = side / max(picture.width, picture.height)
    width, height = cell * picture.width, cell * picture.height
    left, top = x - width / 2, y - height / 2
    yield Path(
        [rounded_rectangle(left - rim, top - rim, width + 2 * rim, height + 2 * rim, rim)], fill=Tone.BEAM
    )
    yield Path([rectangle(left, top, width, height)], fill=Tone.PAPER)
    yield board(picture, left, top, cell)
