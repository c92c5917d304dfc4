"""The typeface of PNG and PDF files: Source Sans Pro from its package, or a TrueType file of the user's."""

import struct
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lampline.model.errors import BadInputError
from lampline.render.vector import Weight
from lampline.runtime.imports import require

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

STYLES: dict[Weight, str] = {"light": "Light", "regular": "Regular", "bold": "Semibold"}
MOST_NAMED = 5


def own_font_files(purpose: str) -> dict[Weight, Path]:
    folder = Path(require("font_source_sans_pro", extra="print", purpose=purpose).font_directory)
    return {weight: folder / f"SourceSansPro-{style}.ttf" for weight, style in STYLES.items()}


class Typeface:
    """Fonts ready for a PDF. The user's `file` stands for every weight."""

    def __init__(self, file: Path | None = None) -> None:
        require("reportlab", extra="print", purpose="a PDF")
        if file is None:
            self._fonts = {weight: _loaded(own) for weight, own in own_font_files("a PDF").items()}
        else:
            self._fonts = dict.fromkeys(STYLES, _loaded(file))
        self._file = file

    def __reduce__(self) -> tuple[type["Typeface"], tuple[Path | None]]:
        """Another process must register the fonts for itself."""
        return Typeface, (self._file,)

    def name(self, weight: Weight) -> str:
        return str(self._fonts[weight].fontName)

    def width(self, text: str, size: float, weight: Weight = "regular") -> float:
        return float(self._fonts[weight].stringWidth(text, size))

    def check(self, text: str, what: str) -> None:
        """Refuse text that would print with gaps in it."""
        glyphs = self._fonts["regular"].face.charToGlyph
        if lacking := [letter for letter in dict.fromkeys(text) if not glyphs.get(ord(letter))]:
            named = ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in lacking[:MOST_NAMED])
            raise BadInputError(f"the font lacks {named} in {what}; give another with --font FILE.ttf")


@cache
def _loaded(file: Path) -> "TTFont":
    from reportlab.pdfbase import pdfmetrics, ttfonts

    with file.open("rb") as source:
        try:
            font = ttfonts.TTFont(str(file.resolve()), source)
        except (ttfonts.TTFError, struct.error, LookupError, ValueError):
            raise BadInputError(f"{file} is not a TrueType font that may be embedded in a PDF") from None
    pdfmetrics.registerFont(font)
    return font
