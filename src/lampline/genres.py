"""The genres, and how to find a puzzle's: from the puzzle, or by reading its text in both ways."""

import re
from functools import partial

from lampline.formats.codec import JSON, Options
from lampline.formats.entries import BadEntry, Entries, Entry
from lampline.formats.lines import Source, as_text, quoted
from lampline.formats.pieces import Piece
from lampline.genre import AnyGenre
from lampline.lightup.genre import LIGHTUP
from lampline.meander.genre import MEANDER, SIMPLE_LOOP
from lampline.meander.puzzle import Puzzle as MeanderPuzzle
from lampline.model.errors import AmbiguousInputError
from lampline.model.puzzle import AnyPuzzle
from lampline.runtime.budget import NO_LIMITS, Limits

GENRES: dict[str, AnyGenre] = {genre.name: genre for genre in (LIGHTUP, MEANDER, SIMPLE_LOOP)}

_SIGNS_OF_MEANDER = r'(?i)simpleloop|"meander"|"grid": ?\[\s*\[\s*-?\d|[\u2500-\u257f]|-1\b'
_TILES_ALONE = r"(?=[^5-9]*+[5-9])[\d\s,;\[\]()#xX/]++"


def genre_of(puzzle: AnyPuzzle) -> AnyGenre:
    if not isinstance(puzzle, MeanderPuzzle):
        return LIGHTUP
    return SIMPLE_LOOP if SIMPLE_LOOP.holds(puzzle) else MEANDER


def read_any(source: Source, *, prefer: str | None = None, limits: Limits = NO_LIMITS) -> Entries:
    """Every puzzle of an input, and at least one entry. `prefer` names the kind to take where both fit."""
    # Light Up's table finds where each piece ends, since it knows every header that meanders have.
    return LIGHTUP.formats.each(source, Options(), partial(_read_piece, prefer), limits)


def _read_piece(prefer: str | None, piece: Piece) -> list[Entry | BadEntry]:
    as_lightups = LIGHTUP.formats.read_piece(Options(), piece)
    format = JSON if piece.format is JSON else MEANDER.formats.opened_by(piece.text[0])
    as_meanders = MEANDER.formats.read_piece(Options(), piece._replace(format=format))
    entries = [_chosen(*readings, piece, prefer) for readings in zip(as_lightups, as_meanders, strict=False)]
    word = piece.text[0].strip() if piece.format is None and len(piece.text) == 1 else ""
    if isinstance(entry := entries[0], Entry) and re.fullmatch(r"[^\s,;/\[(]{1,15}", word):
        size = f"{entry.puzzle.width}x{entry.puzzle.height}"
        entry.warnings += (f"{quoted(word)} reads as a board of {size}, but may be just a word",)
    return entries


def _chosen(
    as_lightup: Entry | BadEntry, as_meander: Entry | BadEntry, piece: Piece, prefer: str | None
) -> Entry | BadEntry:
    if isinstance(as_lightup, BadEntry) and isinstance(as_meander, BadEntry):
        text = as_text(as_lightup.record) if as_lightup.record else "\n".join(piece.text)
        return as_meander if piece.no_doubles or _meant_for_meander(text, prefer) else as_lightup
    if isinstance(as_lightup, BadEntry) or isinstance(as_meander, BadEntry):
        return as_meander if isinstance(as_lightup, BadEntry) else as_lightup
    if as_lightup.format == "text":
        # A dot is Light Up's own spelling, and a Light Up board without a white cell is no puzzle.
        return as_lightup if any("." in row for row in as_lightup.puzzle.grid) else as_meander
    if prefer:
        return as_meander if prefer == as_meander.puzzle.kind else as_lightup
    error = (
        f"this is both a Light Up puzzle ({as_lightup.format}) and a meander ({as_meander.format}): "
        'give it as a record with its kind, such as "lampline meander convert --to json" writes'
    )
    return BadEntry(as_lightup.line, error, cause=AmbiguousInputError)


def _meant_for_meander(text: str, prefer: str | None) -> bool:
    """Decides only whose error to show."""
    if re.search(_SIGNS_OF_MEANDER, text):
        return True
    return bool(re.fullmatch(_TILES_ALONE, text)) and (prefer == "meander" or not re.search(r"\d\d", text))
