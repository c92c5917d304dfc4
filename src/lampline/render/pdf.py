"""Writes pages as a PDF, with embedded fonts and without transparency."""

import pathlib
import re
import struct
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.render.shapes import Paint
from lampline.render.vector import (
    CLOCKWISE,
    POINTS_PER_UNIT,
    STRAIGHT,
    STYLES,
    Group,
    Item,
    Page,
    Path,
    PrintLimits,
    Subpath,
    Text,
    Weight,
    own_font_files,
)
from lampline.runtime.imports import require

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import Canvas

HANDLE = 0.5523
"""How far along its tangents a cubic curve's control points lie to make a quarter circle."""

MOST_NAMED = 5

_SHAPED_SCRIPTS = re.compile(
    "[\u0900-\u0dff\u0f00-\u109f\u1700-\u1aaf\u1b00-\u1c4f\ua800-\uaaff\uabc0-\uabff\U00011000-\U00011fff]"
)
"""Those of South and South-East Asia, and Mongolian. Thai and Lao are stored in the order that they print."""


class Typeface:
    """Source Sans Pro, or the user's TrueType `file` for every weight."""

    def __init__(self, file: pathlib.Path | None = None) -> None:
        require("reportlab", extra="print", purpose="a PDF")
        self._files = own_font_files("a PDF") if file is None else dict.fromkeys(STYLES, file)
        self._font("regular")

    def _font(self, weight: Weight) -> "TTFont":
        return _loaded(self._files[weight])

    def name(self, weight: Weight) -> str:
        return str(self._font(weight).fontName)

    def width(self, text: str, size: float, weight: Weight = "regular") -> float:
        return float(self._font(weight).stringWidth(text, size))

    def check(self, text: str, what: str) -> None:
        """Refuse text that would print wrongly, or with gaps in it."""
        check_unshaped(text, what)
        if lacking := self.lacking(text):
            raise lacking_letters(lacking, what)

    def lacking(self, text: str) -> list[str]:
        """The characters that it cannot print. A line break is not one."""
        glyphs = self._font("regular").face.charToGlyph
        return [letter for letter in dict.fromkeys(text) if letter != "\n" and not glyphs.get(ord(letter))]

    def printable(self, text: str) -> str:
        """The text on one line, without the characters that it cannot print."""
        left_out = {*self.lacking(text), *filter(_needs_shaping, text)}
        return " ".join("".join(letter for letter in text if letter not in left_out).split())

    def reach(self, text: str, weight: Weight) -> tuple[float, float]:
        """How far the ink goes above and below the baseline, as shares of the type size."""
        from PIL import ImageFont

        font = ImageFont.truetype(self._files[weight], 1000, layout_engine=ImageFont.Layout.BASIC)
        _, top, _, bottom = font.getbbox(text, anchor="ls")
        return -top / 1000, bottom / 1000


def check_unshaped(text: str, what: str) -> None:
    """Refuse a script that is wrong when its letters are set one by one from the left."""
    if letter := next(filter(_needs_shaping, text), None):
        raise BadInputError(
            f"{what} has {letter!r} (U+{ord(letter):04X}), of a script whose letters join or change places, "
            "as Arabic, Hebrew and Indic ones do; Lampline cannot set it in any font"
        )


def _needs_shaping(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL") or bool(_SHAPED_SCRIPTS.match(letter))


def lacking_letters(letters: list[str], what: str) -> BadInputError:
    shown = ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in letters[:MOST_NAMED])
    return BadInputError(f"the font lacks {shown} in {what}; give another with " + named("font"))


@cache
def _loaded(file: pathlib.Path) -> "TTFont":
    from reportlab.pdfbase import pdfmetrics, ttfonts

    with file.open("rb") as source:
        try:
            font = ttfonts.TTFont(str(file.resolve()), source)
        except (ttfonts.TTFError, struct.error, LookupError, ValueError):
            raise BadInputError(f"{file} is not a TrueType font that may be embedded in a PDF") from None
    pdfmetrics.registerFont(font)
    return font


def to_pdf(pages: Iterable[Page], face: Typeface) -> bytes:
    from reportlab.pdfbase.pdfdoc import PDFDictionary
    from reportlab.pdfgen.canvas import Canvas

    file = BytesIO()
    # Without a first font of ours, every page would name Helvetica, which is not embedded.
    canvas = Canvas(file, invariant=True, initialFontName=face.name("regular"))  # type: ignore[arg-type]
    # Print-on-demand services ask for a file without metadata, for which reportlab has no setting.
    canvas._doc.info.format = PDFDictionary().format  # type: ignore[attr-defined]
    for page in pages:
        scale = POINTS_PER_UNIT[page.unit]
        canvas.setPageSize((page.width * scale, page.height * scale))
        _Writer(canvas, face, page.press).draw(page.items, 0, page.height * scale, scale)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@dataclass(frozen=True)
class _Writer:
    """Everything is placed in points, so that the file states true line weights and type sizes."""

    canvas: "Canvas"
    face: Typeface
    limits: PrintLimits | None

    def draw(self, items: Iterable[Item], left: float, top: float, scale: float) -> None:
        for item in items:
            if isinstance(item, Group):
                self.draw(item.items, left + item.x * scale, top - item.y * scale, item.scale * scale)
            elif isinstance(item, Text):
                self._write(item, left + item.x * scale, top - item.y * scale, item.size * scale)
            elif item.subpaths:
                outlines = [_outline(subpath, left, top, scale) for subpath in item.subpaths]
                paint = "B*" if item.fill and item.stroke else "f*" if item.fill else "S"
                self.canvas.addLiteral("\n".join([self._pen(item, scale), *outlines, paint]))

    def _write(self, text: Text, x: float, y: float, size: float) -> None:
        back = (
            self.face.width(text.text, size, text.weight) * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        )
        self.canvas.addLiteral(self._colour(text.tone))
        line = self.canvas.beginText(x - back, y)
        if text.turned:
            line.setTextTransform(0, -1, 1, 0, x, y + back)
        line.setFont(self.face.name(text.weight), size)
        line.textLine(text.text)
        self.canvas.drawText(line)

    def _pen(self, path: Path, scale: float) -> str:
        pen = self._colour(path.fill) if path.fill else ""
        if not path.stroke:
            return pen
        width = max(path.width * scale, self.limits.line if self.limits else 0)
        dash = " ".join(f"{length * scale:.3f}" for length in path.dash or ())
        ends = f"{path.rounded:d} J {path.rounded:d} j"
        return f"{pen} {self._colour(path.stroke).upper()} {width:.3f} w {ends} [{dash}] 0 d"

    def _colour(self, tone: Paint) -> str:
        """The operator that sets the fill. In capitals, it sets the stroke."""
        if self.limits:
            return f"{self.limits.lightness(tone):.3f} g"
        return " ".join(f"{part / 255:.3f}" for part in tone.rgb) + " rg"


def _outline(subpath: Subpath, left: float, top: float, scale: float) -> str:
    x, y = left + subpath.x * scale, top - subpath.y * scale
    moves = [f"{x:.2f} {y:.2f} m"]
    for right, down, turn in subpath.segments:
        dx, dy = right * scale, -down * scale
        if turn == STRAIGHT:
            moves.append(f"{x + dx:.2f} {y + dy:.2f} l")
        elif (turn == CLOCKWISE) == (right * down > 0):  # It sets out level, and ends upright.
            handles = f"{x + dx * HANDLE:.2f} {y:.2f} {x + dx:.2f} {y + dy - dy * HANDLE:.2f}"
            moves.append(f"{handles} {x + dx:.2f} {y + dy:.2f} c")
        else:
            handles = f"{x:.2f} {y + dy * HANDLE:.2f} {x + dx - dx * HANDLE:.2f} {y + dy:.2f}"
            moves.append(f"{handles} {x + dx:.2f} {y + dy:.2f} c")
        x, y = x + dx, y + dy
    return " ".join(moves) + " h" * subpath.closed
