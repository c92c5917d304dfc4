"""Reads an input whose kind is not known beforehand. Each puzzle is read both ways, and one must fit."""

import re
from collections.abc import Iterator
from functools import partial

from lampline import lightup, meander
from lampline.formats.codec import JSON, Options
from lampline.formats.entries import BadEntry, Entry
from lampline.formats.lines import Source, quoted
from lampline.formats.pieces import Piece
from lampline.kinds import Limits
from lampline.model.errors import AmbiguousInputError
from lampline.service.reading import allowance

_SIGNS_OF_MEANDER = re.compile(
    r'simpleloop|"meander"|"grid": ?\[\s*\[\s*-?\d|[\u2500-\u257f]|-1\b', re.IGNORECASE
)
_TILES_ALONE = re.compile(r"(?=[^5-9]*+[5-9])[\d\s,;\[\]()#xX/]++")


def read_any(
    source: Source, *, prefer: str | None = None, limits: Limits | None = None
) -> Iterator[Entry | BadEntry]:
    """Every puzzle of an input, and at least one entry. `prefer` names the kind to take where both fit."""
    # Light Up's table finds where each piece ends, since it knows every header that meanders have.
    return lightup.FORMATS.each(source, partial(_read_piece, prefer), allowance=allowance(limits or {}))


def _read_piece(prefer: str | None, piece: Piece) -> list[Entry | BadEntry]:
    as_lightups = lightup.FORMATS.read_piece(Options(), piece)
    format = JSON if piece.format is JSON else meander.FORMATS.opened_by(piece.text[0])
    as_meanders = meander.FORMATS.read_piece(Options(), piece._replace(format=format))
    entries = [_chosen(*readings, piece, prefer) for readings in zip(as_lightups, as_meanders, strict=False)]
    if piece.format is None and isinstance(entry := entries[0], Entry) and _is_word(piece.text):
        size = f"{entry.puzzle.width}x{entry.puzzle.height}"
        entry.warnings += (
            f"{quoted(piece.text[0].strip())} reads as a board of {size}, but may be just a word",
        )
    return entries


def _is_word(text: list[str]) -> bool:
    return len(text) == 1 and bool(re.fullmatch(r"\s*+[^\s,;/\[(]{1,15}+\s*+", text[0]))


def _chosen(
    as_lightup: Entry | BadEntry, as_meander: Entry | BadEntry, piece: Piece, prefer: str | None
) -> Entry | BadEntry:
    if isinstance(as_lightup, BadEntry) and isinstance(as_meander, BadEntry):
        return (
            as_meander
            if piece.no_doubles or _meant_for_meander("\n".join(piece.text), prefer)
            else as_lightup
        )
    if isinstance(as_lightup, BadEntry) or isinstance(as_meander, BadEntry):
        return as_meander if isinstance(as_lightup, BadEntry) else as_lightup
    if as_lightup.format == "text":
        # A dot is Light Up's own spelling, and a Light Up board without a white cell is no puzzle.
        return as_lightup if any("." in row for row in as_lightup.puzzle.grid) else as_meander
    if prefer:
        return as_meander if prefer == as_meander.puzzle.kind else as_lightup
    error = (
        f"this is both a Light Up puzzle ({as_lightup.format}) and a meander ({as_meander.format}): "
        'give it as a JSON record, such as "lampline meander convert --to json" writes'
    )
    return BadEntry(piece.line, error, cause=AmbiguousInputError)


def _meant_for_meander(text: str, prefer: str | None) -> bool:
    """Decides only whose error to show."""
    if _SIGNS_OF_MEANDER.search(text):
        return True
    return bool(_TILES_ALONE.fullmatch(text)) and (prefer == "meander" or not re.search(r"\d\d", text))
